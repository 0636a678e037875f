package site

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/source"
)

func (b *builder) link() {
	count := 0
	for _, p := range b.all {
		count += len(p.Doc.Links)
	}
	b.Links = slices.Grow(b.Links, count)
	for _, p := range b.all {
		b.resolveReferences(p)
		p.Canonical = b.canonicalURL(p)
		p.Targets = make([]Target, len(p.Doc.Links))
		for i, link := range p.Doc.Links {
			p.Targets[i] = b.resolve(p, link.Dest, link.Span, link.Image)
		}
		if ref := p.Meta.Image; ref.Text != "" {
			p.Image = b.resolve(p, ref.Text, ref.Span, true)
		}
	}
	for _, t := range b.trees {
		b.resolveGlossary(t)
	}
}

var (
	schemePattern = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*):`)
	unsafeSchemes = []string{"javascript", "vbscript", "data", "file"}
	// Browsers drop these anywhere in a URL, even in its scheme.
	droppedInURLs = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

// resolve notes a link of page from, and returns where it leads. One that is broken stays as
// written, for the site that has turned the rule off because another program serves that path.
func (b *builder) resolve(from *Page, dest string, span source.Span, isImage bool) Target {
	dest = droppedInURLs.Replace(strings.TrimFunc(dest, func(r rune) bool { return r <= ' ' }))
	b.Links = append(b.Links, Link{Lead: Lead{From: from, Span: span}, Dest: dest})
	link, scheme := &b.Links[len(b.Links)-1], ""
	if strings.Contains(dest, ":") {
		scheme = strings.ToLower(strings.TrimSuffix(schemePattern.FindString(dest), ":"))
	}
	u, err := parseURL(dest)
	isWeb := scheme == "http" || scheme == "https" || strings.HasPrefix(dest, "//")
	switch {
	case isImage && strings.HasPrefix(strings.ToLower(dest), "data:image/"):
		return Target{Href: dest}
	case slices.Contains(unsafeSchemes, scheme) || len(scheme) == 1: // C:\…
		link.Fault = UnsafeScheme
		return Target{}
	case isWeb && err == nil:
		sitePath, inSite := b.cfg.PublicBase.SitePath(u)
		if !inSite {
			u.Scheme = cmp.Or(scheme, "https")
			link.External = u.String()
			return Target{Href: escapeURL(dest)}
		}
		u.Path = sitePath
	case scheme != "" || isWeb:
		return Target{Href: escapeURL(dest)}
	case err != nil || dest == "":
		link.Fault = Malformed
		return Target{}
	}
	u.Path, u.Fragment = norm.NFC.String(u.Path), norm.NFC.String(u.Fragment)
	link.Path, link.Anchor = u.Path, u.Fragment
	return b.resolveInSite(link, u, isImage)
}

func (b *builder) resolveInSite(link *Link, u *url.URL, isImage bool) Target {
	found := b.find(link.From, u.Path)
	if found == nil {
		found = b.findTranslated(link)
	}
	switch {
	case b.Code == nil || isImage:
	case found == nil:
		found = b.findCode(link)
	case found.file != nil:
		b.noteLinkedFile(link, found.file)
	}
	if found != nil {
		link.Asset = found.file
	}
	href := func(sitePath string) string { return b.cfg.Base.Href(sitePath) + queryAndFragment(u) }
	switch {
	case found == nil:
		if link.Fault = NotFound; strings.HasPrefix(u.Path, "/") {
			return Target{Href: href("/" + strings.TrimLeft(u.Path, "/"))}
		}
		return Target{Href: u.String()}
	case found == refused:
		return Target{}
	case found.page != nil:
		if link.To = found.page; !found.page.Written {
			return Target{}
		}
		if anchor, ok := found.page.Doc.Anchor(u.Fragment); ok {
			u.Fragment = anchor
		}
		return Target{Href: found.page.Href + queryAndFragment(u)}
	case found.glossaryOf != nil && found.glossaryOf.glossary.Findings == nil: // else its anchors are unknown
		link.To = found.glossaryOf.glossaryPage()
	case found.file != nil && (!link.From.Written || !b.publishFile(found.file)):
		return Target{}
	}
	return Target{Href: href(found.path), File: found.file}
}

func queryAndFragment(u *url.URL) string {
	return (&url.URL{RawQuery: escapeURL(u.RawQuery), Fragment: u.Fragment}).String()
}

// findTranslated finds a page that exists only in another language, or whose twin in this one is held.
func (b *builder) findTranslated(link *Link) *claim {
	other := b.InOtherLanguage(link.From, link.Path)
	if other == nil {
		return nil
	}
	switch twin := other.TwinIn(link.From.Language); {
	case twin == nil:
		link.Borrowed = true
		return &claim{page: other}
	case twin.Hold.State >= Held:
		return &claim{page: twin}
	}
	return nil
}

// escapeURL percent-encodes what a URL cannot hold, and leaves the rest as the author wrote it.
func escapeURL(text string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
