package providers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cursus/internal/check/schema"
	"cursus/internal/engine"
	"cursus/internal/testenv"
)

func TestParseRequest(t *testing.T) {
	for text, want := range map[string]string{
		"Kreuzwerker/Docker": "kreuzwerker/docker ",
		"aws@5":              "hashicorp/aws ~> 5.0",
		"registry.terraform.io/hashicorp/aws@5.31": "hashicorp/aws ~> 5.31.0",
		"host.example/a/b@v1.2.3":                  "host.example/a/b 1.2.3",
		"aws@< 5":                                  "hashicorp/aws < 5",
		"aws@":                                     "",
		"aws@latest":                               "",
		"../aws":                                   "",
		`a/b"`:                                     "",
	} {
		got := ""
		if r, err := ParseRequest(text); err == nil {
			got = r.Source + " " + r.Constraint
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestBothEnginesGiveTheEmbeddedSchema(t *testing.T) {
	for _, e := range engine.All {
		t.Run(e.Name, func(t *testing.T) {
			site := t.TempDir()
			request := Request{Source: "hashicorp/tls", Constraint: "~> 4.0", Engine: testenv.Program(t, e.Command), PluginDir: testenv.Plugins(t)}
			extracted, name, err := Add(t.Context(), site, request)
			if err != nil {
				t.Fatal(err)
			}
			want, err := os.ReadFile(filepath.Join("../../check/schema/embedded", extracted.FileName()))
			if err != nil || extracted.Text != string(want) {
				t.Errorf("got\n%s\nwant\n%s\n%v", extracted.Text, want, err)
			}
			if catalog, findings, err := schema.Load(os.DirFS(site)); err != nil || findings != nil || catalog.Pick("tls", "").Path != name {
				t.Errorf("%s is not what a lesson is checked against: %v, %v", name, findings, err)
			}

			request.Constraint = "1.0.0"
			if _, _, err := Add(t.Context(), site, request); err == nil || !strings.Contains(err.Error(), "1.0.0") {
				t.Errorf("for a version that the folder lacks, got %v", err)
			}
		})
	}
}
