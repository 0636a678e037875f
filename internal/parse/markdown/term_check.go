package markdown

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/diag"
	"cursus/internal/parse/tf"
	"cursus/internal/source"
)

func (c *compiler) checkTerm(n *ast.CodeSpan, code string) {
	right, ok := tf.NearTerm(code)
	if !ok || c.inWrongOption {
		return
	}
	only := n.FirstChild().(*ast.Text)
	if c.contrasts(only.Segment.Start, right) {
		return
	}
	finding := diag.HCLTerm.At(c.file, c.file.RestOfLine(only.Segment.Start), fmt.Sprintf("Terraform has no `%s`", code), fmt.Sprintf("did you mean `%s`?", right))
	if c.textOf(only) == code && !inHeading(n) { // which would change its anchor
		finding.Hint += " `lint --fix` writes it"
		finding = finding.WithFix("Write "+right, source.Narrowed(c.file, source.Edit{Start: only.Segment.Start, End: only.Segment.Stop, New: right}))
	}
	c.add(finding)
}

var negation = regexp.MustCompile(`(?i)\b(?:pas|non|jamais|plutôt|lieu|not|never|instead|rather|n['’]t)\b`)

// contrasts reports whether the text near offset says to write right, and not the misspelling.
func (c *compiler) contrasts(offset int, right string) bool {
	const reach = 100
	start := max(offset-reach, 0)
	start += bytes.LastIndex(c.src[start:offset], []byte("\n\n")) + 1
	near, _, _ := bytes.Cut(c.src[start:min(offset+reach, len(c.src))], []byte("\n\n"))
	return bytes.Contains(near, []byte("`"+right+"`")) && negation.Match(near)
}

func inHeading(n ast.Node) bool {
	for n != nil && n.Kind() != ast.KindHeading {
		n = n.Parent()
	}
	return n != nil
}
