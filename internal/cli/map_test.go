package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPastFiftyLessonsAMapShowsTenNeighbours(t *testing.T) {
	files := fstest.MapFS{"config.toml": {Data: []byte(defaultConfig)}}
	for series, size := range map[string]int{"short": 50, "long": 51} {
		for number := 1; number <= size; number++ {
			files[fmt.Sprintf("content/fr/%s/%d.md", series, number)] = &fstest.MapFile{}
		}
	}
	site := t.TempDir()
	if err := os.CopyFS(site, files); err != nil {
		t.Fatal(err)
	}
	var output bytes.Buffer
	if code := run([]string{"--site", site}, &output, &output); code != 0 {
		t.Fatalf("exit code %d\n%s", code, &output)
	}
	for page, want := range map[string]int{"short/25": 50, "long/25": 21, "long/1": 11, "long/51": 11, "long": 51} {
		data, err := os.ReadFile(filepath.Join(site, "dist", page, "index.html"))
		if got := strings.Count(string(data), "<li data-lesson="); err != nil || got != want {
			t.Errorf("the map of %s has %d lessons, want %d (%v)", page, got, want, err)
		}
	}
}
