// Package stamp records in a lesson's front matter that its lab passed, and changes no other byte.
//
// No library writes TOML or YAML back as it was typed, so the edits are made on the text. The
// result is then parsed again, and nothing is written unless it differs by the stamp alone.
package stamp

import (
	"errors"
	"slices"
	"strings"

	"cursus/internal/datafile"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

// ErrUnsafe reports front matter that was left alone.
var ErrUnsafe = errors.New("its front matter is written in a way that cannot be stamped without changing something else")

// Write sets `verified`, and the entry of `executed` for the run's engine, in the page's file.
func Write(siteDir string, page *content.Page, run content.Execution) error {
	edits, err := plan(page.Source, page.Front, run)
	if err != nil {
		return err
	}
	return source.Rewrite(siteDir, page.Source, edits)
}

// syntax is what TOML and YAML do differently. A path leads from the root to a node.
type syntax interface {
	replace(path []*datafile.Node, f field) (source.Edit, bool)
	add(path []*datafile.Node, fields []field) (source.Edit, bool)
}

func plan(file *source.File, front content.FrontMatter, run content.Execution) ([]source.Edit, error) {
	fields := fieldsOf(run)
	if front.Delimiter == "" {
		return []source.Edit{{New: "+++\n" + strings.Join(tomlPairs("", fields), "\n") + "\n+++\n"}}, nil
	}
	parse, format := datafile.YAML, syntax(yamlSyntax{file, front})
	if front.Delimiter == "+++" {
		parse, format = datafile.TOML, tomlSyntax{file, front}
	}
	before, problem := parse(file, front.Start, front.End)
	if problem != nil {
		return nil, ErrUnsafe
	}
	edits, ok := merge(format, []*datafile.Node{before}, fields)
	if !ok || slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Start < front.Start || e.End > front.End }) {
		return nil, ErrUnsafe
	}
	patched, err := source.Patch([]byte(file.Text), edits)
	if err != nil {
		return nil, err
	}
	after, problem := parse(source.New(file.Path, string(patched)), front.Start, front.End+len(patched)-len(file.Text))
	if problem != nil || !differsOnlyBy(fields, before, after) {
		return nil, ErrUnsafe
	}
	return edits, nil
}

// merge returns the edits that give fields to the table at the end of path.
func merge(format syntax, path []*datafile.Node, fields []field) (edits []source.Edit, ok bool) {
	var absent []field
	for _, f := range fields {
		switch node := child(path[len(path)-1], f.key); {
		case node == nil:
			absent = append(absent, f)
		case f.fields != nil && node.Kind == datafile.Table:
			inner, ok := merge(format, append(slices.Clip(path), node), f.fields)
			if !ok {
				return nil, false
			}
			edits = append(edits, inner...)
		case f.fields != nil || node.Text != f.text:
			edit, ok := format.replace(append(slices.Clip(path), node), f)
			if !ok {
				return nil, false
			}
			edits = append(edits, edit)
		}
	}
	if absent == nil {
		return edits, true
	}
	edit, ok := format.add(path, absent)
	return append(edits, edit), ok
}
