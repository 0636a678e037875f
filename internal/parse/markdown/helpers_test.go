package markdown

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"cursus/internal/diag"
	"cursus/internal/source"
)

func parse(text string, options Options) *Doc {
	return Parse(source.New("page.md", text), 0, options)
}

// fill fills slots plainly: labels as [key], terms as {text}, and a quiz as its outline.
func fill(doc *Doc, fragment Fragment) string {
	var out strings.Builder
	for _, part := range fragment {
		out.WriteString(part.HTML)
		switch part.Slot {
		case LinkOpen:
			fmt.Fprintf(&out, `<a href="%s"%s>`, html.EscapeString(doc.Links[part.Index].Dest), doc.Links[part.Index].Attrs)
		case LinkClose:
			out.WriteString("</a>")
		case ImageSlot:
			link := doc.Links[part.Index]
			fmt.Fprintf(&out, `<img src="%s" alt="%s"%s>`, html.EscapeString(link.Dest), html.EscapeString(link.Alt), link.Attrs+link.SizeAttributes())
		case URLSlot:
			out.WriteString(html.EscapeString(doc.Links[part.Index].Dest))
		case HeadingOpen:
			fmt.Fprintf(&out, "<h%d>", doc.Headings[part.Index].Level)
		case HeadingEnd:
			fmt.Fprintf(&out, "</h%d>", doc.Headings[part.Index].Level)
		case LabelSlot:
			out.WriteString("[" + part.Text + "]")
		case TermSlot:
			out.WriteString("{" + part.Text + "}")
		case CodeSlot:
			fence, class := doc.Fences[part.Index], ""
			if fence.Lang != "" {
				class = attribute("class", "language-"+fence.Lang)
			}
			fmt.Fprintf(&out, "<pre><code%s>%s</code></pre>\n", class, html.EscapeString(fence.Code))
		case BlockSlot:
			out.WriteString(fill(doc, doc.Blocks[part.Index].Callout))
		case QuizSlot:
			out.WriteString(outline(doc, doc.Quizzes[part.Index]))
		}
	}
	return out.String()
}

// outline writes each question as "prompt detail ( ) option ~feedback (x) option => explanation;".
func outline(doc *Doc, quiz Quiz) string {
	var out strings.Builder
	for _, q := range quiz.Questions {
		out.WriteString(fill(doc, q.Prompt) + fill(doc, q.Detail))
		for _, o := range q.Options {
			out.WriteString(map[bool]string{false: " ( ) ", true: " (x) "}[o.Correct] + fill(doc, o.Label))
			if o.Feedback != nil {
				out.WriteString(" ~" + fill(doc, o.Feedback))
			}
		}
		if q.Explanation != nil {
			out.WriteString(" => " + fill(doc, q.Explanation))
		}
		out.WriteString(";")
	}
	return out.String()
}

func bodyOf(doc *Doc) string { return strings.ReplaceAll(fill(doc, doc.Body), "\n", "") }

// findingsOf lists findings as "rule:line".
func findingsOf(doc *Doc) string {
	var list []string
	for _, f := range diag.Sorted(doc.Findings) {
		list = append(list, fmt.Sprintf("%s:%d", f.Rule, f.Line))
	}
	return strings.Join(list, " ")
}

// example is Markdown, with ' for a backtick, and what it compiles to. An empty html is not compared.
type example struct{ name, markdown, html, findings string }

func runExamples(t *testing.T, options Options, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			doc := parse(strings.ReplaceAll(e.markdown, "'", "`"), options)
			if got := bodyOf(doc); e.html != "" && got != e.html {
				t.Errorf("html\n got %s\nwant %s", got, e.html)
			}
			if got := findingsOf(doc); got != e.findings {
				t.Errorf("findings\n got %s\nwant %s\n%v", got, e.findings, doc.Findings)
			}
		})
	}
}
