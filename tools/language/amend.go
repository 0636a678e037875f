package main

import (
	_ "embed"
	"fmt"
	"regexp"

	"github.com/BurntSushi/toml"
)

//go:embed amendments.toml
var amendments string

// amend applies amendments.toml, which says how.
func amend(language object) error {
	var all struct {
		Language object
		Block    []object
	}
	if _, err := toml.Decode(amendments, &all); err != nil {
		return fmt.Errorf("amendments.toml: %w", err)
	}
	merge(language, all.Language)
	for _, patch := range all.Block {
		at, err := regexp.Compile(fmt.Sprintf("^/(?:%s)$", patch["at"]))
		if err != nil {
			return fmt.Errorf("amendments.toml: %w", err)
		}
		delete(patch, "at")
		blocks := matching(child(language, "file"), "", at)
		if len(blocks) == 0 {
			return fmt.Errorf("amendments.toml: no block is at %s", at)
		}
		for _, block := range blocks {
			patchBlock(block, patch)
		}
	}
	return nil
}

func matching(block object, path string, at *regexp.Regexp) (found []object) {
	if at.MatchString(path) || path == "" && at.MatchString("/") {
		found = append(found, block)
	}
	for _, group := range []string{"blocks", "variants"} {
		members, _ := block[group].(object)
		for name := range members {
			found = append(found, matching(child(members, name), path+"/"+name, at)...)
		}
	}
	return found
}

func patchBlock(block, patch object) {
	each, _ := patch["each_attribute"].(object)
	merge(block, patch)
	attributes := child(block, "attributes")
	for name := range attributes {
		attribute := child(attributes, name)
		merge(attribute, each)
		if attribute["type"] == nil {
			attribute["type"] = "dynamic"
		}
	}
	delete(block, "each_attribute")
}

func merge(into, patch object) {
	for key, value := range patch {
		if inner, ok := value.(object); ok {
			merge(child(into, key), inner)
		} else {
			set(into, key, value, value != false)
		}
	}
}
