package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"cursus/internal/parse/quiz"
)

func blockOf(it quiz.Item) ast.Node {
	block, _ := it.Markup.(ast.Node)
	return block
}

// inlinesOf returns what a line or a heading is compiled from, without its marker.
func (c *compiler) inlinesOf(it quiz.Item) []ast.Node {
	switch markup := it.Markup.(type) {
	case []ast.Node:
		return c.dropText(markup, &it.Cut)
	case *ast.Heading:
		return c.dropText(children(markup), &it.Cut)
	}
	return []ast.Node{ast.NewString([]byte(it.Text))}
}

const space = `[\s\x{a0}\x{202f}]`

var (
	looseBox       = regexp.MustCompile(`^\[ *([xX]?) *\] +`)
	summaryElement = regexp.MustCompile(`(?is)<summary.*?</summary>`)
	htmlTag        = regexp.MustCompile(`(?s)<!--.*?-->|</?[A-Za-z][^>]*>`)
	quizKinds      = map[ast.NodeKind]quiz.Kind{ast.KindFencedCodeBlock: quiz.Code, ast.KindBlockquote: quiz.Quote, ast.KindThematicBreak: quiz.Break}
)

func (c *compiler) quizItems(nodes []ast.Node) (items []quiz.Item) {
	for _, n := range nodes {
		whole := []quiz.Item{{Kind: cmp.Or(quizKinds[n.Kind()], quiz.Block), Markup: n, Offset: n.Pos(), Quoted: n.Kind() == ast.KindBlockquote}}
		var parts []quiz.Item
		switch n := n.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			whole = c.quizLines(n)
		case *ast.Heading:
			if n.HasChildren() {
				whole[0].Kind, whole[0].Text = quiz.Heading, c.plainText(n)
			}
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
				parts[i].Quoted = true
			}
			if box, ok := n.(*callout); ok && box.title != nil && len(parts) > 0 {
				parts[0].Bold = true
			}
		}
		if slices.ContainsFunc(parts, quiz.Item.IsPart) || mayBePrompt(n, parts) {
			whole = parts
		}
		items = append(items, whole...)
	}
	return items
}

// mayBePrompt reports whether a numbered list may end with a question whose options follow the list.
func mayBePrompt(n ast.Node, lines []quiz.Item) bool {
	list, ok := n.(*ast.List)
	return ok && list.IsOrdered() && len(lines) > 0 && (list.ChildCount() == 1 || strings.HasSuffix(lines[len(lines)-1].Text, "?"))
}

// tableLines reads an answer key that is laid out as a table.
func (c *compiler) tableLines(table *east.Table) (lines []quiz.Item) {
	for _, row := range children(table)[1:] {
		var cells []string
		for _, cell := range children(row) {
			cells = append(cells, c.plainText(cell))
		}
		line := quiz.Item{Text: strings.Join(cells, " — "), Offset: row.Pos()}
		if !quiz.NumberedKey.MatchString(line.Text) {
			return nil
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *compiler) quizLines(paragraph ast.Node) (lines []quiz.Item) {
	nodes := children(paragraph)
	for len(nodes) > 0 {
		end := slices.IndexFunc(nodes, endsLine) + 1
		if end == 0 {
			end = len(nodes)
		}
		inlines := nodes[:end:end]
		line := quiz.Item{Offset: max(nodes[0].Pos(), paragraph.Pos()), Continues: len(lines) > 0, Attached: len(lines) > 0}
		if box, ok := nodes[0].(*east.TaskCheckBox); ok {
			line.Boxed, line.Checked, inlines = true, box.IsChecked, inlines[1:]
		}
		line.Markup, line.Text = inlines, c.plainText(inlines...)
		line.Bold, line.Literal = isBold(nodes[0]), len(inlines) > 0 && inlines[0].Kind() == ast.KindCodeSpan
		if m := looseBox.FindStringSubmatch(line.Text); m != nil && len(lines) == 0 && paragraph.Parent().Kind() == ast.KindListItem && nodes[0].Kind() == ast.KindText {
			line.Boxed, line.Checked = true, m[1] != ""
			line = line.Without(m[0])
		}
		lines, nodes = append(lines, line), nodes[end:]
	}
	return lines
}

func (c *compiler) listLines(list *ast.List) (lines []quiz.Item) {
	for i, item := range children(list) {
		inner := c.quizItems(children(item))
		for j := range inner {
			inner[j].Attached = j > 0
		}
		if len(inner) > 0 && list.IsOrdered() {
			inner[0].Number = max(list.Start+i, 1)
		}
		lines = append(lines, inner...)
	}
	return lines
}

// detailsLines reads through the <details> that authors hide answers in; the widget has its own.
func (c *compiler) detailsLines(n *ast.HTMLBlock) (lines []quiz.Item, ok bool) {
	raw := string(n.Lines().Value(c.src))
	if c.isComment(n) || !strings.Contains(raw, "details") && !strings.Contains(raw, "<summary") {
		return nil, false
	}
	if summary := summaryElement.FindString(raw); summary != "" {
		lines = append(lines, quiz.Item{Kind: quiz.Summary, Markup: []ast.Node{}, Text: strings.TrimSpace(htmlTag.ReplaceAllString(summary, "")), Offset: n.Pos()})
	}
	for line := range strings.Lines(htmlTag.ReplaceAllString(summaryElement.ReplaceAllString(raw, ""), "")) {
		if line = unescape(strings.Trim(strings.ReplaceAll(line, "**", ""), " \t\n")); line != "" {
			lines = append(lines, quiz.Item{Text: line, Offset: n.Pos()})
		}
	}
	return lines, true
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
