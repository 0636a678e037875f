package templates

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// placeholders returns each string's placeholders, by key.
func placeholders(t *testing.T, lang string) map[string][]string {
	t.Helper()
	var texts map[string]string
	if _, err := toml.DecodeFS(FS, "i18n/"+lang+".toml", &texts); err != nil {
		t.Fatal(err)
	}
	found := map[string][]string{}
	for key, text := range texts {
		found[key] = slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(text, -1)))
	}
	return found
}

// captures returns what the group of pattern matches in the files below dir.
func captures(t *testing.T, dir, pattern string) []string {
	t.Helper()
	var keys []string
	err := fs.WalkDir(FS, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := FS.ReadFile(name)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(data, -1) {
			keys = append(keys, string(match[1]))
		}
		return err
	})
	if err != nil || len(keys) == 0 {
		t.Fatalf("found %d keys in %s: %v", len(keys), dir, err)
	}
	return keys
}

func TestLanguagesHaveTheSameStrings(t *testing.T) {
	en, fr := placeholders(t, "en"), placeholders(t, "fr")
	if a, b := slices.Sorted(maps.Keys(en)), slices.Sorted(maps.Keys(fr)); !slices.Equal(a, b) {
		t.Fatalf("keys differ:\nen %s\nfr %s", a, b)
	}
	for key := range en {
		if !slices.Equal(en[key], fr[key]) {
			t.Errorf("%s has %s in English and %s in French", key, en[key], fr[key])
		}
	}
}

func TestLayoutsUseKnownStrings(t *testing.T) {
	known := placeholders(t, "en")
	for _, key := range captures(t, "layouts", `\.(?:T "|Strings\.)([a-z]\w*)`) {
		if _, ok := known[key]; !ok {
			t.Errorf("no string %q", key)
		}
	}
}

func TestPagesCarryTheStringsThatScriptsUse(t *testing.T) {
	prefixes := strings.Fields(strings.ReplaceAll(strings.Join(captures(t, "layouts", `WithPrefix((?: "\w+")+)`), ""), `"`, ""))
	known := placeholders(t, "en")
	for _, key := range captures(t, "assets/js", `\bt\("(\w+)"`) {
		_, exists := known[key]
		if !exists || !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			t.Errorf("%q is no string, or starts with none of %q; see partials/strings.html", key, prefixes)
		}
	}
}

func TestTheManualListsEveryDataAttribute(t *testing.T) {
	manual, err := os.ReadFile("../docs/theming.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, attribute := range captures(t, "layouts", `\b(data-[a-z]+)`) {
		if !strings.Contains(string(manual), attribute) {
			t.Errorf("docs/theming.md does not list %s", attribute)
		}
	}
}
