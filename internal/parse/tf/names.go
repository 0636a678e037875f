package tf

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Declares maps each address that the snippet declares, as an expression would spell it
// (var.region, data.aws_ami.debian), to its place.
func (s *Snippet) Declares() map[string]hcl.Range {
	roots := map[string]string{"resource": "", "variable": "var.", "data": "data.", "ephemeral": "ephemeral.", "module": "module."}
	declared := map[string]hcl.Range{}
	for _, body := range s.Tree().Bodies {
		for _, block := range body.Blocks {
			if root, ok := roots[block.Type]; ok && len(block.Labels) == blockLabels[block.Type] {
				declared[root+strings.Join(block.Labels, ".")] = block.DefRange()
			}
			for name, arg := range block.Body.Attributes {
				if block.Type == "locals" {
					declared["local."+name] = arg.NameRange
				}
			}
		}
	}
	return declared
}

// Reads lists the references in the snippet's expressions.
func (s *Snippet) Reads() (references []hcl.Traversal) {
	for _, expr := range s.Tree().AllExpressions() {
		references = append(references, hclsyntax.Variables(expr)...)
	}
	return references
}

// AllExpressions lists the value of every argument, however deep, then the bare expressions.
func (t *Tree) AllExpressions() (all []hclsyntax.Expression) {
	var visit func(body *hclsyntax.Body)
	visit = func(body *hclsyntax.Body) {
		for _, arg := range Arguments(body) {
			all = append(all, arg.Expr)
		}
		for _, block := range body.Blocks {
			visit(block.Body)
		}
	}
	for _, body := range t.Bodies {
		visit(body)
	}
	return append(all, t.Expressions...)
}

// Arguments returns a body's arguments in source order, so that findings are stable.
func Arguments(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.NameRange.Start.Byte - b.NameRange.Start.Byte
	})
}
