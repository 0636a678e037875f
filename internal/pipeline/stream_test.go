package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"cursus/internal/emit/output"
)

func TestLargeFilesAreNeverHeldWhole(t *testing.T) {
	const size = 64 << 20
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, out, videos := t.TempDir(), t.TempDir(), []string{"static/a.mp4", "content/fr/b.mp4"}
	site := files{"config.toml": frenchConfig, "content/fr/a.md": "![A demo](b.mp4)", videos[0]: "", videos[1]: ""}
	build(t, site.fs()) // what the program prepares once is not counted
	must(os.CopyFS(dir, site.fs()))
	for _, name := range videos {
		must(os.Truncate(filepath.Join(dir, name), size))
	}
	for _, step := range []string{"lint", "build", "rebuild"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		var p Pipeline
		cfg, _ := LoadConfig(os.DirFS(dir))
		result, err := p.Check(context.Background(), os.DirFS(dir), cfg, Options{Today: today})
		must(err)
		emitted, err := p.Emit(result)
		must(err)
		folder, err := output.Begin(out)
		must(err)
		put := Discard
		if step != "lint" {
			put = folder.Put
		}
		_, err = emitted.Write(context.Background(), put, nil)
		must(err)
		_, err = folder.Commit()
		must(err)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size/2 {
			t.Errorf("%s took %d bytes", step, allocated)
		}
	}
	for _, name := range videos {
		if info, err := os.Stat(filepath.Join(out, filepath.Base(name))); err != nil || info.Size() != size {
			t.Errorf("%s was not written whole: %v", name, err)
		}
	}
}
