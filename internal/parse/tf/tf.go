// Package tf holds all that Cursus knows of HCL and Terraform.
//
// A lesson's snippet is seldom a whole file, and a false alarm costs an editor more than a
// miss. So the parse is tolerant, and every check keeps quiet when in doubt.
package tf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"cursus/internal/diag"
)

// Options says how to read a fence.
type Options struct {
	Label, Title  string // hint at the dialect: tfvars, x.pkr.hcl, terragrunt.hcl, x.tftest.hcl
	Plain         bool   // a lab file, which must parse as it stands
	HighlightOnly bool   // no problems, format or versions; the shape is still taken
}

// Snippet is what outlives the analysis of a fence. It holds no tokens and no tree.
type Snippet struct {
	Problems []Problem // in source order
	// Formatted is what `terraform fmt` writes. It is empty if that changes nothing, or if the
	// snippet is not a configuration as it stands. It has fewer lines only where fmt unwraps
	// a "${…}" that spans several.
	Formatted        string
	RequiredVersions []Constraint
	Shape            uint64 // equal for twins that differ only in comments, layout and translated strings
}

// Problem is a mistake in a snippet.
type Problem struct {
	Rule          *diag.Rule
	Offset        int // bytes into the code
	Message, Hint string
}

// Analyze highlights and checks a fence. The values of the tokens add up to exactly code,
// valid or not, and the Snippet is never nil. It is safe for concurrent use.
func Analyze(code string, o Options) ([]chroma.Token, *Snippet) {
	t := lex(withFinalNewline(code), 0)
	s := &Snippet{Shape: shape(t)}
	if o.HighlightOnly {
		return highlight(code, t.tokens), s
	}

	p := parse(t, o.Plain)
	d := dialectOf(o, p.bodies)
	s.Problems = p.problems
	if d == configuration {
		s.Problems = append(s.Problems, check(p)...)
		s.RequiredVersions = requiredVersions(p.bodies)
	}
	for i := range s.Problems {
		s.Problems[i].Offset = min(s.Problems[i].Offset, max(len(code)-1, 0))
	}
	slices.SortStableFunc(s.Problems, func(a, b Problem) int { return cmp.Compare(a.Offset, b.Offset) })

	if p.exact {
		s.Formatted = reformat(t, p.bodies[0], d)
		if t.src != code {
			s.Formatted = strings.TrimSuffix(s.Formatted, "\n")
		}
	}
	return highlight(code, t.tokens), s
}

// withFinalNewline ends the last line, without which hclsyntax does not close a heredoc.
func withFinalNewline(code string) string {
	if strings.HasSuffix(code, "\n") {
		return code
	}
	return code + "\n"
}
