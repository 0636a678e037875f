// Package translate is the `translate` command: it starts twins, records that they agree, and lists what is left to do.
package translate

import (
	"fmt"
	"slices"

	"cursus/internal/check"
	"cursus/internal/config"
	"cursus/internal/pipeline"
	"cursus/internal/site"
)

// Selection is the pages that a command is about, and the language to set them against.
type Selection struct {
	Paths []string // files and folders, from the site's root
	To    string   // a language's code; "" for all the others
}

func (s Selection) takes(lang string) bool { return s.To == "" || s.To == lang }

// names reports whether a page was asked for by its own file, and so must not be passed over in silence.
func (s Selection) names(page *site.Page) bool { return slices.Contains(s.Paths, page.Source.Path) }

// pages refuses a path that has none, and a page whose identity cannot be trusted.
func (s Selection) pages(r *pipeline.Result) (pages []*site.Page, err error) {
	for _, path := range s.Paths {
		scope := check.Scope{Paths: []string{path}}
		if !slices.ContainsFunc(r.Inventory.Pages, func(p *site.Page) bool { return scope.Covers(p.Source.Path) }) {
			return nil, fmt.Errorf("%s is no page, and has none; name a lesson or a folder in %s/", path, config.ContentDir)
		}
	}
	for _, p := range r.Inventory.Pages {
		switch {
		case !(check.Scope{Paths: s.Paths}).Covers(p.Source.Path):
		case !p.Sealed && !p.Unplaced():
			pages = append(pages, p)
		default:
			return nil, fmt.Errorf("%[1]s has an error to mend first; `cursus lint %[1]s` shows it", p.Source.Path)
		}
	}
	return pages, nil
}

// twinFileIn returns the page's twin in a language, or nil if it has none but a generated hub.
func twinFileIn(r *pipeline.Result, page *site.Page, lang string) *site.Page {
	for _, twin := range r.Inventory.Twins(page) {
		if twin.Lang == lang && !twin.Generated {
			return twin
		}
	}
	return nil
}

// missingLanguages lists those of the selection in which a page has no twin.
func (s Selection) missingLanguages(r *pipeline.Result, page *site.Page) (codes []string) {
	for _, language := range r.Config.Languages {
		if s.takes(language.Code) && language.Code != page.Lang && twinFileIn(r, page, language.Code) == nil {
			codes = append(codes, language.Code)
		}
	}
	return codes
}
