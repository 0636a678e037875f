package wordpress

import (
	"cmp"
	"slices"
	"strings"

	"cursus/internal/app/importer/legacy"
)

// findLanguages takes the site's language for the default, unless all its pages are in others.
func (r *reader) findLanguages(items []*item) {
	r.AddLanguage(cmp.Or(r.Chosen, legacy.BaseLanguage(r.Language), "en"))
	var codes []string
	for _, it := range items {
		codes = append(codes, r.languageOf(it))
	}
	if len(codes) > 0 && !slices.Contains(codes, r.Lang()) {
		r.Languages = nil
	}
	for _, code := range codes {
		r.AddLanguage(code)
	}
}

var languageCode = legacy.Pattern(`^[a-z]{2,3}(?:-[a-z]{2,4})?$`)

// languageOf asks Polylang, then WPML, then the item's address.
func (r *reader) languageOf(it *item) string {
	u, _ := r.parse(it.Link)
	code := cmp.Or(it.meta("_wpml_import_language_code"), u.Query().Get("lang"))
	if labels := it.labels("language"); labels != nil {
		code = labels[0].Slug
	}
	if languageCode().MatchString(code) {
		return code
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(r.sitePath(it.Link), "/"), "/")
	if legacy.IsLanguage(top) && !slices.ContainsFunc(r.Items, func(other *item) bool { return other.Slug == top }) &&
		!slices.ContainsFunc(r.Categories, func(c category) bool { return c.Slug == top }) {
		return top
	}
	return r.Lang()
}

func translationKey(it *item) string {
	if labels := it.labels("post_translations"); labels != nil {
		return labels[0].Slug
	}
	if group := it.meta("_wpml_import_translation_group"); group != "" {
		return "wpml-" + group
	}
	return ""
}

// categoryKey finds Polylang's group of a category, which lists its members' ids as PHP serialises them.
func (r *reader) categoryKey(c category) string {
	for _, t := range r.Terms {
		if t.Taxonomy == "term_translations" && strings.Contains(t.Description, ";i:"+c.ID+";") {
			return t.Slug
		}
	}
	return ""
}
