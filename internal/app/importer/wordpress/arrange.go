package wordpress

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cursus/internal/app/importer/convert"
	"cursus/internal/app/importer/legacy"
	"cursus/internal/parse/content"
)

// arrange gives each page its file: a post under its category, oldest first, and a page under its parent.
func (r *reader) arrange(items []*item) {
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Or(a.Order-b.Order, strings.Compare(a.Date, b.Date)) })
	names, hasChildren := map[*item]string{}, map[*item]bool{}
	for _, it := range items {
		names[it] = r.freeName(r.pages[it].Lang, cmp.Or(content.Slugify(decoded(it.Slug)), content.Slugify(convert.PlainText(it.Title)), content.Slugify(it.Type+"-"+it.ID)))
		hasChildren[r.parent(it)] = true
	}
	var menu []*legacy.Page
	for _, it := range items {
		p, dir := r.pages[it], ""
		for above, depth := r.parent(it), 0; above != nil && above != it && depth < maxDepth; above, depth = r.parent(above), depth+1 {
			dir = path.Join(names[above], dir)
		}
		switch {
		case it.Type == "post":
			dir = r.fileUnderCategory(it, p)
		case it.Type != "page":
			dir = path.Join(content.Slugify(it.Type), dir)
		}
		switch p.Path = path.Join(dir, names[it]+".md"); {
		case r.isFrontPage(it):
			p.Path = "_index.md"
		case hasChildren[it]:
			p.Path = path.Join(dir, names[it], "_index.md")
		case it.Type == "page" && dir == "":
			p.Set("kind", string(content.Plain))
			continue
		}
		menu = append(menu, p)
	}
	r.Order(menu)
}

// maxDepth also ends a chain of parents that loops.
const maxDepth = 10

func (r *reader) isFrontPage(it *item) bool {
	p := r.pages[it]
	return p.URLs != nil && r.IsPublic(p) && (p.URLs[0] == "/" || p.URLs[0] == "/"+p.Lang+"/")
}

// parent returns the item whose folder this one goes in. A public page passes over a held one, which would hold it.
func (r *reader) parent(it *item) *item {
	p := r.pages[it]
	for above, depth := r.byID[it.Parent], 0; r.pages[above] != nil && it.Type != "post" && depth < maxDepth; above, depth = r.byID[above.Parent], depth+1 {
		hub := r.pages[above]
		if above.Type == it.Type && hub.Lang == p.Lang && !r.isFrontPage(above) && (r.IsPublic(hub) || p.Hold != "") {
			return above
		}
	}
	return nil
}

// freeName returns a name that no other file or folder of the language has, so that flat URLs are possible.
func (r *reader) freeName(lang, name string) string {
	letters := []rune(cmp.Or(name, "page"))
	name = strings.Trim(string(letters[:min(len(letters), 100)]), "-")
	if len(name) > 190 {
		name = strings.ToValidUTF8(name[:190], "")
	}
	free := name
	for n := 2; r.taken[lang+"/"+free] || legacy.IsIndex(free+".md"); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	r.taken[lang+"/"+free] = true
	return free
}

// The category that WordPress gives a post that has none.
var noCategory = legacy.Pattern(`^(?:uncategorized|non-classe|sans-categorie)(?:-[a-z]{2})?$`)

// fileUnderCategory returns the folder of a post's main category, and makes tags of its other terms.
func (r *reader) fileUnderCategory(it *item, p *legacy.Page) (dir string) {
	categories := slices.DeleteFunc(it.labels("category"), func(l label) bool { return noCategory().MatchString(l.Slug) })
	primary := it.meta("_yoast_wpseo_primary_category", "rank_math_primary_category")
	main := slices.IndexFunc(categories, func(l label) bool { return primary != "" && r.category(l.Slug).ID == primary })
	if main < 0 {
		main = slices.IndexFunc(categories, func(l label) bool {
			return !slices.ContainsFunc(categories, func(child label) bool { return r.category(child.Slug).Parent == l.Slug })
		})
	}
	var tags []string
	for i, l := range append(categories, it.labels("post_tag")...) {
		if tag := convert.PlainText(l.Name); i != main && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if r.IsPublic(p) {
			r.Lists = append(r.Lists, r.archiveURL(p.Lang, l))
		}
	}
	if tags != nil {
		p.Set("tags", tags)
	}
	if main < 0 {
		return ""
	}
	return r.categoryFolder(p.Lang, categories[main], 0)
}

func (r *reader) category(slug string) category {
	if i := slices.IndexFunc(r.Categories, func(c category) bool { return c.Slug == slug }); i >= 0 {
		return r.Categories[i]
	}
	return category{}
}

func (r *reader) archiveURL(lang string, l label) string {
	if l.Taxonomy != "category" {
		return r.Prefix(lang) + "/tag/" + decoded(l.Slug) + "/"
	}
	address := decoded(l.Slug)
	for c, depth := r.category(l.Slug), 0; c.Parent != "" && depth < maxDepth; c, depth = r.category(c.Parent), depth+1 {
		address = decoded(c.Parent) + "/" + address
	}
	return r.Prefix(lang) + "/category/" + address + "/"
}

// categoryFolder returns a category's folder, and gives it a hub the first time.
func (r *reader) categoryFolder(lang string, l label, depth int) string {
	if dir, ok := r.folders[lang+"/"+l.Slug]; ok {
		return dir
	}
	c, above := r.category(l.Slug), ""
	if c.Parent != "" && depth < maxDepth {
		above = r.categoryFolder(lang, label{Taxonomy: "category", Slug: c.Parent}, depth+1)
	}
	dir := path.Join(above, r.freeName(lang, content.Slugify(decoded(l.Slug))))
	r.folders[lang+"/"+l.Slug] = dir
	hub := r.Hub(lang, dir)
	hub.Set("title", convert.PlainText(cmp.Or(c.Name, l.Name)))
	hub.Set("description", convert.PlainText(c.Description))
	hub.Set("translation_key", r.categoryKey(c))
	hub.URLs = []string{r.archiveURL(lang, l)}
	return dir
}
