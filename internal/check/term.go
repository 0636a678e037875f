package check

import (
	"fmt"
	"regexp"
	"strings"

	"cursus/internal/check/terraform"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

var _ = register(Rule{
	ID: "hcl-term", Severity: diag.Warning,
	Doc:  "Inline code is a near miss of a Terraform word. `--fix` mends it, except in a heading, whose anchor would change. A quiz's wrong options, and a sentence that sets it against the right spelling, pass.",
	Page: checkTerms,
})

func checkTerms(pass *Pass, page *content.Page) {
	for _, code := range page.Doc.InlineCode {
		right, ok := terraform.NearTerm(code.Text)
		if !ok || code.InWrongOption || contrasts(page.Source.Text, code.Span.Start, right) {
			continue
		}
		finding := pass.Finding(page.Source, code.Span, fmt.Sprintf("Terraform has no `%s`", code.Text), fmt.Sprintf("did you mean `%s`?", right))
		if code.Span.In(page.Source) == code.Text && !code.InHeading { // which would change its anchor
			finding.Hint += " `lint --fix` writes it"
			finding = finding.WithFix("Write "+right, source.Narrowed(page.Source, code.Span.Replace(right)))
		}
		pass.Add(finding)
	}
}

var negation = regexp.MustCompile(`(?i)\b(?:pas|non|jamais|plutôt|lieu|not|never|instead|rather|n['’]t)\b`)

// contrasts reports whether the text near offset says to write right, and not the misspelling.
func contrasts(text string, offset int, right string) bool {
	const reach = 100
	start := max(offset-reach, 0)
	start += strings.LastIndex(text[start:offset], "\n\n") + 1
	near, _, _ := strings.Cut(text[start:min(offset+reach, len(text))], "\n\n")
	return strings.Contains(near, "`"+right+"`") && negation.MatchString(near)
}
