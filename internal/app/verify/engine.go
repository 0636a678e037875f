package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Engine is the program that `terraform` means in a lab.
type Engine struct {
	Path    string
	Name    string // "terraform" or "opentofu", as stamps spell it
	Version string
}

func (e Engine) String() string {
	if e.Name == "opentofu" {
		return "OpenTofu " + e.Version
	}
	return "Terraform " + e.Version
}

// engineCommands is in order of preference.
var engineCommands = []string{"terraform", "tofu"}

// noUpdateCheck keeps Terraform off the network, and its upgrade notice out of the output.
const noUpdateCheck = "CHECKPOINT_DISABLE=1"

var versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(\d[\w.+-]*)`)

// FindEngine returns the engine with this name or path or, given none, the first on PATH.
// It asks the program what it is, since `terraform` is often a link to OpenTofu.
func FindEngine(ctx context.Context, choice string) (Engine, error) {
	path, err := locate(choice)
	if err != nil {
		return Engine{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "version")
	// A version manager chooses by folder, and labs run under this one.
	cmd.Dir, cmd.Env, cmd.WaitDelay = os.TempDir(), append(os.Environ(), noUpdateCheck), time.Second
	output, err := cmd.CombinedOutput()
	m := versionLine.FindStringSubmatch(string(output))
	switch {
	case err != nil:
		return Engine{}, fmt.Errorf("`%s version` failed (%w); %s; mend it, or name another engine with --engine", path, err, gist(clean(string(output))))
	case m == nil:
		return Engine{}, fmt.Errorf("%s is neither Terraform nor OpenTofu: asked for its version, %s; name one with --engine", path, gist(clean(string(output))))
	}
	return Engine{Path: path, Name: strings.ToLower(m[1]), Version: m[2]}, nil
}

func locate(choice string) (string, error) {
	candidates := []string{choice}
	switch strings.ToLower(choice) {
	case "":
		candidates = engineCommands
	case "opentofu":
		candidates = []string{"tofu"}
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	switch {
	case choice == "":
		return "", errors.New("neither terraform nor tofu is on PATH; " + howToInstall("terraform") + ", or " + howToInstall("tofu"))
	case !slices.Contains(engineCommands, candidates[0]):
		return "", fmt.Errorf("the engine %s is not a program; give --engine terraform, tofu, or the path of one", choice)
	}
	return "", fmt.Errorf("the engine %s is not on PATH; %s", candidates[0], howToInstall(candidates[0]))
}
