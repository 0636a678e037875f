// Package terraform knows what the engines accept. Every check keeps quiet when in doubt.
package terraform

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/parse/tf"
	"cursus/internal/source"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type checker struct {
	elisions []int
	problems []tf.Problem
	misspelt map[string]bool // the functions already reported
}

// Check returns what parses, but Terraform and OpenTofu would both refuse.
func Check(tree *tf.Tree) []tf.Problem {
	if tree.Dialect != tf.Configuration {
		return nil
	}
	c := &checker{elisions: tree.Elisions, misspelt: map[string]bool{}}
	for _, body := range tree.Bodies {
		for _, block := range body.Blocks {
			c.topBlock(block)
		}
	}
	for _, expr := range tree.AllExpressions() {
		c.calls(expr)
	}
	return c.problems
}

func (c *checker) report(at hcl.Range, message, hint string) {
	c.problems = append(c.problems, tf.Problem{Span: source.Span{Start: at.Start.Byte, End: at.End.Byte}, Message: message, Hint: hint})
}

// elided reports whether the author left something out between two offsets.
func (c *checker) elided(start, end int) bool {
	i, _ := slices.BinarySearch(c.elisions, start)
	return i < len(c.elisions) && c.elisions[i] < end
}

func (c *checker) topBlock(block *hclsyntax.Block) {
	s := topLevel.blocks[block.Type]
	switch {
	case fragments[block.Type] != nil:
		c.block(block, fragments[block.Type])
	case s == nil:
		near, ok := topLevel.nearBlock(block)
		if !ok {
			near, ok = resource.nearBlock(block)
		}
		if ok {
			c.report(block.TypeRange, fmt.Sprintf("Terraform has no `%s` block", block.Type), didYouMean(near))
		}
	case !isNamesake(block, s):
		c.block(block, s)
		c.references(block, s)
	}
}

// isNamesake reports whether a block that lacks all its labels is rather a fragment of a
// resource, whose provider has its own `action`, `data` or `output` block.
func isNamesake(block *hclsyntax.Block, s *schema) bool {
	if len(block.Labels) > 0 || s.labels == 0 {
		return false
	}
	for name := range block.Body.Attributes {
		if !s.open && !slices.Contains(s.args, name) {
			return true
		}
	}
	return block.Type == "action" || block.Type == "data"
}

func (c *checker) block(block *hclsyntax.Block, s *schema) {
	c.labels(block, s)
	for _, arg := range tf.Arguments(block.Body) {
		c.argument(block, s, arg)
	}
	for _, inner := range block.Body.Blocks {
		c.innerBlock(block, s, inner)
	}
	count, forEach := block.Body.Attributes["count"], block.Body.Attributes["for_each"]
	if s.repeats && count != nil && forEach != nil {
		later := forEach
		if count.NameRange.Start.Byte > forEach.NameRange.Start.Byte {
			later = count
		}
		c.report(later.NameRange, "a block cannot have both `count` and `for_each`",
			"keep one; to make `for_each` conditional, give it an empty collection")
	}
}

func (c *checker) labels(block *hclsyntax.Block, s *schema) {
	start, end := block.TypeRange.End.Byte, block.OpenBraceRange.Start.Byte
	if len(block.Labels) == s.labels || c.elided(start, end) {
		return
	}
	takes := [...]string{"no label", "one label", "two labels"}[s.labels]
	c.report(block.TypeRange, fmt.Sprintf("`%s` takes %s, and this block has %d", block.Type, takes, len(block.Labels)),
		fmt.Sprintf("write `%s%s {`", block.Type, s.header))
}

func (c *checker) argument(block *hclsyntax.Block, s *schema, arg *hclsyntax.Attribute) {
	if slices.Contains(s.args, arg.Name) || strings.Contains(arg.Name, tf.MaskedName) {
		return
	}
	if inner := s.blocks[arg.Name]; inner != nil && (!s.open || inner == lifecycle && s == resource || s == settings) {
		c.report(arg.NameRange, fmt.Sprintf("`%s` is a block, not an argument", arg.Name),
			fmt.Sprintf("write `%s%s {`, with no `=`", arg.Name, inner.header))
		return
	}
	if near, ok := tf.Misspelling(arg.Name, s.args); ok || !s.open {
		c.report(arg.NameRange, fmt.Sprintf("`%s` has no argument `%s`", block.Type, arg.Name), s.hint(near))
	}
}

func (c *checker) innerBlock(block *hclsyntax.Block, s *schema, inner *hclsyntax.Block) {
	switch {
	case s.blocks[inner.Type] != nil:
		c.block(inner, s.blocks[inner.Type])
	case strings.Contains(inner.Type, tf.MaskedName):
	case slices.Contains(s.args, inner.Type):
		c.report(inner.TypeRange, fmt.Sprintf("`%s` is an argument, not a block", inner.Type),
			fmt.Sprintf("write `%s = …`", inner.Type))
	default:
		if near, ok := s.nearBlock(inner); ok || !s.open {
			c.report(inner.TypeRange, fmt.Sprintf("`%s` has no `%s` block", block.Type, inner.Type), s.hint(near))
		}
	}
}

// hint names the near miss if there is one, and else all that the block takes.
func (s *schema) hint(near string) string {
	if near != "" {
		return didYouMean(near)
	}
	return "remove it, or use one of " + strings.Join(s.names(), ", ")
}

func didYouMean(word string) string { return fmt.Sprintf("did you mean %q?", word) }

// calls reports each misspelt function once.
func (c *checker) calls(expr hclsyntax.Expression) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		call, ok := node.(*hclsyntax.FunctionCallExpr)
		if !ok || c.misspelt[call.Name] {
			return nil
		}
		if near, ok := nearFunction(strings.TrimPrefix(call.Name, "core::")); ok {
			c.misspelt[call.Name] = true
			c.report(call.NameRange, fmt.Sprintf("Terraform has no function `%s`", call.Name), didYouMean(near))
		}
		return nil
	})
}
