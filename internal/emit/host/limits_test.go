package host

import (
	"strings"
	"testing"

	"cursus/internal/config"
	"cursus/internal/diag"
)

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		host       string
		fits, over Usage
		want       string
	}{
		{"any", Usage{SitemapURLs: 50_000, Files: 1e6, Redirects: 1e6, Bytes: 1e12}, Usage{SitemapURLs: 50_001}, "50001 URLs"},
		{github, Usage{Bytes: 1 << 30, Redirects: 1e6}, Usage{Bytes: 1<<30 + 1}, "1025 MiB"},
		{netlify, Usage{Redirects: 9_999, Files: 30_000}, Usage{Redirects: 10_000}, "10000 redirects"},
		{cloudflare, Usage{Files: 20_000}, Usage{Files: 20_001}, "20001 files"},
		{cloudflare, Usage{Redirects: 2_000}, Usage{Redirects: 2_001}, "2001 redirects"},
		{cloudflare, Usage{LargestBytes: 25 << 20}, Usage{LargestBytes: 25<<20 + 1, LargestPath: "a.mp4"}, "a.mp4 weighs 26 MiB"},
	} {
		cfg := site(c.host, "/")
		if got := Limits(cfg, c.fits); len(got) > 0 {
			t.Errorf("%s with %+v: got %v, want nothing", c.host, c.fits, got)
		}
		got := Limits(cfg, c.over)
		if len(got) != 1 || got[0].Rule != diag.HostLimit || got[0].File != config.FileName || !strings.Contains(got[0].Message, c.want) {
			t.Errorf("%s with %+v: got %v, want %q", c.host, c.over, got, c.want)
		}
	}
}

func TestPolicyTooLongForCloudflare(t *testing.T) {
	cfg := site(cloudflare, "/")
	cfg.CSP = map[string][]string{"img-src": {strings.Repeat("a", 2000)}}
	if got := Limits(cfg, Usage{}); len(got) != 1 || !strings.Contains(got[0].Hint, "[csp]") {
		t.Errorf("got %v, want one finding about [csp]", got)
	}
}
