package tf

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Arguments returns a body's arguments in source order, so that findings are stable.
func Arguments(body *hclsyntax.Body) []*hclsyntax.Attribute {
	args := make([]*hclsyntax.Attribute, 0, len(body.Attributes))
	for _, arg := range body.Attributes {
		args = append(args, arg)
	}
	slices.SortFunc(args, func(a, b *hclsyntax.Attribute) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	return args
}
