package terraform

import (
	"fmt"
	"slices"

	"cursus/internal/parse/tf"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// scope is which of Terraform's contextual names mean something at a place.
type scope struct {
	each, count, self bool
	iterators         []string // of the dynamic blocks around, outermost first
}

// references reports `each`, `count.index` and `self` where they mean nothing, once for each
// in a top-level block. Fragments never get here, as what surrounds them is unknown.
func (c *checker) references(block *hclsyntax.Block, s *schema) {
	if block.Type == "removed" || block.Type == "terraform" {
		return
	}
	var in scope
	if s.repeats {
		for name := range block.Body.Attributes {
			near, _ := tf.Misspelling(name, metaArgs) // reported already, if it is a slip
			in.each = in.each || near == "for_each"
			in.count = in.count || name == "count"
		}
		// Either may be in the part that was left out, unless the other is shown.
		if !in.each && !in.count && c.elided(block.OpenBraceRange.Start.Byte, block.CloseBraceRange.End.Byte) {
			in.each, in.count = true, true
		}
	}
	c.bodyReferences(block.Body, in, map[string]bool{})
}

func (c *checker) bodyReferences(body *hclsyntax.Body, in scope, reported map[string]bool) {
	for _, arg := range tf.Arguments(body) {
		if arg.Name == "ignore_changes" { // it lists attributes, which may have any name
			continue
		}
		for _, ref := range hclsyntax.Variables(arg.Expr) {
			if w, wrong := in.judge(ref); wrong && !reported[ref.RootName()] {
				reported[ref.RootName()] = true
				c.report(ref.SourceRange(), w.message, w.hint)
			}
		}
	}
	for _, block := range body.Blocks {
		c.bodyReferences(block.Body, in.enter(block), reported)
	}
}

func (in scope) enter(block *hclsyntax.Block) scope {
	if block.Type == "dynamic" && len(block.Labels) > 0 {
		iterator := block.Labels[0]
		if arg := block.Body.Attributes["iterator"]; arg != nil {
			iterator = hcl.ExprAsKeyword(arg.Expr)
		}
		in.iterators = append(slices.Clip(in.iterators), iterator)
	}
	// A misspelt name counts, since it is a finding of its own.
	if _, ok := tf.Misspelling(block.Type, blocksWithSelf); ok {
		in.self = true
	}
	return in
}

var blocksWithSelf = []string{"provisioner", "connection", "postcondition", "action_trigger"}

// judge says what is wrong with a reference, if anything.
func (in scope) judge(ref hcl.Traversal) (w wording, wrong bool) {
	root := ref.RootName()
	if len(ref) < 2 || slices.Contains(in.iterators, root) {
		return w, false
	}
	attr, _ := ref[1].(hcl.TraverseAttr)
	switch {
	case root == "each" && !in.each:
		w = wording{"`each` is used in a block that has no `for_each`", "add `for_each` to the resource or module, or use a `for` expression"}
		if len(in.iterators) > 0 {
			w = wording{"`each` does not come from a `dynamic` block's `for_each`",
				fmt.Sprintf("write `%s.value` or `%[1]s.key`", in.iterators[len(in.iterators)-1])}
		} else if in.count {
			w.hint = "with `count`, use `count.index`"
		}
	case root == "count" && !in.count:
		w = wording{"`count.index` is used in a block that has no `count`", "add `count` to the resource or module, or use a `for` expression"}
		if in.each {
			w.hint = "with `for_each`, use `each.key` or `each.value`"
		}
	case root == "self" && !in.self:
		w = wording{"`self` exists only in `provisioner`, `connection` and `postcondition` blocks",
			"refer to the variable or local that sets the value, or move this to a `postcondition`"}
	case root == "each" && isOtherName(attr.Name, "key", "value"):
		w = wording{fmt.Sprintf("`each` has no attribute `%s`", attr.Name),
			fmt.Sprintf("use `each.key`, `each.value` or `each.value.%s`", attr.Name)}
	case root == "count" && isOtherName(attr.Name, "index"):
		w = wording{fmt.Sprintf("`count` has no attribute `%s`", attr.Name), "use `count.index`"}
	}
	return w, w != wording{}
}

func isOtherName(name string, known ...string) bool {
	return name != "" && name[0] != tf.MaskedName[0] && !slices.Contains(known, name)
}

type wording struct{ message, hint string }
