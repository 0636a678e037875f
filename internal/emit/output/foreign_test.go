package output

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTamperedManifestLeadsNowhere(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "dist")
	files{"outside/keep": "1", "dist/.git/HEAD": "1", "dist/mine/keep": "1"}.plant(t, parent)
	symlink(t, filepath.Join(parent, "outside"), filepath.Join(dir, "away"))
	symlink(t, ".git", filepath.Join(dir, "near"))
	site := files{"page": "1"}
	site.build(t, dir)
	before := snapshot(t, parent)

	raw, err := encodeManifest([]string{"../outside/keep", filepath.Join(parent, "outside", "keep"), `..\outside\keep`,
		"mine/../../outside/keep", "away/keep", "near/HEAD", ".git/HEAD", "mine", ".", "", lockName, manifestName})
	must(t, err)
	files{manifestName: string(raw)}.plant(t, dir)
	site.build(t, dir)
	expectFolder(t, parent, before)
}

func TestUnusableManifestIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "files": {"page": "hash"}}`: "newer Cursus",
		`{"version": 1, "files": ["pa`:              "damaged",
		`{"files": []}`:                             "damaged",
	} {
		dir := t.TempDir()
		before := files{manifestName: text, "page": "old"}
		before.plant(t, dir)
		_, err := Begin(dir)
		expectError(t, err, want)
		expectFolder(t, dir, before)
	}
}

func TestForeignFileInTheWay(t *testing.T) {
	for foreign, path := range map[string]string{"mine": "mine/page", "old/mine": "old"} {
		dir := t.TempDir()
		files{"a": "old", "old/page": "old"}.build(t, dir)
		files{foreign: "mine"}.plant(t, dir)
		before := snapshot(t, dir)
		_, err := files{"a": "new", path: "new"}.tryBuild(dir)
		expectError(t, err, foreign+" is in the way of "+path)
		expectFolder(t, dir, before)
	}
}

func TestLinksInTheFolderAreNotFollowed(t *testing.T) {
	// Each case replaces a name in a built folder with a link to the outside.
	for _, c := range []struct{ name, target, refusal string }{
		{"en", ".", "en is in the way"},
		{"en/page", "page", ""},
		{"stale", "page", ""},
		{stagingName, ".", ""},
		{lockName, "new", "not a plain file"},
		{manifestName, "page", "cannot read"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir, outside := t.TempDir(), t.TempDir()
			theirs := files{"page": "same", "other": "theirs"}
			theirs.plant(t, outside)
			files{"en/page": "same", "en/other": "old", "stale": "old"}.build(t, dir)
			must(t, os.RemoveAll(filepath.Join(dir, c.name)))
			symlink(t, filepath.Join(outside, c.target), filepath.Join(dir, c.name))

			site := files{"en/page": "same"}
			if _, err := site.tryBuild(dir); c.refusal != "" {
				expectError(t, err, c.refusal)
			} else {
				must(t, err)
				expectFolder(t, dir, site.clean(t))
			}
			expectFolder(t, outside, theirs)
		})
	}
}
