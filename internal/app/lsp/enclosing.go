package lsp

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// level is a bracket of some HCL that is still open where the code ends, or the code as a whole.
type level struct {
	opener hclsyntax.TokenType
	words  []string        // of its last line so far; a quoted string is one
	set    map[string]bool // the arguments that it has so far
}

// openLevels reads code that breaks off at the cursor, which only the lexer can. The outermost level comes
// first, and the words of each are the header of the next: resource, aws_instance, web; or tags, =.
func openLevels(code string) []level {
	tokens, _ := hclsyntax.LexConfig([]byte(code), "", hcl.InitialPos)
	levels := []level{{opener: hclsyntax.TokenOBrace, set: map[string]bool{}}}
	for _, token := range tokens {
		inner := &levels[len(levels)-1]
		switch token.Type {
		case hclsyntax.TokenEOF:
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc,
			hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			levels = append(levels, level{opener: token.Type, set: map[string]bool{}})
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc,
			hclsyntax.TokenTemplateSeqEnd:
			if len(levels) > 1 {
				outer := &levels[len(levels)-2]
				outer.words, levels = append(outer.words, inner.text()), levels[:len(levels)-1]
			}
		case hclsyntax.TokenEqual:
			inner.set[inner.text()], inner.words = true, append(inner.words, "=")
		default:
			inner.words = append(inner.words, string(token.Bytes))
			if bytes.HasSuffix(token.Bytes, []byte("\n")) { // a comment takes its line's end
				inner.words = nil
			}
		}
	}
	return levels
}

// text returns the level's only word, or "".
func (l level) text() string {
	if len(l.words) != 1 {
		return ""
	}
	return l.words[0]
}
