package terraform

import (
	"fmt"
	"strings"

	"cursus/internal/parse/tf"
	"cursus/internal/source"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Constraint is a snippet's required_version.
type Constraint struct {
	Text string
	Span source.Span // of the value, in the code
}

// maxPatch is above any patch release that a lesson might name.
const maxPatch = 20

// Allows reports whether version meets c. "1.15" stands for any of its patch releases, and a
// pre-release for its release, as in Terraform. known is false if either does not parse.
func (c Constraint) Allows(version string) (allowed, known bool) {
	constraints, err := goversion.NewConstraint(c.Text)
	if err != nil {
		return false, false
	}
	version = strings.TrimSuffix(strings.TrimSpace(version), ".x")
	v, err := goversion.NewVersion(version)
	if err != nil || !strings.Contains(version, ".") {
		return false, false
	}
	allowed = constraints.Check(v.Core())
	for patch := 1; !allowed && strings.Count(version, ".") == 1 && patch <= maxPatch; patch++ {
		v, err := goversion.NewVersion(fmt.Sprintf("%s.%d", version, patch))
		allowed = err == nil && constraints.Check(v)
	}
	return allowed, true
}

// RequiredVersions lists the required_version settings that are plain strings.
func RequiredVersions(tree *tf.Tree) []Constraint {
	var found []Constraint
	for _, body := range tree.Bodies {
		for _, block := range body.Blocks {
			arg := block.Body.Attributes["required_version"]
			if block.Type != "terraform" || arg == nil || tree.Dialect != tf.Configuration {
				continue
			}
			if template, ok := arg.Expr.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
				if value, errs := template.Value(nil); !errs.HasErrors() {
					found = append(found, Constraint{value.AsString(), source.Span{Start: template.SrcRange.Start.Byte, End: template.SrcRange.End.Byte}})
				}
			}
		}
	}
	return found
}
