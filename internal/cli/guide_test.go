package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cursus/internal/testenv"
)

var guides = map[string]string{"getting-started.md": "my-course", "premiers-pas.md": "mon-cours"}

// guideSteps returns a guide's blocks as shell: its commands, and the saving of each file that it shows.
func guideSteps(t *testing.T, name string) (steps []string) {
	text, err := os.ReadFile(filepath.Join("../../docs", name))
	if err != nil {
		t.Fatal(err)
	}
	saved := 0
	for _, m := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```$|^````markdown title=\"(.*?)\"\n(.*?)^````$").FindAllStringSubmatch(string(text), -1) {
		if m[2] == "" {
			// watch never ends, and has tests of its own.
			steps = append(steps, strings.ReplaceAll(m[1], "cursus watch", "cursus watch --help >/dev/null"))
			continue
		}
		if saved++; saved > 1 { // the translation, which the guide says is there and held
			steps = append(steps, "grep '^hold' "+m[2]+"\n")
		}
		steps = append(steps, fmt.Sprintf("cat >%s <<'END'\n%sEND\n", m[2], m[3]))
	}
	return steps
}

// follow runs a script in an empty folder, where the guides' git addresses lead to the folder $REMOTES.
func follow(t *testing.T, script string) {
	testenv.Program(t, "git")
	source, _ := filepath.Abs("../..")
	remotes := filepath.ToSlash(t.TempDir())
	cmd := exec.Command(testenv.Program(t, "sh"), "-exc", fmt.Sprintf(`git config --global url."$REMOTES/".insteadOf https://git.example/team/
git config --global user.name Test
git config --global user.email test@example.com
%s`, script))
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "SOURCE="+source, "REMOTES="+remotes, "GOBIN="+t.TempDir(), "GOPROXY=off",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL="+filepath.Join(t.TempDir(), "gitconfig"))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestGuidesPublishALesson(t *testing.T) {
	for name, course := range guides {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			follow(t, `git init --bare "$REMOTES/`+course+"\"\n"+strings.Join(guideSteps(t, name)[1:], "")+`
git clone --branch main https://git.example/team/`+course+` ../pushed
cd ../pushed
test -f translations.lock -a -f .github/workflows/pages.yml -a ! -e dist
cursus build --strict
grep -q '<fieldset' dist/premiers-pas/state/index.html
grep -q 'hreflang="fr"' dist/en/getting-started/state/index.html`)
		})
	}
}

func TestGuidesInstallCursus(t *testing.T) {
	testenv.Long(t)
	install := guideSteps(t, "getting-started.md")[0]
	if french := guideSteps(t, "premiers-pas.md")[0]; french != install {
		t.Errorf("the French guide installs with:\n%s", french)
	}
	follow(t, `git init "$REMOTES/cursus"
git -C "$SOURCE" --git-dir "$REMOTES/cursus/.git" --work-tree . add cmd internal templates go.mod go.sum
git -C "$REMOTES/cursus" commit --quiet --message Source
`+install+`"$GOBIN/cursus" version`)
}
