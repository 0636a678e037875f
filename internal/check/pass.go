package check

import (
	"io"
	"io/fs"
	"time"

	"cursus/internal/check/schema"
	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/include"
	"cursus/internal/site"
	"cursus/internal/source"
)

// Model is what the rules look at. A Page check gets only its Config and Schemas.
type Model struct {
	Config    *config.Config
	Schemas   *schema.Catalog
	Site      *site.Site
	Inventory *site.Inventory
	Code      *include.Library // the files that pages show or offer as code
	Sources   fs.FS            // the site's folder
	Today     time.Time
}

// Pass is one run of the rules, over a page or over the site.
type Pass struct {
	Model
	rule      diag.RuleID // that is running
	findings  []diag.Finding
	files     *fileCache
	modules   *moduleCache
	suggested int // how many candidates have been weighed for hints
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

// fileCache has what the rules found in the files that are no pages, in this run and in the last.
type fileCache struct {
	last, next map[fileVersion][]diag.Finding
}

type fileVersion struct {
	rule     diag.RuleID
	name     string
	size     int64
	modified time.Time
}

// File runs a Site rule's check on a file of the site, unless it has the size and the time that it had
// at the last run. A file that cannot be read is for the stage that needs it to report.
func (pass *Pass) File(name string, check func(pass *Pass, name string, r io.Reader)) {
	info, err := fs.Stat(pass.Sources, name)
	if err != nil {
		return
	}
	version := fileVersion{pass.rule, name, info.Size(), info.ModTime()}
	findings, known := pass.files.last[version]
	if !known || info.ModTime().IsZero() {
		file, err := pass.Sources.Open(name)
		if err != nil {
			return
		}
		defer file.Close()
		inner := &Pass{Model: pass.Model, rule: pass.rule}
		check(inner, name, file)
		findings = inner.findings
	}
	pass.files.next[version], pass.findings = findings, append(pass.findings, findings...)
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
