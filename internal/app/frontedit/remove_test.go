package frontedit

import (
	"testing"

	"cursus/internal/parse/content"
	"cursus/internal/parse/markdown"
	"cursus/internal/source"
)

func TestRemove(t *testing.T) {
	for before, want := range map[string]string{
		"No front matter.\n":            "No front matter.\n",
		"---\naliases: x\n---\nText.\n": "---\n---\nText.\n",
		"---\r\ntitle: é\r\nAliases:\r\n- a\r\n- b\r\n# why\r\nslug: z\r\n---\r\n":                      "---\r\ntitle: é\r\n# why\r\nslug: z\r\n---\r\n",
		"---\ntitle: x\nexecuted:\n  terraform:\n    a: b\n  opentofu: {a: b}\nslug: z\n---\n":          "---\ntitle: x\nslug: z\n---\n",
		"+++\naliases = [\n  'a',\n]\nexecuted.a = 1\ntitle = 'x'\nexecuted.b = 2\n+++\n":               "+++\ntitle = 'x'\n+++\n",
		"+++\n[executed.a]\nb = 1\nc = 2\n[versions]\nb = '1'\n[executed.d]\ne = 1\n+++\n":              "+++\n[versions]\nb = '1'\n+++\n",
		"+++\ntitle = 'x'\n[executed]\na = { b = 1 }\nc = { d = 1 }\n[params]\naliases = 'mine'\n+++\n": "+++\ntitle = 'x'\n[params]\naliases = 'mine'\n+++\n",
	} {
		edits, err := Remove(content.Parse("x.md", "x.md", []byte(before), markdown.Options{Lang: "en"}), "aliases", "executed")
		if got, _ := source.Patch([]byte(before), edits); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", before, got, err)
		}
	}
	if _, err := Remove(content.Parse("x.md", "x.md", []byte("---\n{title: x, aliases: a}\n---\n"), markdown.Options{}), "aliases"); err == nil {
		t.Error("a key was removed from a line that it shares")
	}
}
