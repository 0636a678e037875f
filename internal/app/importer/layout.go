package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cursus/internal/app/importer/legacy"
)

// dropEmptyHubs drops the added hubs that would show the name of a folder with nothing public.
func (m *migration) dropEmptyHubs() {
	public := map[string]bool{}
	for _, p := range m.Pages {
		for dir := p.NewFile(); !p.Added && m.IsPublic(p) && dir != "."; dir = path.Dir(dir) {
			public[dir] = true
		}
	}
	m.Pages = slices.DeleteFunc(m.Pages, func(p *legacy.Page) bool { return p.Added && !public[path.Dir(p.NewFile())] })
}

// titleHubs names an added hub after its folder, unless a menu has named it.
func (m *migration) titleHubs() {
	for _, p := range m.Pages {
		if dir := path.Dir(p.Path); p.Added && dir != "." {
			name := []rune(strings.ReplaceAll(path.Base(dir), "-", " "))
			p.Set("title", strings.ToUpper(string(name[:1]))+string(name[1:]))
		}
	}
}

// separateFiles gives a page another file if its own is taken, in any case of its letters.
func (m *migration) separateFiles() {
	taken := map[string]bool{}
	for _, p := range m.Pages {
		for n, stem := 2, legacy.Stem(p.Path); taken[strings.ToLower(p.NewFile())]; n++ {
			p.Path = fmt.Sprintf("%s-%d.md", stem, n)
		}
		taken[strings.ToLower(p.NewFile())] = true
	}
}
