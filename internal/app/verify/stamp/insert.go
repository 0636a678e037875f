package stamp

import (
	"strings"

	"cursus/internal/source"
)

func insert(offset int, text string) source.Edit {
	return source.Edit{Start: offset, End: offset, New: text}
}

// linesAfter inserts lines below the one that holds offset, so that its comment stays on it.
func linesAfter(file *source.File, offset int, indent string, lines []string) source.Edit {
	_, end := file.LineRange(file.Line(offset))
	return insert(end+1, indent+strings.Join(lines, "\n"+indent)+"\n")
}

// indentAt returns the indentation of the line that holds offset.
func indentAt(file *source.File, offset int) string {
	line := file.LineText(file.Line(offset))
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}
