package check

import (
	"io/fs"
	"sync"
	"time"

	"cursus/internal/check/schema"
	"cursus/internal/check/terraform"
	"cursus/internal/check/translation"
	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/include"
	"cursus/internal/site"
	"cursus/internal/source"
)

// Model is what the rules look at. A Page check gets only its Config and Schemas.
type Model struct {
	Config       *config.Config
	Schemas      *schema.Catalog
	Site         *site.Site
	Inventory    *site.Inventory
	Code         *include.Library // the files that pages show or offer as code
	Translations *translation.Ledger
	Sources      fs.FS // the site's folder
	Today        time.Time
}

// Pass is one run of the rules, over a page or over the site.
type Pass struct {
	Model
	rule      diag.RuleID // that is running
	findings  []diag.Finding
	cache     *findingCache
	modules   *moduleCache
	prose     joinedProse
	sound     *sync.Map          // see judgeFragments
	choices   []terraform.Choice // for the page that is being checked
	suggested int                // how many candidates have been weighed for hints
}

// Finding makes a finding of the running rule, to be completed and given to Add.
func (pass *Pass) Finding(file *source.File, span source.Span, message, hint string) diag.Finding {
	return pass.rule.At(file, span, message, hint)
}

// Add reports a finding.
func (pass *Pass) Add(f diag.Finding) { pass.findings = append(pass.findings, f) }

// Report reports a finding of the running rule.
func (pass *Pass) Report(file *source.File, span source.Span, message, hint string) {
	pass.Add(pass.Finding(file, span, message, hint))
}

// PlacedPages lists the pages, held or not, that could be read and have a place in the site.
func (pass *Pass) PlacedPages() (pages []*site.Page) {
	for _, p := range pass.Inventory.Pages {
		if !p.Sealed && !p.Unplaced() {
			pages = append(pages, p)
		}
	}
	return pages
}

// suggest is diag.DidYouMean on a budget, so that thousands of broken links stay cheap.
func (pass *Pass) suggest(word string, candidates func() []string, otherwise string) string {
	if pass.suggested > 300_000 {
		return otherwise
	}
	list := candidates()
	pass.suggested += len(list)
	return diag.DidYouMean(word, list, otherwise)
}
