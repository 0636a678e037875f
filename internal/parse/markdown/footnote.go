package markdown

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// footnotes is a page's notes. goldmark reads their definitions, but takes quadratic time to
// match and sort them, and has no translated labels or prefixed ids.
type footnotes struct {
	defined []*east.Footnote
	byLabel map[string]*east.Footnote
	cited   []*east.Footnote // in the order of their numbers
	uses    map[int]int      // how many references to each have been written
	written []int            // the note of each of those references, in order
	// outsideAnswers counts the references to each, less those met so far in the answers of a quiz.
	outsideAnswers map[int]int
}

type footnoteDefinitionParser struct{ parser.BlockParser }

func (footnoteDefinitionParser) Close(n ast.Node, _ text.Reader, pc parser.Context) {
	notes, note := &compilerOf(pc).notes, n.(*east.Footnote)
	notes.defined = append(notes.defined, note)
	if notes.byLabel[string(note.Ref)] == nil {
		notes.byLabel[string(note.Ref)] = note
	}
}

type footnoteReferenceParser struct{}

func (footnoteReferenceParser) Trigger() []byte { return []byte("![") }

// Parse also takes the ! of "Mind![^1]", which would otherwise start an image.
func (footnoteReferenceParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	const maxLabel = 999 // CommonMark's
	line, segment := block.PeekLine()
	rest, ok := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("!")), []byte("[^"))
	if !ok {
		return nil
	}
	label, _, closed := bytes.Cut(rest[:min(len(rest), maxLabel+1)], []byte("]"))
	notes := &compilerOf(pc).notes
	note := notes.byLabel[string(label)]
	switch {
	case !closed || note == nil:
		return nil
	case line[0] == '!':
		block.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
	case note.Index < 0:
		notes.cited = append(notes.cited, note)
		note.Index = len(notes.cited)
	}
	block.Advance(len("[^]") + len(label))
	notes.outsideAnswers[note.Index]++
	return east.NewFootnoteLink(note.Index)
}

// gather moves the notes that are cited to the end of the page, and drops the others.
func (notes *footnotes) gather(root ast.Node) {
	for _, note := range notes.defined {
		note.Parent().RemoveChild(note.Parent(), note)
	}
	list := east.NewFootnoteList()
	for _, note := range notes.cited {
		var last ast.Node = note
		if ast.IsParagraph(note.LastChild()) {
			last = note.LastChild()
		}
		last.AppendChild(last, east.NewFootnoteBacklink(note.Index))
		list.AppendChild(list, note)
	}
	if list.HasChildren() {
		root.AppendChild(root, list)
	}
}

func (c *compiler) footnote(n ast.Node) {
	noteID := func(index int) string { return fmt.Sprintf("fn:%d", index) }
	refID := func(index, use int) string { return fmt.Sprintf("fnref:%d:%d", index, use) }
	switch n := n.(type) {
	case *east.FootnoteLink:
		c.notes.uses[n.Index]++
		c.notes.written = append(c.notes.written, n.Index)
		id := refID(n.Index, c.notes.uses[n.Index])
		c.inlineIDs = append(c.inlineIDs, id)
		c.writeID(`<sup><a class="footnote-ref" id="`, id)
		c.writeID(` href="#`, noteID(n.Index))
		c.write(">", strconv.Itoa(n.Index), "</a></sup>")
	case *east.FootnoteBacklink:
		for use := range c.notes.uses[n.Index] {
			c.writeID(noBreakSpace+`<a class="footnote-backref" href="#`, refID(n.Index, use+1))
			c.label(` aria-label="`, "footnote_back", "\">↩\ufe0e</a>")
		}
	case *east.Footnote:
		c.doc.Anchors[noteID(n.Index)] = true
		c.writeID(`<li id="`, noteID(n.Index))
		c.write(` value="`, strconv.Itoa(n.Index), "\">\n")
		c.contained(func() { c.inside(n) })
		c.write("</li>\n")
	case *east.FootnoteList:
		if !n.HasChildren() { // all went under the answers of a quiz
			return
		}
		c.label(`<section class="footnotes" aria-label="`, "footnotes", "\">\n<ol>\n")
		c.inAside++
		c.inside(n)
		c.inAside--
		c.write("</ol>\n</section>\n")
	}
}
