// Package highlight turns code into HTML with chroma's tokens and classes. It never changes the text.
package highlight

import (
	"bytes"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// TypeName is a part of a string that may become a link. WriteHTML leaves a gap for it.
const TypeName chroma.TokenType = -99

// WriteHTML writes tokens as spans, and wraps the lines, counted from 1, that marked accepts.
// It stands in for chroma's formatter, which is slower and wraps every line and blank.
// It returns the offset in out of each gap.
func WriteHTML(out *bytes.Buffer, tokens []chroma.Token, marked func(line int) bool) (gaps []int) {
	w := spanWriter{out: out}
	line, atLineStart, inMark := 1, true, false
	for _, token := range tokens {
		if token.Type == TypeName {
			gaps = append(gaps, out.Len())
			continue
		}
		class := classOf(token.Type)
		for piece := range strings.Lines(token.Value) {
			if atLineStart && marked(line) {
				w.setClass("")
				out.WriteString(`<span class="line hl">`)
				inMark = true
			}
			w.setClass(class)
			Escape(out, piece)
			if atLineStart = strings.HasSuffix(piece, "\n"); !atLineStart {
				continue
			}
			line++
			if inMark {
				w.setClass("")
				out.WriteString("</span>")
				inMark = false
			}
		}
	}
	w.setClass("")
	if inMark {
		out.WriteString("</span>")
	}
	return gaps
}

// spanWriter lets neighbouring tokens of one class share a span.
type spanWriter struct {
	out  *bytes.Buffer
	open string
}

func (w *spanWriter) setClass(class string) {
	if class == w.open {
		return
	}
	if w.open != "" {
		w.out.WriteString("</span>")
	}
	if class != "" {
		w.out.WriteString(`<span class="`)
		w.out.WriteString(class)
		w.out.WriteString(`">`)
	}
	w.open = class
}

func classOf(t chroma.TokenType) string {
	// An error token mostly marks an ellipsis or a placeholder, not a mistake.
	if t == chroma.Text || t == chroma.TextWhitespace || t == chroma.Error {
		return ""
	}
	if t < 0 {
		return ownClasses[t]
	}
	for ; t > 0; t = t.Parent() {
		if class, ok := chroma.StandardTypes[t]; ok {
			return class
		}
	}
	return ""
}

var entities = [256]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;"}

// Escape writes text as HTML, fit for an element or a double-quoted attribute.
func Escape(out *bytes.Buffer, text string) {
	from := 0
	for i := range len(text) {
		if entity := entities[text[i]]; entity != "" {
			out.WriteString(text[from:i])
			out.WriteString(entity)
			from = i + 1
		}
	}
	out.WriteString(text[from:])
}
