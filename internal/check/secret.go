package check

import (
	"cursus/internal/diag"
	"cursus/internal/parse/content"
)

var _ = register(Rule{
	ID: "secret", Severity: diag.Error,
	Doc:  "A page holds a real-looking access key, token or private key. Documented examples and placeholders pass.",
	Page: checkSecrets,
})

// checkSecrets reads the whole file: a key in a comment is not published, but it is in the repository.
func checkSecrets(pass *Pass, page *content.Page) {
	for _, s := range page.Secrets {
		pass.Report(page.Source, s.Span, "this looks like "+s.Kind+", and a real one",
			"revoke it, since the repository's history keeps it, then write a placeholder or a value with EXAMPLE in it")
	}
}
