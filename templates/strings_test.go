package templates

import (
	"io/fs"
	"maps"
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

// keysIn returns what pattern captures in the files below dir.
func keysIn(t *testing.T, dir, pattern string) []string {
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
	for _, key := range keysIn(t, "layouts", `\.(?:T "|Strings\.)([a-z]\w*)`) {
		if _, ok := known[key]; !ok {
			t.Errorf("no string %q", key)
		}
	}
}

func TestPagesCarryTheStringsThatScriptsUse(t *testing.T) {
	carried := keysIn(t, "layouts/partials/strings.html", `"(\w+)":`)
	for _, prefix := range keysIn(t, "layouts", `WithPrefix "(\w+)"`) {
		for key := range placeholders(t, "en") {
			if strings.HasPrefix(key, prefix) {
				carried = append(carried, key)
			}
		}
	}
	for _, key := range keysIn(t, "assets/js", `\bt\("(\w+)"`) {
		if !slices.Contains(carried, key) {
			t.Errorf("partials/strings.html lacks %q; it has %s", key, strings.Join(carried, " "))
		}
	}
}
