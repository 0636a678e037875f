package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"cursus/internal/engine"
	"cursus/internal/testenv"
)

// A whole probe takes minutes. This one gives each command all its flags at once, then one more.
func TestTheTableIsWhatTheEnginesTake(t *testing.T) {
	testenv.Long(t)
	text, err := os.ReadFile("../../" + table)
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		words, flags, _ := strings.Cut(line, ":")
		listed[words] = strings.Fields(flags)
	}
	for _, e := range engine.All {
		testenv.Program(t, e.Command)
		p := prober{e.Command, t.TempDir()}
		testenv.Need(t, slices.Contains(listed[p.program], p.version()), e.Title+" at the version in "+table)
		for command, help := range p.helps() {
			flags, ok := listed[p.program+" "+command]
			if !ok {
				t.Errorf("%s %s is missing", p.program, command)
			}
			if slices.Contains(neverRun, command) || slices.Contains(groups, command) {
				continue
			}
			var args []string
			for _, flag := range flags {
				if name, takesValue := strings.CutSuffix(flag, "="); takesValue {
					args = append(args, name, "0")
				} else {
					args = append(args, name+"=false")
				}
			}
			refuses := p.refuser(command)
			if refuses(args...) || !refuses(append(args, "-no-such-flag")...) {
				t.Errorf("%s %s does not read %v as flags", p.program, command, args)
			}
			for _, flag := range flagsIn(help) {
				if !slices.Contains(flags, flag) && !slices.Contains(flags, flag+"=") && !refuses(flag+"=0") {
					t.Errorf("%s %s takes %s too", p.program, command, flag)
				}
			}
		}
	}
}
