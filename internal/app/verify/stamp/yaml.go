package stamp

import (
	"regexp"
	"strings"

	"cursus/internal/datafile"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

const yamlAssign = ": "

type yamlSyntax struct {
	file  *source.File
	front content.FrontMatter
}

const yamlQuoted = `"(?:\\.|[^"\\])*"|'(?:''|[^'])*'`

var (
	yamlKey = regexp.MustCompile(`^(?:` + yamlQuoted + `|[^:\n]+)[ \t]*:`)
	// What may come before a value: space, comments, an anchor and a tag.
	yamlGap         = regexp.MustCompile(`^(?:\s|#.*|[&!][^\s,{}]*)*`)
	yamlBlockScalar = regexp.MustCompile(`^(?:` + yamlQuoted + `|[^\s#]\S*(?:[ \t]+[^\s#]\S*)*)`)
	yamlFlowScalar  = regexp.MustCompile(`^(?:` + yamlQuoted + `|[^\s#,}][^\s,}]*(?:[ \t]+[^\s#,}][^\s,}]*)*)`)
)

func (y yamlSyntax) replace(path []*datafile.Node, f field) (source.Edit, bool) {
	node := path[len(path)-1]
	colon, start := y.locate(path)
	scalar := yamlBlockScalar
	if y.inFlow(path[:len(path)-1]) {
		scalar = yamlFlowScalar
	}
	old := scalar.FindString(y.file.Text[start:y.front.End])
	if node.Kind == datafile.Empty && (old == "" || y.file.Line(start) != y.file.Line(colon)) {
		return insert(colon, " "+f.value(yamlAssign)), true
	}
	return source.Edit{Start: start, End: start + len(old), New: f.replacing(old, yamlAssign)}, old != ""
}

// add writes at the end of the front matter but at the start of a table, whose end YAML does not mark.
func (y yamlSyntax) add(path []*datafile.Node, fields []field) (source.Edit, bool) {
	table := path[len(path)-1]
	colon, start := y.locate(path)
	switch {
	case y.inFlow(path) && len(table.Children) == 0:
		return insert(start+1, " "+strings.Join(pairs("", yamlAssign, fields), ", ")+" "), true
	case y.inFlow(path):
		return insert(table.Children[0].Offset, strings.Join(pairs("", yamlAssign, fields), ", ")+", "), true
	case len(table.Children) == 0:
		return linesAfter(y.file, y.front.End-1, "", yamlLines(fields)), len(path) == 1
	case len(path) == 1:
		colon = y.front.End - 1
	}
	return linesAfter(y.file, colon, indentAt(y.file, table.Children[0].Offset), yamlLines(fields)), true
}

// yamlLines gives each engine a line of its own.
func yamlLines(fields []field) []string {
	var lines []string
	for _, f := range fields {
		if f.fields != nil && f.fields[0].fields != nil {
			lines = append(append(lines, f.key+":"), pairs("  ", yamlAssign, f.fields)...)
		} else {
			lines = append(lines, f.key+yamlAssign+f.value(yamlAssign))
		}
	}
	return lines
}

// locate returns where the colon of the path's last key ends, and where its value starts.
func (y yamlSyntax) locate(path []*datafile.Node) (colon, value int) {
	text := y.file.Text[:y.front.End]
	colon = min(path[len(path)-1].Offset, len(text))
	if len(path) > 1 {
		colon += len(yamlKey.FindString(text[colon:]))
	}
	return colon, colon + len(yamlGap.FindString(text[colon:]))
}

// inFlow reports whether the table at the end of path is written between braces.
func (y yamlSyntax) inFlow(path []*datafile.Node) bool {
	_, value := y.locate(path)
	return strings.HasPrefix(y.file.Text[value:y.front.End], "{")
}
