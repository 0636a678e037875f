package site

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/config"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
)

func (t *tree) indexNames() {
	t.byName = map[string][]*Page{}
	for _, p := range t.pages {
		if p.winner != nil || p.IsHome() {
			continue
		}
		names := []string{p.slug()}
		for _, alias := range p.Aliases {
			names = append(names, content.Slugify(path.Base(alias)))
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			t.byName[name] = append(t.byName[name], p)
		}
	}
}

// lookUp finds the page that front matter names, or reports why not. The page may be held,
// or in another language if it has no twin in this one.
func (b *builder) lookUp(from *Page, ref content.Ref) *Page {
	if ref.Text == "" {
		return nil
	}
	found := b.candidates(from, from.tree, ref.Text)
	for _, t := range b.trees {
		if len(found) == 0 && t != from.tree {
			found = b.candidates(from, t, ref.Text)
		}
	}
	fail := func(message, hint string) *Page {
		b.report(diag.Series, from, ref.Offset, message, hint)
		return nil
	}
	switch {
	case len(found) == 0:
		return fail(fmt.Sprintf("no lesson is named %q", ref.Text), b.lessonHint(from, ref.Text))
	case found[0] == from:
		return fail("this names the page itself", "name another lesson, or remove it")
	case found[0].tree != from.tree && found[0].twinIn(from.tree) != nil:
		twin := found[0].twinIn(from.tree)
		if twin.Hold.State >= Held {
			return twin
		}
		return fail(fmt.Sprintf("%q names a lesson in %s", ref.Text, found[0].Language.Name), fmt.Sprintf("did you mean its twin, %q?", twin.slug()))
	case found[0].tree != from.tree:
		if from.reaches(found[0]) {
			b.reportUntranslated(from, ref.Offset, found[0])
		}
	case len(found) > 1 && found[0].Path != found[1].Path:
		return fail(fmt.Sprintf("%q is ambiguous: it names %s and %s", ref.Text, found[0].Source.Path, found[1].Source.Path),
			fmt.Sprintf("name it by its path, as in %q", relativePath(from, found[0])))
	}
	return found[0]
}

// candidates returns the pages of t that have the best right to a name.
func (b *builder) candidates(from *Page, t *tree, name string) []*Page {
	if isSourceLink(name) {
		if p := b.pageAtFile(path.Join(config.ContentDir, t.Code, path.Dir(from.Page.Path), norm.NFC.String(name))); p != nil {
			return []*Page{p}
		}
		return nil
	}
	if c := b.urls[key(name)]; strings.HasPrefix(name, "/") && c != nil && c.page != nil && c.page.tree == t {
		return []*Page{c.page}
	}
	slug := content.Slugify(name)
	rank := func(p *Page) (rank int) {
		for _, worse := range []bool{
			p.folder.series().path != from.folder.series().path, p.Hold.State >= Held, p.Kind != content.Lesson, p.slug() != slug,
		} {
			if rank *= 2; worse {
				rank++
			}
		}
		return rank
	}
	var best []*Page
	for _, p := range t.byName[slug] {
		if len(best) == 0 || rank(p) < rank(best[0]) {
			best = []*Page{p}
		} else if rank(p) == rank(best[0]) {
			best = append(best, p)
		}
	}
	return best
}

func (b *builder) lessonHint(from *Page, name string) string {
	if p := b.pageAtFile(path.Join(path.Dir(from.FileName()), name+".md")); p != nil {
		return fmt.Sprintf("did you mean %q, or %q?", p.slug(), name+".md")
	}
	if isSourceLink(name) {
		return b.suggest(name, func() []string { return b.relativeNames(from, true) }, "the path goes from this file's folder")
	}
	return b.suggest(name, func() []string { return slices.Collect(maps.Keys(from.tree.byName)) }, `name a lesson by its slug, an alias, or its relative .md path; only a prerequisite with a space, as in "Docker 27", is shown as written`)
}

// need is a prerequisite that is a page.
type need struct {
	page   *Page
	offset int
}

// isFreeText reports whether an entry is shown as written, rather than naming a lesson.
func isFreeText(entry string) bool {
	return strings.Contains(entry, "://") || strings.ContainsAny(entry, " \u00a0") && !isSourceLink(entry)
}

func (b *builder) resolveReferences(p *Page) {
	if p.Kind != content.Lesson { // a lesson's were looked up to order it
		b.lookUp(p, p.Meta.Prev)
		b.lookUp(p, p.Meta.Next)
	}
	for _, ref := range p.Meta.Prerequisites {
		if isFreeText(ref.Text) {
			p.Prerequisites = append(p.Prerequisites, b.freeText(p, ref))
		} else if target := b.lookUp(p, ref); target != nil {
			p.needs = append(p.needs, need{target, ref.Offset})
			b.checkHeld(p, ref.Offset, target)
			p.Prerequisites = append(p.Prerequisites, Reference{Page: target.ifWritten()})
		}
	}
	for _, ref := range p.Meta.Related {
		if isFreeText(ref.Text) {
			p.Related = append(p.Related, b.freeText(p, ref))
		} else if target := b.lookUp(p, ref).ifWritten(); target != nil {
			p.Related = append(p.Related, Reference{Page: target})
		}
	}
}

func (p *Page) ifWritten() *Page {
	if p == nil || !p.Written {
		return nil
	}
	return p
}

func (b *builder) freeText(p *Page, ref content.Ref) Reference {
	if strings.Contains(ref.Text, " ") {
		return Reference{Text: ref.Text}
	}
	target := b.resolve(p, ref.Text, ref.Offset, false)
	if target.Href == "" {
		return Reference{}
	}
	return Reference{Text: ref.Text, Target: target}
}

func (b *builder) checkPrerequisiteCycles() {
	const visiting, done = 1, 2
	state := map[*Page]int{}
	var visit func(p *Page)
	visit = func(p *Page) {
		state[p] = visiting
		for _, n := range p.needs {
			switch state[n.page] {
			case visiting:
				b.report(diag.Series, p, n.offset, fmt.Sprintf("the prerequisites make a cycle: %q itself needs this lesson first", n.page.slug()),
					"remove one of them, or list it under related").AboutHeld = n.page.Hold.State >= Held
			case 0:
				if n.page.Hold.State < Held || p.Hold.State >= Held {
					visit(n.page)
				}
			}
		}
		state[p] = done
	}
	for _, p := range slices.SortedStableFunc(slices.Values(b.all), func(x, y *Page) int { return cmp.Compare(x.Hold.State, y.Hold.State) }) {
		if state[p] == 0 {
			visit(p)
		}
	}
}
