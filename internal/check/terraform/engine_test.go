package terraform

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cursus/internal/parse/tf"
)

// engine is the path of a real Terraform or OpenTofu.
type engine string

// engines returns both, at the minor versions that this package describes.
func engines(t *testing.T) []engine {
	t.Helper()
	giveUp := t.Skipf
	if os.Getenv("CI") == "true" {
		giveUp = t.Fatalf
	}
	var found []engine
	for _, want := range []struct{ name, minor string }{{"terraform", "1.15"}, {"tofu", "1.11"}} {
		path, err := exec.LookPath(want.name)
		if err != nil {
			giveUp("%s %s is not on PATH", want.name, want.minor)
		}
		var v struct {
			Version string `json:"terraform_version"`
		}
		engine(path).decode(t, "", &v, "version")
		if !strings.HasPrefix(v.Version, want.minor+".") {
			giveUp("%s is version %s; the comparison needs %s", path, v.Version, want.minor)
		}
		found = append(found, engine(path))
	}
	return found
}

// run returns the standard output of a command, run in a folder that holds config.
func (e engine) run(t *testing.T, config string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), string(e), args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"CHECKPOINT_DISABLE=1", "HOME=" + cmd.Dir, "PATH=" + os.Getenv("PATH")}
	cmd.Stdin = strings.NewReader(config)
	if err := os.WriteFile(filepath.Join(cmd.Dir, "main.tf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.Output()
	if len(out) == 0 { // validate exits with 1 and still answers
		t.Fatalf("%s %v: no output: %v", e, args, err)
	}
	return out
}

func (e engine) decode(t *testing.T, config string, into any, args ...string) {
	t.Helper()
	if err := json.Unmarshal(e.run(t, config, append(args, "-json")...), into); err != nil {
		t.Fatalf("%s %v: %v", e, args, err)
	}
}

// refusals returns what `validate` refuses, by line.
func (e engine) refusals(t *testing.T, config string) map[int]string {
	t.Helper()
	var result struct {
		Diagnostics []struct {
			Severity, Summary string
			Range             struct{ Start struct{ Line int } }
		}
	}
	e.decode(t, config, &result, "validate")
	lines := map[int]string{}
	for _, d := range result.Diagnostics {
		if d.Severity == "error" {
			lines[d.Range.Start.Line] += d.Summary + ". "
		}
	}
	return lines
}

func TestEnginesHaveTheseFunctions(t *testing.T) {
	var listed struct {
		Signatures map[string]any `json:"function_signatures"`
	}
	for _, e := range engines(t) {
		e.decode(t, "", &listed, "metadata", "functions") // adds to the map
	}
	want := slices.DeleteFunc(slices.Sorted(maps.Keys(listed.Signatures)), func(name string) bool {
		return strings.HasPrefix(name, "core::")
	})
	if !slices.Equal(functions, want) {
		t.Errorf("functions should be:\n%s", strings.Join(want, " "))
	}
}

func TestEnginesRefuseTheMistakes(t *testing.T) {
	both := engines(t)
	for _, m := range mistakes {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			if !slices.ContainsFunc(both, func(e engine) bool { return len(e.refusals(t, m.good)) == 0 }) {
				t.Errorf("no engine accepts %q", m.good)
			}
			problems := problemsOf(m.bad(), tf.Options{})
			if len(problems) == 0 {
				t.Fatalf("Analyze accepts %q", m.bad())
			}
			// Both must refuse. They do not always blame the same line, so one must agree with ours.
			line := 1 + strings.Count(m.bad()[:problems[0].Span.Start], "\n")
			first, second := both[0].refusals(t, m.bad()), both[1].refusals(t, m.bad())
			if len(first) == 0 || len(second) == 0 || first[line]+second[line] == "" {
				t.Errorf("%q: Analyze blames line %d, and the engines say %v and %v", m.bad(), line, first, second)
			}
		})
	}
}

func TestEnginesKnowTheseArguments(t *testing.T) {
	both := engines(t)
	for frame, s := range map[string]*schema{
		"variable \"a\" {\n%s}":          variable,
		"output \"a\" {\n%s}":            output,
		"import {\n%s}":                  topLevel.blocks["import"],
		inResource("lifecycle {\n%s\n}"): lifecycle,
	} {
		// Only a removed block has destroy in Terraform 1.15 and OpenTofu 1.11.
		args := slices.DeleteFunc(slices.Clone(s.args), func(name string) bool { return name == "destroy" })
		config := fmt.Sprintf(frame, strings.Join(args, " = null\n")+" = null\n")
		first, second := both[0].refusals(t, config), both[1].refusals(t, config)
		for line, says := range first {
			if strings.Contains(says, "Unsupported argument") && strings.Contains(second[line], "Unsupported argument") {
				t.Errorf("no engine knows line %d of:\n%s", line, config)
			}
		}
	}
}
