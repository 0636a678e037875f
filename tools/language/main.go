// Command language writes internal/check/terraform/language.json. It takes the blocks of each
// release from hashicorp/terraform-schema, the functions' signatures from the terraform and
// tofu on PATH, and the rest from amendments.toml.
//
//	go run ./tools/language
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"cursus/internal/check/schema"
)

const output = "internal/check/terraform/language.json"

// object is a part of the JSON that schema.Language is read from.
type object = map[string]any

// child returns the object under a key, which it adds if need be.
func child(parent object, key string) object {
	if _, ok := parent[key].(object); !ok {
		parent[key] = object{}
	}
	return parent[key].(object)
}

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(output, text, 0o644) //nolint:gosec // a source file
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	language := object{}
	if err := addReleases(language); err != nil {
		return nil, err
	}
	if err := addSignatures(language); err != nil {
		return nil, err
	}
	if err := amend(language); err != nil {
		return nil, err
	}
	text := append(layOut(language, ""), '\n')
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(schema.Language)); err != nil {
		return nil, fmt.Errorf("amendments.toml: %w", err)
	}
	return text, nil
}
