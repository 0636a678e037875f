package usage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cursus/internal/diag"
	"cursus/internal/engine"
	"cursus/internal/source"
)

func namesOf[V any](byName map[string]V) []string { return slices.Sorted(maps.Keys(byName)) }

// path returns the words that lead to name, without the engine's: "state mv -lock".
func (r *reader) path(name string) string {
	_, path, _ := strings.Cut(r.command.words+" "+name, " ")
	return path
}

// unknown reports a subcommand or a flag that is none of the known ones.
func (r *reader) unknown(name string, span source.Span, known []string) {
	noun := "subcommand"
	if strings.HasPrefix(name, "-") {
		noun = "flag"
	}
	message := fmt.Sprintf("`%s` has no %s %q", r.command.words, noun, name)
	right, slip := onlyNeighbour(name, known)
	other, elsewhere := r.otherEngineWith(name)
	switch successor := successors[r.path(name)]; {
	case slip && !elsewhere:
		r.report(span, message, fmt.Sprintf("did you mean %q?", right), right)
	case r.older || r.newer:
	case successor != "":
		r.report(span, message, "write "+successor, successor)
	case elsewhere:
		r.report(span, message, fmt.Sprintf("only %s has it, as `%s %s`", other.Title, other.Command, r.path(name)), "")
	case name == "-chdir":
		r.report(span, message, chdirHint, "")
	case noun == "flag" && r.command.isEngine() && len(r.args) > 1:
		r.report(span, message, "a subcommand's flags go after it", "")
	default:
		r.report(span, message, diag.DidYouMean(name, known, fmt.Sprintf("`%s -help` lists them", r.command.words)), "")
	}
}

// onlyNeighbour returns the known name that is one slip away, or two for a long name, if no other is.
func onlyNeighbour(name string, known []string) (string, bool) {
	limit := 1
	if len(name) >= 10 {
		limit = 2
	}
	near, ok := diag.Nearest(name, known, limit)
	_, rival := diag.Nearest(name, slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == near }), limit)
	return near, ok && !rival && len(name) > 2
}

func (r *reader) otherEngineWith(name string) (engine.Engine, bool) {
	for _, e := range engine.All {
		c := commands()[e.Command+strings.TrimPrefix(r.command.words, r.engine.Command)]
		if c == nil || e == r.engine {
			continue
		}
		_, isFlag := c.takesValue[name]
		if isFlag || c.subcommands[name] != nil || !c.isEngine() && slices.Contains(displayFlags[e.Command], name) {
			return e, true
		}
	}
	return engine.Engine{}, false
}

// deprecated reports a known subcommand or flag if it is on its way out.
func (r *reader) deprecated(name string, span source.Span) {
	words := r.command.words + " " + name
	_, forBoth, _ := strings.Cut(words, " ")
	for _, key := range []string{words, forBoth} {
		if d, ok := deprecations[key]; ok && !r.older {
			r.problems = append(r.problems, Problem{span, fmt.Sprintf("`%s` is deprecated", words), d.hint, d.successor, true})
		}
	}
}
