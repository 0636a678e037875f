// Package pipeline ties the stages together. Every command runs it, and differs only at its end.
package pipeline

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"cursus/internal/check"
	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/emit/host"
	"cursus/internal/emit/render"
	"cursus/internal/emit/theme"
	"cursus/internal/parse/content"
	"cursus/internal/progress"
	"cursus/internal/seo"
	"cursus/internal/site"
)

// Pipeline remembers parsed pages and the theme between runs. Its zero value is ready.
// Runs must not overlap; their Results are immutable, and safe for concurrent use.
type Pipeline struct {
	loader content.Loader
	theme  *theme.Theme
}

// Options are the choices of one run.
type Options struct {
	Today       time.Time // zero for the clock's day in the site's zone
	IncludeHeld bool
	Progress    *progress.Bar          // may be nil
	Unchanged   func(file string) bool // may be nil; see content.Loader
}

// Result is a site, checked and ready to render.
type Result struct {
	Site      *site.Site
	Inventory *site.Inventory
	Files     *render.Files
	Today     time.Time
	// ThemeErr is a mistake in templates/. Files does without the file at fault, which suits only a preview.
	ThemeErr error

	findings []diag.Finding
}

// LoadConfig reads the config of the site at the root of sources.
func LoadConfig(sources fs.FS) (*config.Config, error) {
	raw, err := fs.ReadFile(sources, config.FileName)
	if err != nil {
		return nil, fmt.Errorf("this is not a site; name one with --site, or start one with `cursus init DIR`: %w", err)
	}
	return config.Parse(raw)
}

// Run reads and checks the site at the root of sources. Mistakes in the content are findings, not errors.
func (p *Pipeline) Run(sources fs.FS, cfg *config.Config, o Options) (*Result, error) {
	r := &Result{Today: o.Today}
	if r.Today.IsZero() {
		r.Today = cfg.Today(time.Now())
	}
	loaded, themeErr := theme.Load(sources, p.theme)
	if loaded == nil {
		return nil, themeErr
	}
	p.theme, r.ThemeErr = loaded, themeErr
	p.loader.Unchanged = o.Unchanged
	c, err := p.loader.Load(sources, cfg, o.Progress)
	if err != nil {
		return nil, err
	}
	r.Site, r.Inventory = site.Build(cfg, c, site.Options{Today: r.Today, IncludeHeld: o.IncludeHeld})
	checks, err := check.Check(r.Site, r.Inventory, sources, r.Today)
	if err != nil {
		return nil, err
	}
	r.findings = slices.Concat(c.Findings, r.Inventory.Findings, checks)
	for _, page := range c.Pages {
		r.findings = append(r.findings, page.Findings...)
	}
	r.Files = render.New(r.Site, p.theme, sources)
	return r, nil
}

// Report returns the findings in scope, with any that later steps have made.
func (r *Result) Report(scope check.Scope, later ...diag.Finding) check.Report {
	return check.Triage(slices.Concat(r.findings, later), r.Site.Config, r.Inventory, scope)
}

// Render makes every file and hands it to put, concurrently. It returns what the host would refuse.
func (r *Result) Render(put func(path string, data []byte) error, bar *progress.Bar) ([]diag.Finding, error) {
	if r.ThemeErr != nil {
		return nil, r.ThemeErr
	}
	usage := host.Usage{Redirects: len(seo.Redirects(r.Site)), SitemapURLs: seo.SitemapSize(r.Site)}
	var mu sync.Mutex
	err := r.Files.Each(func(path string, data []byte) error {
		size := int64(len(data))
		mu.Lock()
		usage.Files, usage.Bytes = usage.Files+1, usage.Bytes+size
		if size > usage.LargestBytes || size == usage.LargestBytes && path < usage.LargestPath {
			usage.LargestBytes, usage.LargestPath = size, path
		}
		mu.Unlock()
		return put(path, data)
	}, bar)
	return host.Limits(r.Site.Config, usage), err
}

// Discard is the put of a run that writes nothing.
func Discard(string, []byte) error { return nil }
