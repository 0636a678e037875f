package host

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/config"
)

// Redirect leads from a former address to a page. Both are site paths, not escaped.
type Redirect struct{ From, To string }

// RedirectScript is the inline script of an alias page, wherever it stands there. It goes to the
// page's only link, keeping the reader's query and fragment. Policy allows it by its hash.
const RedirectScript = `addEventListener("DOMContentLoaded",()=>{const to=new URL(document.querySelector("a").href);` +
	`to.search=location.search||to.search;to.hash=location.hash||to.hash;location.replace(to)})`

// redirectsFile puts the site's own rules last. The first match wins, so a wildcard above would hide
// aliases; and Cloudflare counts every rule after a wildcard as dynamic, of which it takes only 100.
func redirectsFile(cfg *config.Config, redirects []Redirect, own string) []byte {
	status := "301"
	if cfg.Host == config.Netlify {
		status = "301!" // or the alias page, being a file, would win; Cloudflare drops such a rule
	}
	var lines []string
	for _, r := range redirects {
		from, to := literal(cfg.Base, r.From), literal(cfg.Base, r.To)
		// Netlify takes these for one path, and would loop. Both hosts add the slash themselves.
		if strings.TrimSuffix(from, "/") != strings.TrimSuffix(to, "/") {
			lines = append(lines, fmt.Sprintf("%s %s %s\n", from, to, status))
		}
	}
	slices.Sort(lines)
	if own != "" {
		lines = append(lines, strings.TrimSuffix(own, "\n")+"\n")
	}
	return []byte(strings.Join(lines, ""))
}
