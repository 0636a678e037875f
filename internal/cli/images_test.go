package cli

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"
)

func TestOnlyABuildScalesImagesAndOnlyOnce(t *testing.T) {
	var screenshot bytes.Buffer
	if err := png.Encode(&screenshot, image.NewGray(image.Rect(0, 0, 3000, 30))); err != nil {
		t.Fatal(err)
	}
	site := t.TempDir()
	err := os.CopyFS(site, fstest.MapFS{
		"config.toml":           {Data: []byte(defaultConfig)},
		"content/fr/open.md":    {Data: []byte("![Un plan](shown.png) et [un autre](linked.png)")},
		"content/fr/held.md":    {Data: []byte("+++\ndraft = true\n+++\n![Un secret](secret.png) ![Un autre](/static.png)")},
		"content/fr/shown.png":  {Data: screenshot.Bytes()},
		"content/fr/linked.png": {Data: screenshot.Bytes()},
		"content/fr/secret.png": {Data: screenshot.Bytes()},
		"static/static.png":     {Data: screenshot.Bytes()},
	})
	if err != nil {
		t.Fatal(err)
	}
	cursus := func(command string) {
		var output bytes.Buffer
		if code := run([]string{command, "--site", site}, &output, &output); code != 0 {
			t.Fatalf("exit code %d\n%s", code, &output)
		}
	}
	expect := func(pattern string, count int) []string {
		t.Helper()
		names, _ := filepath.Glob(filepath.Join(site, pattern))
		if len(names) != count {
			t.Fatalf("%s matches %q, want %d", pattern, names, count)
		}
		return names
	}
	cursus("lint")
	expect(".cursus-cache", 0)

	cursus("build")
	expect("dist/shown.png", 1)
	expect("dist/assets/images/*/*.png", 2)
	entry, longAgo := expect(".cursus-cache/images/*/*", 2)[0], time.Unix(1e9, 0)
	if err := os.Chtimes(entry, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	cursus("build")
	if info, err := os.Stat(entry); err != nil || !info.ModTime().Equal(longAgo) {
		t.Errorf("an unchanged image was scaled again (%v)", err)
	}
}
