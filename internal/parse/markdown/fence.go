package markdown

import (
	"fmt"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"cursus/internal/diag"
	"cursus/internal/parse/highlight"
	"cursus/internal/parse/tf"
	"cursus/internal/source"
)

// fenceParser is goldmark's, and notes which fences end with a closing line.
type fenceParser struct{ parser.BlockParser }

func (p fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := p.BlockParser.Continue(node, reader, pc)
	if state&parser.Close != 0 {
		compilerOf(pc).closedFences[node] = true
	}
	return state
}

// codeBlock is code as it is shown.
type codeBlock struct {
	fenceInfo
	lang     string
	code     string
	tokens   []chroma.Token
	terminal bool
}

func (c *compiler) fence(n *ast.FencedCodeBlock) {
	var infoText string
	if n.Info != nil {
		infoText = unescape(c.textOf(n.Info))
	}
	info := parseFenceInfo(infoText, n.Lines().Len())
	f := Fence{
		Lang: strings.ToLower(info.label), Title: info.title, Offset: min(n.Pos(), len(c.file.Text)),
		Lab: info.lab, Invalid: info.invalid, NoLint: info.noLint, Options: info.options,
		Code: string(n.Lines().Value(c.src)), Lines: make([]int, n.Lines().Len()),
	}
	for i := range f.Lines {
		f.Lines[i] = n.Lines().At(i).Start
	}
	block := codeBlock{fenceInfo: info, lang: f.Lang, code: f.Code}
	if tf.IsLabel(f.Lang) {
		block.tokens, f.HCL = tf.Analyze(f.Code, tf.Options{Label: f.Lang, Title: f.Title, Plain: f.Lab, HighlightOnly: f.NoLint})
	} else {
		block.tokens, block.terminal = highlight.Tokens(f.Lang, f.Code)
	}
	for _, problem := range info.problems {
		c.report(diag.Fence, c.file.RestOfLine(f.Offset), problem.message, problem.hint)
	}
	if c.checkClosed(&f, c.closedFences[n]) && !f.NoLint {
		c.checkLabel(&f, n.Info, info.label)
		c.checkHCL(&f)
	}
	c.doc.Fences = append(c.doc.Fences, f)
	c.writeCode(block)
}

func (c *compiler) writeCode(block codeBlock) {
	if block.lang == "mermaid" {
		c.write(`<pre class="mermaid">`)
		c.writeText(block.code)
		c.write("</pre>\n")
		return
	}
	c.index(block.title + " ")
	c.index(block.code)
	c.write(`<figure class="code`)
	if block.terminal {
		c.write(" shell")
	}
	if block.invalid {
		c.write(" invalid")
	}
	c.write(`"`)
	class := ""
	if block.lang != "" {
		c.write(attribute("data-lang", block.lang))
		class = attribute("class", "language-"+block.lang)
	}
	c.write(">")
	c.writeCaption(block.fenceInfo)
	c.write(`<pre class="chroma" tabindex="0"><code`, class, ">")
	if block.tokens == nil {
		c.writeText(block.code)
	}
	highlight.WriteHTML(&c.out.Buffer, block.tokens, block.marked)
	c.write("</code></pre></figure>\n")
}

func (c *compiler) writeCaption(info fenceInfo) {
	if info.title == "" && !info.invalid {
		return
	}
	c.write("<figcaption>")
	if info.title != "" {
		c.write(`<span class="code-title">`)
		c.writeText(info.title)
		c.write("</span>")
	}
	if info.invalid {
		c.label(`<span class="code-invalid">`, "code_invalid", "</span>")
	}
	c.write("</figcaption>")
}

// checkClosed reports a fence that runs on, and returns whether its code is worth checking.
func (c *compiler) checkClosed(f *Fence, closed bool) bool {
	opening := strings.TrimLeft(c.file.Text[f.Offset:], " \t")
	if opening == "" {
		return true
	}
	marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	showsMarkdown := f.Lang == "markdown" || f.Lang == "md" || f.Lang == "mdx"
	_, after, runsOn := strings.Cut("\n"+f.Code, "\n"+marker)
	runsOn = runsOn && !showsMarkdown && startsWithFunc(after, func(r rune) bool { return r >= 'a' && r <= 'z' })
	if closed && !runsOn {
		return true
	}
	finding := diag.Fence.At(c.file, c.file.RestOfLine(f.Offset), "this fence is never closed, so what follows it is shown as code", "end the code with a line that has only "+marker)
	// What the parser says of swallowed prose is noise, but broken HCL still must not be published.
	if !f.NoLint && !f.Invalid && f.HasProblem(diag.HCLSyntax) {
		c.add(finding.As(diag.Error))
		return false
	}
	c.add(finding)
	return true
}

func (c *compiler) checkLabel(f *Fence, info *ast.Text, label string) {
	switch {
	case f.Lang == "" && tf.LooksLikeHCL(f.Code):
		c.report(diag.Fence, c.file.RestOfLine(f.Offset), "this fence holds HCL but has no label, so it is neither highlighted nor checked", "write hcl after the opening backticks")
	case f.Lang == "" || f.HCL != nil || highlight.Knows(f.Lang):
	default:
		right, ok := tf.NearLabel(f.Lang)
		if at := strings.Index(c.textOf(info), label); ok && at >= 0 {
			at += info.Segment.Start
			c.add(diag.Fence.At(c.file, c.file.RestOfLine(at), fmt.Sprintf("unknown language %q, so the code is neither highlighted nor checked", label),
				fmt.Sprintf("did you mean %q? `lint --fix` writes it", right)).WithFix("Write "+right, source.Edit{Start: at, End: at + len(label), New: right}))
		}
	}
}
