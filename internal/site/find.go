package site

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"cursus/internal/config"
	"cursus/internal/parse/content"
)

// isSourceLink reports whether a link names a Markdown file rather than a URL.
func isSourceLink(link string) bool {
	return content.IsPageName(link) || strings.HasSuffix(link, ".mdx")
}

// find returns what a link's path leads to, or nil. It only consults what was found in the site,
// so no path can reach outside it.
func (b *builder) find(from *Page, link string) *claim {
	switch {
	case link == "":
		return &claim{page: from}
	case strings.HasPrefix(link, "/") && isSourceLink(link):
		return cmp.Or(b.atURL(link), b.atFile(path.Join(config.ContentDir, from.Lang, link)), b.atFile(path.Join(config.ContentDir, link)), b.atFile(link[1:]))
	case strings.HasPrefix(link, "/"):
		return b.atURL(link)
	}
	file := b.atFile(path.Join(path.Dir(from.FileName()), link))
	if file != nil && path.Ext(link) != "" {
		return file
	}
	sitePath := path.Join(strings.TrimPrefix(from.Path, "/"), link)
	if strings.HasPrefix(sitePath+"/", "../") {
		return file
	}
	return cmp.Or(b.atURL("/"+sitePath), file)
}

func (b *builder) atURL(sitePath string) *claim {
	sitePath = key(path.Clean(sitePath))
	if c := b.urls[sitePath]; c != nil && !c.unused {
		return c
	}
	if file := b.filesAt[sitePath]; file != nil {
		return &claim{path: file.Path, file: file}
	}
	return nil
}

func (b *builder) atFile(name string) *claim {
	if file := b.files[name]; file != nil {
		return &claim{path: file.Path, file: file}
	}
	p := b.pageAtFile(name)
	if p == nil && !isSourceLink(name) {
		p = cmp.Or(b.hubAtFolder(name), b.pageAtFile(name+".md"), b.pageAtFile(name+"/index.md"), b.pageAtFile(name+"/README.md"))
	}
	if p == nil {
		return nil
	}
	return &claim{page: p}
}

func (b *builder) pageAtFile(name string) *Page {
	if base, isMDX := strings.CutSuffix(name, ".mdx"); isMDX {
		name = base + ".md"
	}
	if p := b.byFile[name]; p != nil {
		return cmp.Or(p.winner, p)
	}
	return nil
}

func (b *builder) hubAtFolder(name string) *Page {
	lang, below := content.LanguageOf(name + "/")
	for _, t := range b.trees {
		if f := t.folders[path.Clean(below)]; t.Code == lang && f != nil {
			return f.hub
		}
	}
	return nil
}

// inOtherLanguage returns the page that a link would lead to had it been written in another language.
func (b *builder) inOtherLanguage(from *Page, link string) *Page {
	for _, t := range b.trees {
		var c *claim
		if rest, ok := strings.CutPrefix(link, from.Language.Root); ok && !isSourceLink(link) {
			c = b.atURL(t.Root + rest)
		} else if !strings.HasPrefix(link, "/") {
			c = b.atFile(path.Join(config.ContentDir, t.Code, path.Dir(from.Page.Path), link))
		}
		if t != from.tree && c != nil && c.page != nil && c.page.tree == t {
			return c.page
		}
	}
	return nil
}

// findTranslated finds a page that exists only in another language, or whose twin in this one is held.
func (b *builder) findTranslated(from *Page, link string, offset int) *claim {
	other := b.inOtherLanguage(from, link)
	if other == nil {
		return nil
	}
	switch twin := other.twinIn(from.tree); {
	case twin != nil && twin.Hold.State >= Held:
		return &claim{page: twin}
	case twin != nil:
		return nil
	case from.reaches(other):
		b.reportUntranslated(from, offset, other)
	}
	return &claim{page: other}
}

func (b *builder) linkHint(from *Page, link string) string {
	if other := b.inOtherLanguage(from, link); other != nil {
		return fmt.Sprintf("that is its name in %s; did you mean %q?", other.Language.Name, relativePath(from, other.twinIn(from.tree)))
	}
	switch {
	case strings.HasPrefix(link, "/"):
		return b.pathHint(link)
	case strings.HasPrefix(link, "www."):
		return fmt.Sprintf("did you mean %q?", "https://"+link)
	}
	isPage := isSourceLink(link) || path.Ext(link) == ""
	return b.suggest(path.Clean(link), func() []string { return b.relativeNames(from, isPage) }, "the path goes from this file's folder; check its spelling and its case")
}

func (b *builder) pathHint(sitePath string) string {
	if rest, ok := strings.CutPrefix(sitePath, b.cfg.PublicBase.Path); ok && b.atURL("/"+rest) != nil {
		return fmt.Sprintf("a site path leaves out the base path; did you mean %q?", "/"+rest)
	}
	return b.suggest(sitePath, func() (paths []string) {
		for _, c := range b.urls {
			if !c.unused && !c.isAlias {
				paths = append(paths, c.path)
			}
		}
		return paths
	}, "a site path starts at the site's root, with the language's prefix and without the base path")
}

// relativeNames lists the pages of from's language, or all other files, as from would link to them.
func (b *builder) relativeNames(from *Page, pages bool) (names []string) {
	if !pages {
		for name := range b.files {
			names = append(names, relativeName(from, name))
		}
		return names
	}
	for _, p := range from.tree.pages {
		if !p.Generated {
			names = append(names, relativePath(from, p))
		}
	}
	return names
}

func relativePath(from, to *Page) string { return relativeName(from, to.FileName()) }

func relativeName(from *Page, name string) string {
	relative, _ := filepath.Rel(path.Dir(from.FileName()), name) // both start at the site's root
	return filepath.ToSlash(relative)
}
