package check

import (
	"fmt"
	"strings"
	"testing"

	"cursus/internal/diag"
)

// The secrets are made up, and joined here so that no scanner takes this file for a leak.
func TestSecrets(t *testing.T) {
	const random = "Q7R2ZK4M9WPL3XTB"
	long := strings.Repeat(random, 6)
	for text, isSecret := range map[string]bool{
		"AKIA" + random:                                 true,
		"<!-- ghp_" + long[:36] + " -->":                true,
		`secret_key = "` + long[:40] + `"`:              true,
		"x.atlasv1." + long:                             true,
		"PRIVATE KEY-----\n" + long[:64] + "\n-----END": true,
		"q8Z8Q" + "~t3Lm" + random + "w.Hd_p9Xc-rTy":    true,
		"AKIA" + "IOSFODNN7EXAMPLE":                     false,
		"AKIA" + strings.Repeat("X", 16):                false,
		"ghp_" + strings.Repeat("ab", 18):               false,
		`secret_key = var.secret_key`:                   false,
		"PRIVATE KEY-----\n...\n-----END":               false,
	} {
		if got := summary(checkPage(text)); got != map[bool]string{true: "secret:1"}[isSecret] {
			t.Errorf("%q: got %q", text, got)
		}
	}
	findings := checkPage("+++\nlevel = \"AKIA" + random + "\"\n+++\n")
	later := diag.Table.At(findings[0].Source, findings[0].Span, "nothing at AKIA"+random, "")
	if printed := fmt.Sprint(findings, later); len(findings) != 2 || strings.Contains(printed, random) {
		t.Errorf("want two findings that hide the key, got %s", printed)
	}
}
