package stamp

import (
	"strings"
	"time"

	"cursus/internal/datafile"
	"cursus/internal/parse/content"
)

// field is a key to set: to a day, a text, or a table of further fields.
type field struct {
	key    string
	text   string
	day    bool
	fields []field
}

func fieldsOf(run content.Execution) []field {
	day := run.Date.Format(time.DateOnly)
	entry := []field{{key: "version", text: run.Version}, {key: "date", text: day, day: true}, {key: "digest", text: run.Digest}}
	return []field{
		{key: "verified", text: day, day: true},
		{key: "executed", fields: []field{{key: run.Engine, fields: entry}}},
	}
}

func child(table *datafile.Node, key string) *datafile.Node {
	for _, node := range table.Children {
		if content.NormalKey(node.Key) == key {
			return node
		}
	}
	return nil
}

// value writes a field's value on one line. TOML and YAML differ only in what follows a key.
func (f field) value(assign string) string {
	switch {
	case f.day:
		return f.text
	case f.fields == nil:
		return `"` + f.text + `"`
	}
	return "{ " + strings.Join(pairs("", assign, f.fields), ", ") + " }"
}

func pairs(prefix, assign string, fields []field) []string {
	var written []string
	for _, f := range fields {
		written = append(written, prefix+f.key+assign+f.value(assign))
	}
	return written
}

// replacing is value, within the quotes that the old one had.
func (f field) replacing(old, assign string) string {
	if f.fields == nil && (strings.HasPrefix(old, `"`) || strings.HasPrefix(old, "'")) {
		return old[:1] + f.text + old[:1]
	}
	return f.value(assign)
}
