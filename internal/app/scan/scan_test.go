package scan

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
	"time"
)

type folder struct {
	*FS
	t *testing.T
}

// newFolder has listed content/, read its pages and one file elsewhere, and has asked for one that is missing.
func newFolder(t *testing.T) folder {
	f := folder{New(t.TempDir()), t}
	for _, name := range []string{"content/a.md", "content/b.md", "content/watch.log", "labs/main.tf", "labs/unread.tf"} {
		f.write(name, "one")
	}
	_, _ = fs.ReadDir(f, "content")
	for _, name := range []string{"content/a.md", "content/b.md", "labs/main.tf", "translations.lock"} {
		_, _ = fs.ReadFile(f, name)
	}
	_, _ = fs.ReadDir(f, "schemas")
	return f
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o666))
}

func TestFollowsWhatWasAskedFor(t *testing.T) {
	for name, matters := range map[string]bool{
		"content/a.md": true, "content/new.md": true, "content/new/deep.md": true,
		"labs/main.tf": true, "translations.lock": true, "schemas/aws.json": true,
		"labs/unread.tf": false, "content/watch.log": false, "dist/index.html": false,
		"content/.a.md.swp": false, "content/.a.md.swx": false, "content/a.md~": false, "content/4913": false,
		"content/.#a.md": false, "content/#a.md#": false, "content/a.md___jb_tmp___": false, "content/.DS_Store": false,
	} {
		f := newFolder(t)
		f.write(name, "two")
		if got := f.Scan(); got != matters {
			t.Errorf("after a write to %s, Scan = %v", name, got)
		}
		if f.Scan() {
			t.Errorf("a write to %s is found twice", name)
		}
	}
}

func TestAChangeStandsUntilItIsLoaded(t *testing.T) {
	f := newFolder(t)
	f.write("content/a.md", "two")
	f.Scan()
	f.Scan()
	if f.Unchanged("content/a.md") || !f.Unchanged("content/b.md") || f.Unchanged("labs/unread.tf") {
		t.Errorf("changed: %v", f.changed)
	}
	if f.MarkLoaded(); !f.Unchanged("content/a.md") {
		t.Error("a loaded file is still changed")
	}
}

func TestTwoSavesInOneTickOfTheClock(t *testing.T) {
	f := newFolder(t)
	first := f.states["content/a.md"]
	f.write("content/a.md", "two")
	f.Scan()
	second := f.states["content/a.md"]
	first.FileInfo, first.written = second.FileInfo, second.written
	if first.recent && first.hasSameBytes(second) {
		t.Error("the bytes of a recent file are not compared")
	}
}

func TestASaveThatSetsTheTimeBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a listing has no time of change there")
	}
	f := newFolder(t)
	settled := f.states["content/a.md"]
	settled.recent, settled.written = false, settled.written.Add(-time.Hour)
	f.states["content/a.md"] = settled
	f.write("content/a.md", "two")
	f.must(os.Chtimes(f.path("content/a.md"), settled.ModTime(), settled.ModTime()))
	if !f.Scan() {
		t.Error("the save goes unseen")
	}
}

func TestForgetsDeletedFiles(t *testing.T) {
	f := newFolder(t)
	f.must(os.RemoveAll(f.path("content")))
	if !f.Scan() || len(f.states) != 1 || len(f.listings) != 0 {
		t.Errorf("still followed: %v, %v", f.states, f.listings)
	}
}

func TestIsAFileSystem(t *testing.T) {
	f := newFolder(t)
	f.must(fstest.TestFS(f, "content/a.md", "labs/main.tf"))
}

// An editor that saves by renaming can do so between the listing of a folder and the look at its file.
func TestAListingThatIsBehindItsFiles(t *testing.T) {
	for name, act := range map[string]func(folder){
		"a file that it lacks": func(f folder) {
			f.write("content/c.md", "one")
			_, _ = fs.Stat(f, "content/c.md")
		},
		"a file that is gone": func(f folder) {
			f.must(os.Remove(f.path("content/a.md")))
			f.states["content/a.md"] = state{}
		},
	} {
		f := newFolder(t)
		if act(f); !f.Scan() || f.Scan() {
			t.Errorf("%s is not found exactly once", name)
		}
	}
}
