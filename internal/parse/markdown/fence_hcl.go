package markdown

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/diag"
	"cursus/internal/parse/tf"
	"cursus/internal/source"
)

// FileOffset converts an offset into Code to one into the page's file.
func (f *Fence) FileOffset(offset int) int {
	if len(f.Lines) == 0 {
		return f.Offset
	}
	before := f.Code[:min(max(offset, 0), len(f.Code)-1)]
	return f.Lines[strings.Count(before, "\n")] + len(before) - (strings.LastIndexByte(before, '\n') + 1)
}

// HasProblem reports whether the fence's HCL breaks a rule.
func (f *Fence) HasProblem(rule *diag.Rule) bool {
	return f.HCL != nil && slices.ContainsFunc(f.HCL.Problems, func(p tf.Problem) bool { return p.Rule == rule })
}

func (c *compiler) checkHCL(f *Fence) {
	if f.HCL == nil {
		return
	}
	// A lab shows by running it that its file is wrong, in ways that only an engine can see.
	if f.Invalid && !f.Lab && len(f.HCL.Problems) == 0 {
		c.report(diag.Fence, c.file.RestOfLine(f.Offset), "this fence is marked invalid, but Cursus finds nothing wrong in it",
			"remove invalid; or, if only a run shows the mistake, put <!-- cursus-ignore fence --> above it")
	}
	for _, p := range f.HCL.Problems {
		if !f.Invalid || p.Rule == diag.Limit {
			c.report(p.Rule, c.file.RestOfLine(f.FileOffset(p.Offset)), p.Message, p.Hint)
		}
	}
	if !f.Invalid && f.HCL.Formatted != "" {
		c.checkFormat(f)
	}
}

func (c *compiler) checkFormat(f *Fence) {
	written := strings.Split(strings.TrimSuffix(f.Code, "\n"), "\n")
	wanted := strings.Split(strings.TrimSuffix(f.HCL.Formatted, "\n"), "\n")
	first := 0
	for first < min(len(written), len(wanted))-1 && written[first] == wanted[first] {
		first++
	}
	indent := c.containerIndent(f)
	var edits []source.Edit
	if len(written) == len(wanted) {
		for i := first; i < len(written); i++ {
			if written[i] != wanted[i] {
				edits = append(edits, c.replaceLines(f.Lines[i], f.Lines[i], indent, wanted[i:i+1]))
			}
		}
	} else {
		edits = append(edits, c.replaceLines(f.Lines[first], f.Lines[len(f.Lines)-1], indent, wanted[first:]))
	}
	if len(edits) > 0 {
		c.add(diag.HCLFormat.At(c.file, c.file.RestOfLine(max(edits[0].Start, f.Lines[first])), "this snippet is not formatted as `terraform fmt` would",
			fmt.Sprintf("run `lint --fix`; this line becomes: %s", strings.TrimRight(wanted[first], " "))).WithFix("Format the snippet", edits...))
	}
}

// containerIndent is what starts each line of a fence that stands in a list, a quote or a callout.
func (c *compiler) containerIndent(f *Fence) string {
	line := c.file.LineText(c.file.Line(f.Offset))
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, line[:max(strings.IndexAny(line, "`~"), 0)])
	if strings.HasSuffix(indent, ">") {
		return indent + " "
	}
	return indent
}

// replaceLines returns the smallest edit that turns the lines holding two offsets into lines.
func (c *compiler) replaceLines(firstOffset, lastOffset int, indent string, lines []string) source.Edit {
	start, _ := c.file.LineRange(c.file.Line(firstOffset))
	_, end := c.file.LineRange(c.file.Line(lastOffset))
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = strings.TrimRight(indent, " \t")
		if line != "" {
			indented[i] = indent + line
		}
	}
	return source.Narrowed(c.file, source.Edit{Start: start, End: end, New: strings.Join(indented, "\n")})
}
