package terraform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"cursus/internal/parse/tf"
)

var (
	primitiveTypes   = []string{"any", "bool", "number", "string"}
	typeConstructors = []string{"list", "map", "object", "optional", "set", "tuple"}
	// reservedNames would clash with a module block's own arguments.
	reservedNames = []string{"count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"}
)

func (c *checker) variable(block *hclsyntax.Block) {
	if len(block.Labels) == 1 && slices.Contains(reservedNames, block.Labels[0]) {
		c.refuse(firstLabel(block), fmt.Sprintf("a variable cannot be named `%s`", block.Labels[0]),
			"`module` blocks keep that name for themselves: choose another")
	}
	nullable, fallback := block.Body.Attributes["nullable"], block.Body.Attributes["default"]
	if nullable != nil && fallback != nil && c.text(nullable.Expr.Range()) == "false" && c.text(fallback.Expr.Range()) == "null" {
		c.refuse(fallback.Expr.Range(), "the default cannot be null where `nullable` is false", "give it a value, or remove it")
	}
}

// constraint is a variable's type. That of one with none, or with a wrong one, is any.
func (d *declaration) constraint() cty.Type {
	if d == nil {
		return cty.DynamicPseudoType
	}
	if d.progress == notStarted {
		d.progress, d.typ = finished, cty.DynamicPseudoType
		if arg := d.block.Body.Attributes["type"]; arg != nil && !d.in.elided(arg.Range()) {
			if t, _, errs := typeexpr.TypeConstraintWithDefaults(arg.Expr); errs == nil {
				d.typ = t
			}
		}
	}
	return d.typ
}

// typeName judges the type of a variable or an output.
func (c *checker) typeName(expr hclsyntax.Expression, s scope) {
	written := c.text(expr.Range())
	if text, quoted := literal(expr); quoted && !c.standsIn(text) {
		bare := text
		if text == "list" || text == "map" {
			bare += "(string)"
		}
		if p := c.checkFeature("a type in quotes", expr.Range()); p != nil {
			if p.Hint = "write it with no quotes"; isType(bare) {
				p.replace(bare)
			}
		}
		return
	}
	if constructor, _, generic := strings.Cut(written, "<"); generic && slices.Contains(typeConstructors, constructor) {
		p := c.refuse(expr.Range(), "a type takes parentheses, not angle brackets", "write it as `list(string)`")
		if mended := strings.NewReplacer("<", "(", ">", ")").Replace(written); isType(mended) {
			p.replace(mended)
		}
		return
	}
	if written == "list" || written == "map" || c.elided(expr.Range()) {
		return
	}
	if strings.Contains(written, "optional(") {
		c.checkFeature("`optional` in a type", expr.Range())
	}
	if s.declaring.constraint() != cty.DynamicPseudoType { // it has been read, and is sound
		return
	}
	_, _, errs := typeexpr.TypeConstraintWithDefaults(expr)
	for _, err := range errs {
		c.wrongType(err, expr)
	}
}

// typeSynonyms are other languages' names.
var typeSynonyms = map[string]string{"boolean": "bool", "int": "number", "integer": "number", "float": "number", "str": "string"}

func (c *checker) wrongType(err *hcl.Diagnostic, whole hclsyntax.Expression) {
	at := whole.Range()
	if err.Subject != nil {
		at = *err.Subject
	}
	word := c.text(at)
	switch {
	case c.standsIn(word) && !strings.Contains(word, "{") || strings.Contains(err.Detail, tf.MaskedName):
	case isName(word) && !slices.Contains(typeConstructors, word) && !slices.Contains(primitiveTypes, word):
		near := c.slipFor(word, slices.Concat(primitiveTypes, typeConstructors))
		if synonym := typeSynonyms[word]; synonym != "" {
			near = suggestion{name: synonym, sure: true}
		}
		near.mend(c.refuse(at, fmt.Sprintf("`%s` is not a type", word), near.hint("use string, number, bool, any, list(…), set(…), map(…), object({…}) or tuple([…])")))
	default:
		c.refuse(at, "this is not a valid type", asHint(err.Detail))
	}
}

func isType(text string) bool {
	expr, errs := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if errs == nil {
		_, errs = typeexpr.TypeConstraint(expr)
	}
	return errs == nil
}

// asHint turns a sentence of HCL's into one of ours.
func asHint(detail string) string {
	if detail == "" {
		return ""
	}
	return strings.ToLower(detail[:1]) + strings.TrimSuffix(detail[1:], ".")
}

// condition judges what a validation, a precondition, a postcondition or an assert reads.
func (c *checker) condition(arg *hclsyntax.Attribute, o *owner, s scope) {
	references := hclsyntax.Variables(arg.Expr)
	if slices.ContainsFunc(references, func(r hcl.Traversal) bool { return c.standsIn(r.RootName()) }) || c.elided(arg.Range()) {
		return
	}
	if o.name != "validation" || s.declaring == nil {
		if len(references) == 0 && o.name != "action_trigger" {
			c.refuse(arg.Expr.Range(), "this condition reads nothing, so it always gives the same answer", "make it test a value of the configuration")
		}
		return
	}
	isOwn := func(r hcl.Traversal) bool {
		return r.RootName() == "var" && len(r) > 1 && stepName(r[1]) == s.declaring.name
	}
	switch other := slices.IndexFunc(references, func(r hcl.Traversal) bool { return !isOwn(r) }); {
	case !slices.ContainsFunc(references, isOwn) && !c.standsIn(s.declaring.name):
		c.refuse(arg.Expr.Range(), fmt.Sprintf("this condition does not read `%s`", s.declaring.address), "a validation must test its own variable")
	case other >= 0:
		c.checkFeature("a validation that reads more than its variable", references[other].SourceRange())
	}
}
