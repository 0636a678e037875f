// Package search builds a language's static search index, which the theme's js/search/ reads in pieces.
//
// index.json lists two kinds of file. Term files map a sorted range of terms to the sections that
// hold them; text files hold a run of pages, for titles and excerpts. A query fetches the term files
// of its words, then the text files of the results that it shows. Each name carries a checksum of the
// file, so a browser cannot mix the pieces of two builds.
package search

import (
	"encoding/json"

	"cursus/internal/parse/markdown"
)

// Page is a page to index.
type Page struct {
	Title, URL  string
	Context     string // where the page stands, such as its series
	Description string
	Sections    []markdown.Section
}

// File is a piece of the index. Name is relative to the search page.
type File struct {
	Name string
	Data []byte
}

// manifest is index.json.
type manifest struct {
	Sections []int           `json:"sections"` // how many each page has; they are numbered through all pages
	Terms    []piece[string] `json:"terms"`
	Texts    []piece[int]    `json:"texts"`
}

// piece names a file and the first term or page in it.
type piece[K any] struct {
	First K      `json:"first"`
	Name  string `json:"name"`
}

// Build indexes the pages of one language. Among equal results, the earlier page comes first.
func Build(pages []Page) []File {
	pages = withOpenings(pages)
	list := manifest{Sections: make([]int, len(pages))}
	for i, page := range pages {
		list.Sections[i] = len(page.Sections)
	}
	terms := collect(pages).shards()
	texts := chunks(pages)
	list.Terms, list.Texts = terms.pieces, texts.pieces
	data, _ := json.Marshal(list) // strings and numbers cannot fail
	return append(append(terms.files, texts.files...), File{"index.json", data})
}

// withOpenings gives each page a first section without a heading, where a match in its title leads.
func withOpenings(pages []Page) []Page {
	opened := make([]Page, len(pages))
	for i, page := range pages {
		if len(page.Sections) == 0 || page.Sections[0].ID != "" {
			page.Sections = append([]markdown.Section{{}}, page.Sections...)
		}
		opened[i] = page
	}
	return opened
}
