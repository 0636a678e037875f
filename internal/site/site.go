// Package site decides everything that spans files: URLs, holds, order, translations and links.
// It works on all pages, then hands on a Site from which no held page can be reached.
package site

import (
	"time"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/source"
)

// Site is what gets published.
type Site struct {
	Config    *config.Config
	Languages []*Language // those that have a page
	Files     []*File     // static/, and the files beside the pages that are used
}

// Language is the part of a Site in one language.
type Language struct {
	config.Language
	Home     *Page
	Pages    []*Page // hubs before what they hold, and lessons in their series' order
	Series   []*Series
	Glossary []Term
}

// SearchPath is the site path of the search page, with the index below it.
func (l *Language) SearchPath() string { return l.Root + "search/" }

// GlossaryPath is the site path of the glossary, if there is one.
func (l *Language) GlossaryPath() string { return l.Root + "glossary/" }

// FeedPath is the site path of the Atom feed.
func (l *Language) FeedPath() string { return l.Root + "feed.xml" }

// Series is a run of lessons, in reading order. It has at least one.
type Series struct {
	Hub     *Page
	Lessons []*Page
}

// PrintPath is the site path of the page that holds the whole series.
func (s *Series) PrintPath() string { return s.Hub.Path + "print/" }

// Term is a glossary entry, with its link resolved.
type Term struct {
	content.Term
	ID     string // its anchor on the glossary page
	Target Target
}

// File is a file that is published as it is.
type File struct {
	Source string // from the site's root
	Path   string // its site path
}

// Target is where a link leads. With an empty Href, the link is shown as plain text.
type Target struct {
	Href string // escaped, with the base path
	File *File
}

// Inventory is every page, held or not, for the commands that report to editors.
type Inventory struct {
	Pages    []*Page // in the order of their files; generated hubs are left out
	Lessons  []*Page // language by language, in reading order
	External []ExternalLink
	Findings []diag.Finding
	urls     map[string]*claim
}

// ExternalLink is a link to another site.
type ExternalLink struct {
	URL    string
	Source *source.File
	Offset int
}

// Options are the choices of one run.
type Options struct {
	Today       time.Time
	IncludeHeld bool
}

// builder is the state of one Build.
type builder struct {
	Options
	*Inventory
	cfg       *config.Config
	site      *Site
	trees     []*tree // one for each language
	all       []*Page // generated hubs included
	byFile    map[string]*Page
	files     map[string]*File  // in content/ and static/, by composed name
	filesAt   map[string]*File  // those in content/, by the site path that they would have
	below     map[string]*claim // by folder of the output, the first thing in it
	suggested int               // how many candidates have been weighed for hints
}

// Build assembles the site.
func Build(cfg *config.Config, c *content.Content, options Options) (*Site, *Inventory) {
	b := &builder{
		Options: options, cfg: cfg, site: &Site{Config: cfg}, Inventory: &Inventory{urls: map[string]*claim{}},
		byFile: map[string]*Page{}, files: map[string]*File{}, filesAt: map[string]*File{}, below: map[string]*claim{},
	}
	for _, language := range cfg.Languages {
		b.trees = append(b.trees, b.growTree(language, c))
	}
	b.claimURLs(c)
	b.pairTranslations()
	for _, t := range b.trees {
		t.indexNames()
		t.nameTerms()
	}
	for _, t := range b.trees {
		b.publish(t)
	}
	for _, p := range b.all {
		b.resolveReferences(p)
		b.resolveCanonical(p)
		b.resolveLinks(p)
	}
	b.checkPrerequisiteCycles()
	for _, t := range b.trees {
		b.resolveGlossary(t)
	}
	for _, file := range c.Pages {
		b.Pages = append(b.Pages, b.byFile[file.FileName()])
	}
	return b.site, b.Inventory
}

func (b *builder) report(rule *diag.Rule, p *Page, offset int, message, hint string) *diag.Finding {
	b.Findings = append(b.Findings, rule.At(p.Source, p.Source.RestOfLine(offset), message, hint))
	return &b.Findings[len(b.Findings)-1]
}

// suggest is diag.DidYouMean on a budget, so that thousands of broken links stay cheap.
func (b *builder) suggest(word string, candidates func() []string, otherwise string) string {
	if b.suggested > 300_000 {
		return otherwise
	}
	list := candidates()
	b.suggested += len(list)
	return diag.DidYouMean(word, list, otherwise)
}

// PageCount counts the pages of every language.
func (s *Site) PageCount() (count int) {
	for _, language := range s.Languages {
		count += len(language.Pages)
	}
	return count
}
