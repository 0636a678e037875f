package lsp

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cursus/internal/testenv"
)

// Under the name cursus, the test program is the server that Neovim starts.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "cursus" {
		m.Run()
	} else if Serve(context.Background(), Options{In: os.Stdin, Out: os.Stdout, Log: os.Stderr}) != nil {
		os.Exit(1)
	}
}

// Neovim is set up with the lines of the manual, and testdata/session.lua is what its user does.
func TestInNeovim(t *testing.T) {
	nvim, e, home := testenv.Program(t, "nvim"), writeSite(t, course), t.TempDir()
	e.write(one, "\ufeff"+strings.ReplaceAll(e.text(one), "\n", "\r\n"))
	manual, err := os.ReadFile("../../../docs/editors.md")
	e.must(err)
	e.write("init.lua", regexp.MustCompile("(?s)```lua\n(.*?)```").FindStringSubmatch(string(manual))[1])
	self, err := os.Executable()
	e.must(err)
	e.must(os.Symlink(self, filepath.Join(home, "cursus")))
	session, err := filepath.Abs("testdata/session.lua")
	e.must(err)

	command := exec.Command(nvim, "--headless", "-u", "init.lua", "-i", "NONE", "-n", "-l", session)
	command.Dir = e.dir
	command.Env = append(os.Environ(), "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if got := e.text(one); !strings.Contains(got, "e\u0301🎓 [deux](deux.md#létat) fin\r\n") || !strings.Contains(got, "  a = 1\r\n") {
		t.Errorf("one.md has\n%q", got)
	}
	if got := e.text("content/fr/bases/deux.md"); !strings.HasPrefix(got, "+++\nslug = \"two\"\ntranslation_key = \"bases/two\"\n+++\n# Deux") {
		t.Errorf("deux.md has\n%q", got)
	}
}
