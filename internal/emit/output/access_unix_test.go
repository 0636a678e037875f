//go:build unix

package output

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAReadOnlyFolderIsFoundBeforeAnyChange(t *testing.T) {
	// Root may write anywhere, so it builds as nobody, from a place that nobody can reach.
	parent, err := os.MkdirTemp("", "read-only")
	must(t, err)
	dir, locked := filepath.Join(parent, "dist"), filepath.Join(parent, "dist", "changed", "9")
	t.Cleanup(func() { must(t, errors.Join(os.Chmod(locked, 0o755), os.RemoveAll(parent))) })
	program, err := os.ReadFile(os.Args[0])
	must(t, errors.Join(err, os.Chmod(parent, 0o777), os.WriteFile(filepath.Join(parent, "build"), program, 0o755)))
	build := func(n int) ([]byte, error) {
		cmd := builder(dir, n)
		if cmd.Path, cmd.Dir = filepath.Join(parent, "build"), parent; os.Geteuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return cmd.Output()
	}
	_, err = build(1)
	must(t, errors.Join(err, os.Chmod(locked, 0o555)))
	if said, err := build(2); err == nil || !strings.Contains(string(said), "changed/9 is read-only") {
		t.Errorf("the build said %q, %v", said, err)
	}
	for name, want := range edition(1) {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s has changed: %.20q, %v", name, got, err)
		}
	}
}
