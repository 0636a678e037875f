package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// quizItem is a line of text or a whole block. Authors think of a quiz in lines, whatever
// paragraphs and lists Markdown makes of them, so a quiz is read from a flat run of items.
type quizItem struct {
	inlines []ast.Node // of a line
	block   ast.Node   // or a block; a heading has both
	text    string
	offset  int

	number    int // its number in an ordered list, or 0
	box       *east.TaskCheckBox
	continues bool // it is in the same paragraph as the item before
	attached  bool // it is in the same paragraph or list item as the item before
	quoted    bool
	isTitle   bool // of a callout or a <details>
}

const space = `[\s\x{a0}\x{202f}]`

var (
	// A word processor's bullet may come first.
	optionMarker   = regexp.MustCompile(`^(?:[•◦▪‣·–—]` + space + `*)?(?:\(?([A-Ha-h])[.)](?:` + space + `+|$)|([A-H])` + space + `+[–—-]` + space + `+)`)
	looseBox       = regexp.MustCompile(`^\[ *([xX]?) *\] +`)
	tick           = regexp.MustCompile(space + `*[✅✔✓]\x{fe0f}?$`)
	questionMarker = regexp.MustCompile(`^(?:(?i:question|q)` + space + `*(\d+)` + space + `*(?:[.):—–-]|$)|(\d+)\\?[.)](?:` + space + `|$))` + space + `*`)
	summaryElement = regexp.MustCompile(`(?is)<summary.*?</summary>`)
	htmlTag        = regexp.MustCompile(`(?s)<!--.*?-->|</?[A-Za-z][^>]*>`)
)

// letter returns an option's letter in upper case, or "".
func (it quizItem) letter() string {
	if it.block != nil || len(it.inlines) == 0 || it.inlines[0].Kind() == ast.KindCodeSpan {
		return ""
	}
	if m := optionMarker.FindStringSubmatch(it.text); m != nil {
		return strings.ToUpper(m[1] + m[2])
	}
	return ""
}

func (it quizItem) isOption() bool { return it.box != nil || it.letter() != "" }

// writtenNumber returns the number that the author gave a question, or 0.
func (it quizItem) writtenNumber() int {
	if m := questionMarker.FindStringSubmatch(it.text); m != nil && it.inlines != nil {
		number, _ := strconv.Atoi(m[1] + m[2])
		return number
	}
	return it.number
}

func (c *compiler) quizItems(nodes []ast.Node) (items []quizItem) {
	for _, n := range nodes {
		whole := []quizItem{{block: n, offset: n.Pos(), quoted: n.Kind() == ast.KindBlockquote}}
		var parts []quizItem
		switch n := n.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			whole = c.quizLines(n)
		case *ast.Heading:
			whole[0].inlines, whole[0].text = children(n), c.plainText(n)
		case *ast.HTMLBlock:
			if lines, ok := c.detailsLines(n); ok {
				whole = lines
			}
		case *ast.List:
			parts = c.listLines(n)
		case *east.Table:
			parts = c.tableLines(n)
		case *ast.Blockquote, *callout:
			parts = c.quizItems(children(n))
			for i := range parts {
				parts[i].quoted = true
			}
			if box, ok := n.(*callout); ok && box.title != nil && len(parts) > 0 {
				parts[0].isTitle = true
			}
		}
		if slices.ContainsFunc(parts, isQuizPart) || mayBePrompt(n, parts) {
			whole = parts
		}
		items = append(items, whole...)
	}
	return items
}

func isQuizPart(it quizItem) bool {
	entries, _ := readKey(it.text, it.number, it.offset)
	return it.isOption() || isKeyLine(it) || len(entries) > 0 && entries[0].question > 0 && !startsSentence.MatchString(it.text)
}

// mayBePrompt reports whether a numbered list may end with a question whose options follow the list.
func mayBePrompt(n ast.Node, lines []quizItem) bool {
	list, ok := n.(*ast.List)
	return ok && list.IsOrdered() && len(lines) > 0 && (list.ChildCount() == 1 || strings.HasSuffix(lines[len(lines)-1].text, "?"))
}

// tableLines reads an answer key that is laid out as a table.
func (c *compiler) tableLines(table *east.Table) (lines []quizItem) {
	for _, row := range children(table)[1:] {
		var cells []string
		for _, cell := range children(row) {
			cells = append(cells, c.plainText(cell))
		}
		line := textLine(strings.Join(cells, " — "), row.Pos())
		if !numberedKey.MatchString(line.text) {
			return nil
		}
		lines = append(lines, line)
	}
	return lines
}

func textLine(text string, offset int) quizItem {
	return quizItem{inlines: []ast.Node{ast.NewString([]byte(text))}, text: text, offset: offset}
}

func (c *compiler) quizLines(paragraph ast.Node) (lines []quizItem) {
	nodes := children(paragraph)
	for len(nodes) > 0 {
		end := slices.IndexFunc(nodes, endsLine) + 1
		if end == 0 {
			end = len(nodes)
		}
		line := quizItem{inlines: nodes[:end:end], offset: max(nodes[0].Pos(), paragraph.Pos()), continues: len(lines) > 0, attached: len(lines) > 0}
		if box, ok := nodes[0].(*east.TaskCheckBox); ok {
			line.box, line.inlines = box, line.inlines[1:]
		}
		line.text = c.plainText(line.inlines...)
		if m := looseBox.FindStringSubmatch(line.text); m != nil && len(lines) == 0 && paragraph.Parent().Kind() == ast.KindListItem && nodes[0].Kind() == ast.KindText {
			line.box = east.NewTaskCheckBox(m[1] != "")
		}
		lines, nodes = append(lines, line), nodes[end:]
	}
	return lines
}

func (c *compiler) listLines(list *ast.List) (lines []quizItem) {
	for i, item := range children(list) {
		inner := c.quizItems(children(item))
		for j := range inner {
			inner[j].attached = j > 0
		}
		if len(inner) > 0 && list.IsOrdered() {
			inner[0].number = max(list.Start+i, 1)
		}
		lines = append(lines, inner...)
	}
	return lines
}

// detailsLines reads through the <details> that authors hide answers in; the widget has its own.
func (c *compiler) detailsLines(n *ast.HTMLBlock) (lines []quizItem, ok bool) {
	raw := string(n.Lines().Value(c.src))
	if c.isComment(n) || !strings.Contains(raw, "details") && !strings.Contains(raw, "<summary") {
		return nil, false
	}
	if summary := summaryElement.FindString(raw); summary != "" {
		lines = append(lines, quizItem{inlines: []ast.Node{}, text: strings.TrimSpace(htmlTag.ReplaceAllString(summary, "")), offset: n.Pos(), isTitle: true})
	}
	for line := range strings.Lines(htmlTag.ReplaceAllString(summaryElement.ReplaceAllString(raw, ""), "")) {
		if line = unescape(strings.Trim(strings.ReplaceAll(line, "**", ""), " \t\n")); line != "" {
			lines = append(lines, textLine(line, n.Pos()))
		}
	}
	return lines, true
}

// withoutPrefix returns a line without the first size bytes of its text, which are a marker.
func (c *compiler) withoutPrefix(it quizItem, size int) quizItem {
	it.text = it.text[size:]
	it.inlines = c.dropText(it.inlines, &size)
	return it
}

// dropText removes *size bytes of text from the start of nodes, and the nodes that this empties.
func (c *compiler) dropText(nodes []ast.Node, size *int) []ast.Node {
	for ; len(nodes) > 0 && *size > 0; nodes = nodes[1:] {
		switch n := nodes[0].(type) {
		case *ast.Text:
			for raw := c.textOf(n); raw != "" && *size > 0; raw = c.textOf(n) {
				step := 1
				if len(raw) > 1 && raw[0] == '\\' {
					step = 2
				}
				n.Segment.Start += step
				*size--
			}
			if n.Segment.Len() > 0 {
				return nodes
			}
		case *ast.String:
			cut := min(*size, len(n.Value))
			if n.Value, *size = n.Value[cut:], *size-cut; len(n.Value) > 0 {
				return nodes
			}
		case *ast.Emphasis:
			inner := children(n)
			kept := c.dropText(inner, size)
			for _, gone := range inner[:len(inner)-len(kept)] {
				n.RemoveChild(n, gone)
			}
			if len(kept) > 0 {
				return nodes
			}
		default:
			*size = max(*size-len(c.plainText(n)), 0)
		}
	}
	return nodes
}
