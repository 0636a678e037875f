package markdown

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/source"
)

// comment notes the rules that a cursus-ignore comment silences. holder is the node that it stands in.
func (c *compiler) comment(text string, span source.Span, holder ast.Node) {
	words, ok := strings.CutPrefix(strings.TrimSpace(text), "cursus-ignore")
	if !ok {
		return
	}
	first, last := c.ignoredLines(holder)
	// A reason may follow the ids, after a colon or dashes.
	words, _, _ = strings.Cut(strings.TrimLeft(words, ": "), ":")
	words, _, _ = strings.Cut(words, " --")
	ids := strings.FieldsFunc(words, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(ids) == 0 {
		ids = []string{""}
	}
	for _, id := range ids {
		c.doc.Ignores = append(c.doc.Ignores, Ignore{RuleID: id, Span: span, FirstLine: first, LastLine: last})
	}
}

// ignoredBlock is the lines that the comment in holder silences. Its block starts on blockLine.
type ignoredBlock struct {
	holder                 ast.Node
	first, last, blockLine int
}

// ignoredLines are those of the block after a comment, or of the block that an inline one stands in.
func (c *compiler) ignoredLines(block ast.Node) (first, last int) {
	for block.Type() == ast.TypeInline && block.Parent() != nil {
		block = block.Parent()
	}
	before := c.lastIgnore
	first = c.file.Line(block.Pos())
	// Comments in a row share their block, and a walk from each of them would be quadratic.
	if before.holder == block || before.first <= first && first < before.blockLine {
		if before.first == 1 {
			first = 1
		}
		return first, before.last
	}
	holder := block
	opensBody := block.Parent() != nil && block.Parent().Kind() == ast.KindDocument
	for n := block; opensBody && n != nil; n = n.PreviousSibling() {
		opensBody = c.isComment(n)
	}
	if opensBody {
		first = 1 // the front matter can hold no comment of its own
	}
	for c.isComment(block) && block.NextSibling() != nil {
		block = block.NextSibling()
	}
	c.lastIgnore = ignoredBlock{holder, first, c.file.Line(lastOffset(block)), c.file.Line(block.Pos())}
	return first, c.lastIgnore.last
}

func (c *compiler) isComment(n ast.Node) bool {
	return n.Kind() == ast.KindHTMLBlock && bytes.HasPrefix(bytes.TrimSpace(c.src[n.Pos():]), []byte("<!--"))
}

func lastOffset(block ast.Node) int {
	last := block.Pos()
	if lines := block.Lines(); lines.Len() > 0 {
		last = lines.At(lines.Len() - 1).Start
	}
	for child := block.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		last = max(last, lastOffset(child))
	}
	return last
}
