package stamp

import (
	"regexp"
	"slices"
	"strings"

	"cursus/internal/datafile"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

const tomlAssign = " = "

type tomlSyntax struct {
	file  *source.File
	front content.FrontMatter
}

// entry is a statement, or a key of an inline table.
type entry struct {
	datafile.Statement
	depth  int  // of the [table] or inline table that it is written in
	inline bool // in an inline table
}

func (t tomlSyntax) replace(path []*datafile.Node, f field) (source.Edit, bool) {
	keys := keysOf(path)
	for _, e := range t.entries(keys) {
		if !e.Header && slices.Equal(e.Path, keys) {
			return source.Edit{Start: e.ValueStart, End: e.End, New: f.replacing(t.file.Text[e.ValueStart:e.End], tomlAssign)}, true
		}
	}
	return source.Edit{}, false
}

// add writes after the table's last key. A table with none of its own, such as `executed` beside
// [executed.terraform], gets dotted keys in the table above. It never writes a [header], under
// which a hold added later would land.
func (t tomlSyntax) add(path []*datafile.Node, fields []field) (source.Edit, bool) {
	keys := keysOf(path)
	entries := t.entries(keys)
	pairsFrom := func(depth int) []string { return tomlPairs(dotted(keys[depth:]), fields) }
	for depth := len(keys); depth >= 0; depth-- {
		for _, e := range slices.Backward(entries) {
			opens := slices.Equal(e.Path, keys[:depth])
			within := !e.Header && !opens && e.depth <= depth && hasPrefix(e.Path, keys[:depth])
			switch {
			case within && e.inline:
				return insert(e.End, ", "+strings.Join(pairsFrom(e.depth), ", ")), true
			case within:
				return linesAfter(t.file, e.End, indentAt(t.file, e.Start), pairsFrom(e.depth)), true
			case opens && e.Header:
				return linesAfter(t.file, e.End, indentAt(t.file, e.Start), pairsFrom(depth)), true
			case opens: // an empty inline table
				return insert(e.ValueStart+1, " "+strings.Join(pairsFrom(depth), ", ")+" "), true
			}
		}
	}
	return insert(t.front.Start, strings.Join(pairsFrom(0), "\n")+"\n"), true
}

// tomlPairs gives each engine a line of its own, with a dotted key.
func tomlPairs(prefix string, fields []field) []string {
	var written []string
	for _, f := range fields {
		if f.fields != nil && f.fields[0].fields != nil {
			written = append(written, tomlPairs(prefix+f.key+".", f.fields)...)
		} else {
			written = append(written, prefix+f.key+tomlAssign+f.value(tomlAssign))
		}
	}
	return written
}

// entries lists the statements in order, and the keys of the inline tables on the way to keys.
func (t tomlSyntax) entries(keys []string) []entry {
	var entries []entry
	var scan func(text string, start int, table []string)
	scan = func(text string, start int, table []string) {
		statements, _ := datafile.ScanTOML(text, start) // the text has parsed already
		depth := len(table)
		for _, s := range statements {
			s.Path = slices.Concat(table, s.Path)
			if s.Header {
				depth = len(s.Path)
			}
			entries = append(entries, entry{s, depth, table != nil})
			if !s.Header && hasPrefix(keys, s.Path) && strings.HasPrefix(text[s.ValueStart:s.End], "{") {
				scan(text[:s.ValueStart+1]+commasToLines(text[s.ValueStart+1:s.End-1]), s.ValueStart+1, s.Path)
			}
		}
	}
	scan(t.file.Text[:t.front.End], t.front.Start, nil)
	return entries
}

var tomlToken = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\[\]{},]`)

// commasToLines turns the inside of an inline table into statements, at the same offsets.
func commasToLines(inside string) string {
	depth := 0
	return tomlToken.ReplaceAllStringFunc(inside, func(token string) string {
		switch {
		case token == "[" || token == "{":
			depth++
		case token == "]" || token == "}":
			depth--
		case token == "," && depth == 0:
			return "\n"
		}
		return token
	})
}

func keysOf(path []*datafile.Node) []string {
	var keys []string
	for _, node := range path[1:] {
		keys = append(keys, node.Key)
	}
	return keys
}

func dotted(keys []string) (prefix string) {
	for _, key := range keys {
		prefix += key + "."
	}
	return prefix
}

func hasPrefix(keys, prefix []string) bool {
	return len(keys) >= len(prefix) && slices.Equal(keys[:len(prefix)], prefix)
}
