package usage

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cursus/internal/engine"
	"cursus/internal/parse/transcript"
	"cursus/internal/testenv"
)

// summary lists a script's problems as their text, with "→fix" and with "~" before a deprecation.
func summary(code string, versions map[engine.Engine]string) string {
	var found []string
	for _, call := range transcript.Calls(transcript.Read("bash", code)...) {
		for _, p := range Check(code, call, versions) {
			text := strings.TrimSuffix(code[p.Span.Start:p.Span.End]+"→"+p.Replacement, "→")
			if p.Deprecated {
				text = "~" + text
			}
			found = append(found, text)
		}
	}
	return strings.Join(found, " ")
}

var refused = map[string]string{
	"terraform destory":                   "destory→destroy",
	"terraform Plan":                      "Plan→plan",
	"terraform 'destory'":                 "destory→destroy",
	"terraform deploy":                    "deploy",
	"terraform help":                      "help→-help",
	"terraform 0.12upgrade":               "0.12upgrade",
	"terraform state lst":                 "lst→list",
	"terraform state ls":                  "ls→list",
	"terraform workspace create dev":      "create",
	"terraform providers shema -json":     "shema→schema",
	"tofu query":                          "query",
	"terraform apply -auto-apporve":       "-auto-apporve→-auto-approve",
	"tofu apply --auto_approve":           "--auto_approve→-auto-approve",
	`terraform plan "-varfile=a b"`:       "-varfile→-var-file",
	"terraform plan -auto-approve":        "-auto-approve",
	"terraform plan -exclude=a.b":         "-exclude",
	"terraform plan -concise":             "-concise",
	"terraform plan -foo x -out y -quux":  "-foo -quux",
	"terraform destroy -force":            "-force→-auto-approve",
	"tofu init -get-plugins=false":        "-get-plugins",
	"terraform plan –json":                "–json→-json",
	"terraform fmt —check -diff":          "—check→-check",
	"terraform output -no‑color a":        "-no‑color→-no-color",
	"terraform plan\u00a0-out=a":          "\u00a0→ ",
	"terraform -no-color plan":            "-no-color",
	"terraform -chdir prod plan":          "-chdir",
	"terraform -verison":                  "-verison→-version",
	"terraform plan -chdir=prod":          "-chdir",
	"terraform output name -json":         "-json",
	"terraform fmt . -check":              "-check",
	"terraform plan -lock false -out a.b": "-out",
}

func TestMistakes(t *testing.T) {
	for line, want := range refused {
		if got := summary(line, nil); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	for line, want := range map[string]string{
		"sudo TF_LOG=1 ./terraform -chdir=$D aply | tee log": "aply→apply",
		"a=$(terraform output -rwa ip)":                      "-rwa→-raw",
		"terraform plan $ARGS \\\n  -var-fiel=$F":            "-var-fiel→-var-file",
		"sudo -u terraform terraform aply":                   "aply→apply",
		"terraform -help destory":                            "destory→destroy",
		"terraform taint a.b":                                "~taint",
		"tofu refresh":                                       "~refresh",
		"terraform env new dev":                              "~env→workspace",
		"terraform plan -state=a; tofu plan -state=a":        "~-state",
	} {
		if got := summary(line, nil); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

const sound = `terraform
terraform -v
terraform --version
terraform -help plan
terraform state -help
terraform apply -nonsense -h
terraform -install-autocomplete
terraform -chdir="$DIR" init -backend-config="key=a" --upgrade -lock=false
terraform plan -var 'a=-b' -var -c=1 -out tfplan -target a.b[0] -no-color
terraform apply tfplan -no-color
terraform apply -
terraform show -json tfplan | jq -r .a
terraform plan -state-out=a
terraform state mv -state-out=a b.c d.e
terraform import a.b -123
terraform providers -test-directory=t
terraform <COMMAND> -any
terraform [global options] plan
terraform $cmd -any
terraform COMMAND
terraform plan [options] -out=<FILE> ... -input=false
terraform plan OPTIONS "$@" -<FLAG> -out=a
terraform plan -var "a=– b" -var 'b=1` + "\u00a0" + `€'
terraform login -any app.example
terraform stacks list -any
terraform v1.15.5
tofu state ls
tofu show -state -json
tofu plan -exclude a.b -concise -deprecation=module:none
echo terraform destory
which terraform -a
command -v terraform tofu jq
sudo -u terraform ls
terraform/ holds the code
terraform-docs markdown -x
`

func TestSoundCommands(t *testing.T) {
	for line := range strings.Lines(sound) {
		if got := summary(line, nil); got != "" {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestTheLessonsVersionDecides(t *testing.T) {
	const script = "terraform destroy -force\nterraform taint a.b\nterraform plan -exclude=a.b\nterraform aply\n"
	for _, tt := range []struct {
		versions map[engine.Engine]string
		want     string
	}{
		{map[engine.Engine]string{engine.Terraform: "1.5.7"}, "-force→-auto-approve ~taint -exclude aply→apply"},
		{map[engine.Engine]string{engine.Terraform: "0.12.31"}, "aply→apply"},
		{map[engine.Engine]string{engine.Terraform: "1.99.0"}, "~taint aply→apply"},
		{map[engine.Engine]string{engine.OpenTofu: "1.11.5"}, "-force→-auto-approve ~taint aply→apply"},
	} {
		if got := summary(script, tt.versions); got != tt.want {
			t.Errorf("%v: got %q, want %q", tt.versions, got, tt.want)
		}
	}
}

// runEngine runs a line in an empty folder, where no command has anything to do.
func runEngine(t *testing.T, line string) (string, error) {
	program, _, _ := strings.Cut(line, " ")
	testenv.Program(t, program)
	cmd := exec.Command(testenv.Program(t, "bash"), "-c", line)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "CHECKPOINT_DISABLE=1"}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

var usageError = regexp.MustCompile(`no command named|not defined|Usage: |Invalid (flags|-chdir)|Too many command line|Unexpected argument|No file or directory at`)

func TestTheEnginesAgree(t *testing.T) {
	testenv.Long(t)
	for line := range refused {
		if output, err := runEngine(t, line); err == nil || !usageError.MatchString(output) {
			t.Errorf("%s: got %v\n%s", line, err, output)
		}
	}
	for program, flags := range displayFlags {
		flags = slices.Clone(flags)
		if i := slices.Index(flags, "-deprecation"); i >= 0 {
			flags[i] += "=module:all"
		}
		if output, err := runEngine(t, program+" validate . "+strings.Join(flags, " ")); err != nil {
			t.Errorf("%s %v: %v\n%s", program, flags, err, output)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(sound)
	for line := range refused {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, call := range transcript.Calls(transcript.Read("bash", code)...) {
			for _, p := range Check(code, call, nil) {
				if p.Span.Start >= p.Span.End || p.Span.End > len(code) || p.Message == "" || p.Hint == "" {
					t.Errorf("%q: malformed problem %+v", code, p)
				}
			}
		}
	})
}
