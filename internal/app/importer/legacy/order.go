package legacy

import (
	"path"
)

// Hub returns the page that stands for a folder of a language, and adds one if there is none.
func (s *Site) Hub(lang, dir string) *Page {
	var beside *Page
	for _, p := range s.Pages {
		switch {
		case p.Lang != lang:
		case path.Dir(p.Path) == dir && IsIndex(p.Path):
			return p
		case p.Path == dir+".md":
			beside = p
		}
	}
	if beside != nil {
		return beside
	}
	p := s.AddPage(lang, path.Join(dir, "_index.md"))
	p.Added = true
	return p
}

// Order gives pages, and the folders above them, the order in which a menu lists them.
func (s *Site) Order(menu []*Page) {
	placed, counts := map[string]bool{}, map[string]int{}
	for _, p := range menu {
		route := Route(p.Path)
		for at := route; at != "/" && !placed[p.Lang+at]; at = path.Dir(at) {
			if at != route {
				p = s.Hub(p.Lang, at[1:])
			}
			parent := p.Lang + path.Dir(at)
			counts[parent]++
			placed[p.Lang+at], p.Front["weight"] = true, 10*counts[parent] // with room between
		}
	}
}
