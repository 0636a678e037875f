package source

import (
	"regexp"
	"strings"
)

// Span is Text[Start:End] of a File.
type Span struct{ Start, End int }

// SpanOf returns the span of text that starts at offset.
func SpanOf(offset int, text string) Span { return Span{offset, offset + len(text)} }

// In returns the text of the span.
func (s Span) In(f *File) string { return f.Text[s.Start:s.End] }

// RestOfLine spans from offset to the last visible character of its line.
func (f *File) RestOfLine(offset int) Span {
	offset = min(max(offset, 0), len(f.Text))
	_, end := f.LineRange(f.Line(offset))
	return SpanOf(offset, strings.TrimRight(f.Text[offset:end], " \t"))
}

var token = regexp.MustCompile(`^(?:"[^"\n]*"|'[^'\n]*'|[\pL\pN_-]+|\S)`)

// TokenAt spans the quoted string, the word or else the character of text that starts at offset.
func TokenAt(text string, offset int) Span {
	offset = min(max(offset, 0), len(text))
	return SpanOf(offset, token.FindString(text[offset:]))
}
