package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// layOut writes JSON with whatever is short on one line, so that a diff can be read.
func layOut(value any, indent string) []byte {
	const short = 240
	text, _ := json.Marshal(value) // it came from JSON or TOML
	members, isObject := value.(object)
	if !isObject || len(text) <= short {
		return text
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		lines = append(lines, fmt.Sprintf("%s\t%q: %s", indent, key, layOut(members[key], indent+"\t")))
	}
	return fmt.Appendf(nil, "{\n%s\n%s}", strings.Join(lines, ",\n"), indent)
}
