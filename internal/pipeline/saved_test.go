package pipeline

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"cursus/internal/diag"
)

var accentedSite = files{
	"config.toml": "author = \"Zoé\"\nedit_url = \"https://git.example/\"\n" + frenchConfig,
	"content/fr/Déployer/créer.md": toml("## Créer l'état\n\n![Schéma](schéma.svg) [Après](après.md#été)\n\n```hcl title=\"main.tf\" lab\na = \"é\"\n```\n\n```console lab\n$ true\n```\n\n"+
		":::quiz\n### Où ?\n- [x] Là\n- [ ] Ici\n:::", `title = "Créer"`, `aliases = ["été"]`, `next = "après.md"`, "verified = 2026-09-11", "[versions]", `terraform = "1.15.5"`),
	"content/fr/Déployer/après.md":   "---\ntitle: Après\nlevel: débutant\ndate: 1 février 2026\n---\n## Été\n\nL'état, ligne  \nà ligne.\n",
	"content/fr/Déployer/gelé.md":    "---\ntitle: Gelé\nhold: oui\n---\n",
	"content/fr/Déployer/schéma.svg": "<svg/>",
	"content/fr/glossary.toml":       "[\"état\"]\ndefinition = \"Ce qui a été créé.\"\n",
	"static/été.txt":                 "a",
}

// savedAs applies save to each page and TOML file of accentedSite.
func savedAs(save func(string) string) files {
	site := files{}
	for name, text := range accentedSite {
		if site[name] = text; strings.HasSuffix(name, ".md") || strings.HasSuffix(name, ".toml") {
			site[name] = save(text)
		}
	}
	return site
}

func encoded(t *testing.T, e encoding.Encoding) func(string) string {
	return func(text string) string {
		raw, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return raw
	}
}

func TestHoweverItIsSavedTheSiteIsTheSame(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	decomposedNames := files{}
	for name, text := range accentedSite {
		decomposedNames[norm.NFD.String(name)] = text
	}
	want := build(t, accentedSite.fs())
	if want.errors() != "" || want.Site.PageCount() != 4 {
		t.Fatal(want.Site.PageCount(), want.report.Findings)
	}
	for name, site := range map[string]files{
		"BOM":      savedAs(encoded(t, unicode.UTF8BOM)),
		"two BOMs": savedAs(func(text string) string { return "\ufeff\ufeff" + text }),
		"UTF-16BE": savedAs(encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM))),
		"UTF-16LE and CRLF": savedAs(func(text string) string {
			return encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))(crlf(text))
		}),
		"CRLF":                    savedAs(crlf),
		"CR":                      savedAs(strings.NewReplacer("\n", "\r").Replace),
		"blank lines around":      savedAs(func(text string) string { return "\n \t\n" + text + "\n\n" }),
		"no last line end":        savedAs(func(text string) string { return strings.TrimSuffix(text, "\n") }),
		"spaces after delimiters": savedAs(strings.NewReplacer("+++\n", "+++ \t\n", "---\n", "---\u00a0\n", ":::\n", "::: \n", "```\n", "``` \n").Replace),
		"keys in capitals":        savedAs(strings.NewReplacer("title:", "Title :", "hold:", "HOLD:", "aliases =", "Aliases=").Replace),
		"dates in words":          savedAs(strings.NewReplacer("2026-09-11", `"September 11, 2026"`, "1 février 2026", "2026/02/01").Replace),
		"decomposed text":         savedAs(norm.NFD.String),
		"decomposed names":        decomposedNames,
	} {
		t.Run(name, func(t *testing.T) {
			got := build(t, site.fs())
			requireSame(t, got.output, want.output)
			if got.report.Summary() != want.report.Summary() {
				t.Error(got.report.Findings)
			}
		})
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for _, e := range []encoding.Encoding{charmap.Windows1252, charmap.Macintosh, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)} {
		site := savedAs(encoded(t, e))
		if _, err := LoadConfig(site.fs()); err == nil || !strings.Contains(fmt.Sprint(err), "not saved as UTF-8") {
			t.Errorf("%v: the config gives %v", e, err)
		}
		site["config.toml"] = frenchConfig
		if b := build(t, site.fs()); b.count(diag.Encoding) != 4 || len(b.report.Findings) != 4 || b.Site.PageCount() != 0 {
			t.Errorf("%v: %d pages, and %v", e, b.Site.PageCount(), b.report.Findings)
		}
	}
}
