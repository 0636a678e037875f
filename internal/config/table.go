package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cursus/internal/datafile"
	"cursus/internal/diag"
	"cursus/internal/source"
)

// reader takes typed values out of the file's tables, and collects every mistake.
type reader struct {
	file     *source.File
	ruleIDs  []string
	mistakes []diag.Finding
}

// keys says what to do with each key that a table may have.
type keys map[string]func(*datafile.Node)

func (r *reader) fail(n *datafile.Node, message, hint string) {
	r.mistakes = append(r.mistakes, diag.SetupMistake(r.file, n.Span(r.file), message, hint))
}

func (r *reader) is(n *datafile.Node, kind datafile.Kind, example string) bool {
	if n.Kind != kind && n.Kind != datafile.Empty {
		r.fail(n, fmt.Sprintf("%s is %s, and must be %s", n.Key, n.Kind, kind), "write "+example)
	}
	return n.Kind == kind
}

// each visits the entries of a table whose keys are the site's to choose.
func (r *reader) each(visit func(*datafile.Node)) func(*datafile.Node) {
	return func(n *datafile.Node) {
		if r.is(n, datafile.Table, "it as a [table] header, with its keys below") {
			for _, child := range n.Children {
				visit(child)
			}
		}
	}
}

func (r *reader) table(known keys) func(*datafile.Node) {
	return r.each(func(n *datafile.Node) {
		if read, ok := known[n.Key]; ok {
			read(n)
			return
		}
		var names []string
		for name := range known {
			names = append(names, name)
		}
		slices.Sort(names)
		r.fail(n, fmt.Sprintf("unknown key %q", n.Key), diag.DidYouMean(n.Key, names,
			"the keys here are "+strings.Join(names, ", ")+"; a key belongs to the [table] above it"))
	})
}

func (r *reader) text(into *string) func(*datafile.Node) {
	return func(n *datafile.Node) {
		if r.is(n, datafile.Text, n.Key+` = "…"`) {
			*into = strings.TrimSpace(n.Text)
		}
	}
}

func (r *reader) oneOf(into *string, choices ...string) func(*datafile.Node) {
	return func(n *datafile.Node) {
		if choice := strings.ToLower(strings.TrimSpace(n.Text)); slices.Contains(choices, choice) {
			*into = choice
			return
		}
		r.fail(n, fmt.Sprintf("%s cannot be %q", n.Key, n.Text),
			diag.DidYouMean(n.Text, choices, `write one of "`+strings.Join(choices, `", "`)+`"`))
	}
}

func (r *reader) boolean(into *bool) func(*datafile.Node) {
	return func(n *datafile.Node) {
		*into = r.is(n, datafile.Bool, n.Key+" = true, with no quotes") && n.Text == "true"
	}
}

func (r *reader) days(into *int) func(*datafile.Node) {
	return func(n *datafile.Node) {
		days, err := strconv.Atoi(n.Text)
		if err != nil || days < 0 {
			r.fail(n, n.Key+" must be a whole number of days", "write "+n.Key+" = 30")
		}
		*into = days
	}
}

func (r *reader) list(into *[]string) func(*datafile.Node) {
	return func(n *datafile.Node) {
		for _, item := range n.Items() {
			if item.Kind != datafile.Text {
				r.fail(item, n.Key+" must be a list of texts", "write "+n.Key+` = ["…", "…"]`)
				continue
			}
			*into = append(*into, strings.TrimSpace(item.Text))
		}
	}
}
