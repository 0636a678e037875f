package check

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/markdown"
	"cursus/internal/site"
)

// Scope says which findings a run reports.
type Scope struct {
	Paths       []string // files and folders from the site's root; none means all
	IncludeHeld bool
	External    bool // link-external has been checked
}

// Covers reports whether a file is, or lies below, one of the scope's paths.
func (s Scope) Covers(file string) bool {
	return len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, func(p string) bool { return p == "." || p == file || strings.HasPrefix(file, p+"/") })
}

// Shows reports whether the scope takes in a page, which it does for a held one only on request.
func (s Scope) Shows(p *site.Page) bool {
	return s.Covers(p.Source.Path) && (isDue(p) || s.IncludeHeld || slices.Contains(s.Paths, p.Source.Path))
}

// Report is what an editor is told.
type Report struct {
	Findings []diag.Finding // sorted
	Held     int            // how many more are in held pages
}

// Triage applies cursus-ignore, [lint.rules], holds and the scope to every stage's findings.
func Triage(findings []diag.Finding, cfg *config.Config, inventory *site.Inventory, scope Scope) Report {
	t := triage{pages: make(map[string]*site.Page, len(inventory.Pages)), used: map[*markdown.Ignore]bool{}}
	for _, p := range inventory.Pages {
		t.pages[p.Source.Path] = p
	}
	findings = t.unsilenced(findings)
	findings = append(findings, t.unusedIgnores(inventory, scope)...)
	var report Report
	for _, f := range diag.Sorted(findings) {
		p := t.pages[f.File]
		if severity, set := cfg.Lint.Rules[f.Rule]; set && !f.Locked && (severity == diag.Off || !f.AboutHeld) {
			f.Severity = severity
		}
		if f.Rule == diag.Leftover && f.Severity == diag.Error && !isDue(p) {
			f.Severity = diag.Warning // a hold notice is true while the page is held
		}
		switch inHeld := p != nil && !scope.Shows(p) || f.AboutHeld && !scope.IncludeHeld && (p == nil || isDue(p)); {
		case f.Severity == diag.Off, !slices.ContainsFunc(f.Places(), func(at diag.Place) bool { return scope.Covers(at.File) }):
		case inHeld && !f.Locked && !f.Mutual:
			report.Held++
		default:
			report.Findings = append(report.Findings, f)
		}
	}
	return report
}

type triage struct {
	pages map[string]*site.Page
	used  map[*markdown.Ignore]bool
}

// unsilenced returns the findings that no cursus-ignore covers, and notes which ones were of use.
func (t triage) unsilenced(findings []diag.Finding) (kept []diag.Finding) {
	type subject struct{ file, rule string }
	type mention struct{ line, finding int }
	mentions := map[subject][]mention{}
	for i, f := range findings {
		for _, place := range f.Places() {
			if s := (subject{place.File, f.Rule.ID}); !f.Locked && t.pages[s.file] != nil {
				mentions[s] = append(mentions[s], mention{place.Line, i})
			}
		}
	}
	for _, list := range mentions {
		slices.SortFunc(list, func(a, b mention) int { return a.line - b.line })
	}
	silenced := make([]bool, len(findings))
	for file, p := range t.pages {
		for i, ignore := range p.Doc.Ignores {
			list := mentions[subject{file, ignore.RuleID}]
			at, _ := slices.BinarySearchFunc(list, ignore.FirstLine, func(m mention, line int) int { return m.line - line })
			for ; at < len(list) && list[at].line <= ignore.LastLine; at++ {
				t.used[&p.Doc.Ignores[i]], silenced[list[at].finding] = true, true
			}
		}
	}
	for i, f := range findings {
		if !silenced[i] {
			kept = append(kept, f)
		}
	}
	return kept
}

func (t triage) unusedIgnores(inventory *site.Inventory, scope Scope) (findings []diag.Finding) {
	for _, p := range inventory.Pages {
		twinIsHeld := !isDue(p) || slices.ContainsFunc(inventory.Twins(p), func(twin *site.Page) bool { return !isDue(twin) })
		for i, ignore := range p.Doc.Ignores {
			switch rule := diag.Lookup(ignore.RuleID); {
			case t.used[&p.Doc.Ignores[i]] || p.Sealed:
			case rule == nil:
				findings = append(findings, diag.IgnoreUnused.At(p.Source, p.Source.RestOfLine(ignore.Offset), fmt.Sprintf("no rule has the id %q", ignore.RuleID),
					diag.DidYouMean(ignore.RuleID, diag.RuleIDs(), "write <!-- cursus-ignore rule-id -->; `cursus rules` lists the ids")))
			// These rules have not had their say in this run.
			case rule == diag.LinkExternal && !scope.External, twinIsHeld && (rule == diag.TranslationDrift || rule == diag.TranslationMissing):
			default:
				findings = append(findings, diag.IgnoreUnused.At(p.Source, p.Source.RestOfLine(ignore.Offset), fmt.Sprintf("%s finds nothing in the next block", rule.ID),
					"remove the comment, or move it right above the block that it is meant for"))
			}
		}
	}
	return findings
}

// Summary counts the report in a sentence.
func (r Report) Summary() string {
	errors, warnings := diag.Count(r.Findings)
	summary := diag.Plural(errors, "error") + ", " + diag.Plural(warnings, "warning")
	if r.Held > 0 {
		summary += fmt.Sprintf(" (and %s in held pages; --include-held shows them)", diag.Plural(r.Held, "finding"))
	}
	return summary + "."
}
