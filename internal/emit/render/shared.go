package render

import (
	"html/template"
	"strings"
)

// html/template is slow, so what many pages have in common is rendered once.

// Shared renders a template with the site as its data, once for all pages of the language.
func (s *Site) Shared(layout string) (template.HTML, error) {
	html, err := s.once(layout, s)
	return template.HTML(html), err
}

// stop is what partials/stop.html gets: a lesson on a map.
type stop struct {
	*Entry
	Current bool
}

// Stops renders partials/stop.html for each lesson of a map.
func (v *View) Stops(lessons []*Entry) (template.HTML, error) {
	var out strings.Builder
	for _, lesson := range lessons {
		html, err := v.once("partials/stop.html", stop{lesson, lesson == v.Entry})
		if err != nil {
			return "", err
		}
		out.WriteString(strings.TrimSpace(html))
	}
	return template.HTML(out.String()), nil
}

type rendering struct {
	layout string
	data   any // comparable
}

func (s *Site) once(layout string, data any) (string, error) {
	if done, ok := s.shared.Load(rendering{layout, data}); ok {
		return done.(string), nil
	}
	var out strings.Builder
	if err := s.theme.Execute(&out, layout, data); err != nil {
		return "", err
	}
	s.shared.Store(rendering{layout, data}, out.String())
	return out.String(), nil
}
