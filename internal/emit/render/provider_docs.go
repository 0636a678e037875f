package render

import (
	"html"
	"maps"
	"path"
	"slices"
	"strings"

	"cursus/internal/check/schema"
	"cursus/internal/site"
)

// TypeName returns the type of a block as a link to its documentation, if a schema has it.
// In a quiz, that would tell a real type from a made-up one.
func (w *bodyWriter) TypeName(kind, name string) string {
	if w.isPrint() || w.inQuiz {
		return name
	}
	local, _, _ := strings.Cut(name, "_")
	link := typeLink{language: w.page.Language, kind: schema.Kind(kind), name: name}
	link.provider, link.constraint = w.providerVersion(local)
	written, known := w.typeLinks.Load(link)
	if !known {
		written, _ = w.typeLinks.LoadOrStore(link, w.writeTypeLink(link))
	}
	return written.(string)
}

// typeLink is all that such a link depends on.
type typeLink struct {
	language                   *site.Language
	kind                       schema.Kind
	name, provider, constraint string
}

func (w *bodyWriter) writeTypeLink(link typeLink) string {
	p := w.schemas.Pick(link.provider, link.constraint)
	if p == nil {
		return link.name
	}
	href := p.DocsURL(link.kind, link.name)
	if href == "" {
		return link.name
	}
	title := w.Label("provider_docs") + " (" + html.EscapeString(p.String()) + ")"
	// Tab goes from one fence to the next, and a drag selects the code.
	return `<a href="` + html.EscapeString(href) + `" title="` + title + `" tabindex="-1" draggable="false">` + link.name + "</a>"
}

// providerVersion returns how the lesson, or else the site, names a provider, and its version there.
func (w *bodyWriter) providerVersion(local string) (provider, constraint string) {
	for _, v := range slices.Concat(w.page.Meta.Versions, w.page.Meta.Requires) {
		if strings.EqualFold(path.Base(v.Name), local) {
			return v.Name, v.Value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.site.Config.Providers)) {
		if path.Base(name) == local {
			return name, w.site.Config.Providers[name]
		}
	}
	return local, ""
}
