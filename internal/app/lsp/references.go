package lsp

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cursus/internal/config"
	"cursus/internal/parse/content"
	"cursus/internal/parse/include"
	"cursus/internal/site"
	"cursus/internal/source"
)

// reference is whatever in a page names another file.
type reference struct {
	site.Lead
	form         form
	text, anchor string
	target       string // the file or folder that it leads to, from the site's root, or ""
}

// form is a way to name a file.
type form int

const (
	address    form = iota // of a link or an image
	lessonName             // in front matter
	codePath               // in file= or lab_files
)

func references(inventory *site.Inventory) (all []reference) {
	add := func(r reference) {
		if r.To != nil {
			r.target = r.To.Source.Path
		}
		all = append(all, r)
	}
	for _, link := range inventory.Links {
		r := reference{Lead: link.Lead, form: address, text: link.Dest, anchor: link.Anchor}
		if link.Asset != nil {
			r.target = link.Asset.Source
		}
		add(r)
	}
	for _, mention := range inventory.Mentions {
		add(reference{Lead: mention.Lead, form: lessonName, text: mention.Name})
	}
	for _, p := range inventory.Pages {
		paths := []content.Ref{p.Meta.LabFiles}
		for _, f := range p.Doc.Fences {
			if f.Included {
				paths = append(paths, content.Ref{Text: f.Options["file"], Span: f.Span})
			}
		}
		for _, ref := range paths {
			if ref.Text != "" {
				add(reference{Lead: site.Lead{From: p, Span: ref.Span}, form: codePath, text: ref.Text, target: include.Name(p.Page, ref.Text)})
			}
		}
	}
	return all
}

// written returns where the reference's text stands, which for [label][name] is in the name's definition.
// It finds nothing where HTML or front matter spells the text with escapes.
func (r reference) written() (spans []source.Span) {
	for _, link := range r.From.Doc.Links {
		if link.Span == r.Span && link.DestSpan != (source.Span{}) {
			return []source.Span{link.DestSpan}
		}
	}
	whole, lead := r.Span.In(r.From.Source), `^(?:[^=:]*[=:][\s\[]*)?["']?` // a key with its value, or a list's item
	if strings.HasPrefix(whole, "```") || strings.HasPrefix(whole, "~~~") {
		lead = `\bfile\s*=\s*["']?`
	} else if strings.HasPrefix(whole, "<") {
		lead = `\s(?i:href|src|srcset|poster)\s*=\s*["']?(?:[^"']*,\s*)?`
	}
	for _, match := range regexp.MustCompile(lead+regexp.QuoteMeta(r.text)).FindAllStringIndex(whole, -1) {
		spans = append(spans, source.SpanOf(r.Span.Start+match[1]-len(r.text), r.text))
	}
	return spans
}

// reference returns the innermost one under the cursor.
func (c cursor) reference() (found *reference) {
	under := func(span source.Span) bool { return span.Start <= c.offset && c.offset <= span.End }
	for _, r := range references(c.result.Inventory) {
		if r.From != c.page {
			continue
		}
		if slices.ContainsFunc(r.written(), under) {
			return &r
		}
		if under(r.Span) {
			found = &r
		}
	}
	return found
}

// pointedAt returns the edit that makes the reference, once it is in the file from, lead to another. Its anchor stays.
func (r reference) pointedAt(written source.Span, from, to string) source.Edit {
	text, way := written.In(r.From.Source), relativePath(from, to)
	switch top, below, _ := strings.Cut(to, "/"); {
	case top == config.StaticDir && r.form == address:
		way = "/" + below
	case strings.HasPrefix(text, "/") && (r.form == codePath || top != config.ContentDir):
		way = "/" + to
	case strings.HasPrefix(text, "./") && !strings.HasPrefix(way, "../"):
		way = "./" + way
	}
	if r.form == address {
		way = escapeLink(way)
		if end := strings.IndexAny(text, "?#"); end >= 0 {
			written.End = written.Start + end
		}
	} else if r.From.Source.Text[written.Start-1] == '=' && strings.Contains(way, " ") { // file=a.tf had no need of quotes
		way = `"` + way + `"`
	}
	return source.Edit{Start: written.Start, End: written.End, New: way}
}

// relativePath is the way from one file to another, both given from the site's root.
func relativePath(from, to string) string {
	relative, _ := filepath.Rel(path.Dir(from), to)
	return filepath.ToSlash(relative)
}

// escapeLink escapes what would end a link or change its meaning, and leaves accents readable.
var escapeLink = strings.NewReplacer(
	" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `"`, "%22", "'", "%27", "#", "%23", "?", "%3F", "%", "%25", ":", "%3A", "&", "%26",
).Replace
