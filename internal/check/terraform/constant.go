package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"cursus/internal/check/schema"
	"cursus/internal/engine"
)

// constant judges an argument that the engines read before they evaluate anything.
func (c *checker) constant(arg *hclsyntax.Attribute, a *schema.Attribute, o *owner, s scope) {
	if _, isQuotient := arg.Expr.(*hclsyntax.BinaryOpExpr); isQuotient && arg.Name == "source" {
		c.plainString(arg.Expr, "a module's `source`")
		return
	}
	at, what := c.firstVariable(arg.Expr)
	if what != "" {
		if t, lacks := c.lacking(a.Variables, Language().Tested); a.Variables != nil && !lacks {
			c.assign(c.eval(arg.Expr, s), a.Type, arg, o)
		} else if p := c.refuse(at, fmt.Sprintf("`%s` must be a constant, and cannot use %s", arg.Name, what), constantHint(arg, o)); a.Variables != nil {
			p.Hint += "; " + whoAllows(a.Variables)
			if _, later := a.Variables[t.Name]; later && len(c.engines()) > 0 {
				p.Rule = VersionRule
			}
		}
		return
	}
	v := c.eval(arg.Expr, s)
	want := a.Type
	if o.name == "variable" && arg.Name == "default" {
		want = s.declaring.constraint()
	}
	c.assign(v, want, arg, o)
	if v.IsNull() && a.Type == cty.Bool && a.Variables == nil {
		c.refuse(arg.Expr.Range(), fmt.Sprintf("`%s` cannot be null", arg.Name), "write true or false")
	}
	if text, ok := literal(arg.Expr); ok && a.Form == schema.VersionPattern && c.checkConstraint(text, arg.Expr) && arg.Name == "required_version" {
		c.requiredVersion(text, arg.Expr.Range())
	}
}

// firstVariable finds the first reference or call in an expression, placeholders aside.
func (c *checker) firstVariable(expr hclsyntax.Expression) (at hcl.Range, what string) {
	if _, ok := literal(expr); ok {
		return at, ""
	}
	for _, reference := range hclsyntax.Variables(expr) {
		if !c.standsIn(reference.RootName()) {
			return reference.SourceRange(), "`" + c.text(reference.SourceRange()) + "`"
		}
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && what == "" && !c.standsIn(call.Name) {
			at, what = call.NameRange, "the function `"+call.Name+"`"
		}
		return nil
	})
	return at, what
}

func constantHint(arg *hclsyntax.Attribute, o *owner) string {
	switch word := hcl.ExprAsKeyword(arg.Expr); {
	case word != "":
		return fmt.Sprintf("a string needs quotes: %q", word)
	case o.name == "variable" && arg.Name == "default":
		return "write the value out, or compute it in `locals`"
	}
	return "write the value out"
}

func whoAllows(releases schema.Releases) string {
	var engines []string
	for _, e := range engine.All {
		if era, ok := releases[e.Name]; ok {
			engines = append(engines, e.Title+" "+era.Since.String())
		}
	}
	return "a variable here takes " + strings.Join(engines, " or ") + ", named in the lesson's versions"
}
