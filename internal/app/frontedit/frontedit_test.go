package frontedit

import (
	"testing"

	"cursus/internal/parse/content"
	"cursus/internal/parse/markdown"
	"cursus/internal/source"
)

// The tests of verify's stamps cover tables, days and refusals.
func TestSet(t *testing.T) {
	aliases := Field{"aliases", []string{"/a/", "/b/"}}
	for _, c := range []struct {
		field        Field
		before, want string
	}{
		{Field{"hold", `l'"avis"`}, "+++\nhold = 'see #3' # why\n+++\n", "+++\nhold = \"l'\\\"avis\\\"\" # why\n+++\n"},
		{Field{"draft", true}, "---\ntitle: x\n---\n", "---\ntitle: x\ndraft: true\n---\n"},
		{Field{"title", "A: b"}, "---\ntitle: >\n  x\n  y\nslug: z\n---\n", "---\ntitle: \"A: b\"\nslug: z\n---\n"},
		{aliases, "---\naliases:\n  - /a/\nslug: z\n---\n", "---\naliases: [\"/a/\", \"/b/\"]\nslug: z\n---\n"},
		{aliases, "+++\naliases = [\n  '/a/',\n] # old\n+++\n", "+++\naliases = [\"/a/\", \"/b/\"] # old\n+++\n"},
	} {
		edits, err := Set(content.Parse("x.md", "x.md", []byte(c.before), markdown.Options{Lang: "en"}), c.field)
		if got, _ := source.Patch([]byte(c.before), edits); err != nil || string(got) != c.want {
			t.Errorf("%q: got %q, %v", c.before, got, err)
		}
	}
}
