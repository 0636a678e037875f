package theme

import (
	"errors"
	"html/template"
	"strings"
)

// newTemplate returns a template that knows the functions listed in docs/theming.md.
func newTemplate(name string) *template.Template {
	return template.New(name).Funcs(template.FuncMap{
		"add":       func(a, b int) int { return a + b },
		"contains":  strings.Contains,
		"dict":      dict,
		"hasPrefix": strings.HasPrefix,
		"join":      strings.Join,
		"lower":     strings.ToLower,
		"replace":   strings.ReplaceAll,
		"upper":     strings.ToUpper,
	})
}

// dict lets a template pass several values to another.
func dict(pairs ...any) (map[string]any, error) {
	values := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		name, isText := pairs[i].(string)
		if !isText || i+1 == len(pairs) {
			return nil, errors.New(`each value needs a name before it, as in dict "Page" . "Size" 3`)
		}
		values[name] = pairs[i+1]
	}
	return values, nil
}
