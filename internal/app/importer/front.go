package importer

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"cursus/internal/app/importer/legacy"
	"cursus/internal/diag"
	"cursus/internal/parse/content"
	"cursus/internal/parse/markdown"
)

// keyOrder is that of a page's front matter. TOML wants tables last.
var keyOrder = strings.Fields(`title description hold slug kind weight date updated translation_key level duration cost
	tags objectives image canonical noindex aliases params`)

// frontMatter writes keys as TOML.
func frontMatter(keys map[string]any) string {
	var out bytes.Buffer
	names := slices.SortedFunc(maps.Keys(keys), func(a, b string) int { return slices.Index(keyOrder, a) - slices.Index(keyOrder, b) })
	for _, name := range names {
		if day, _ := keys[name].(string); (name == "date" || name == "updated") && legacy.IsDay(day) {
			out.WriteString(name + " = " + day + "\n")
		} else {
			out.WriteString(tomlOf(map[string]any{name: keys[name]}))
		}
	}
	return "+++\n" + out.String() + "+++\n"
}

func tomlOf(value any) string {
	var out bytes.Buffer
	encoder := toml.NewEncoder(&out)
	encoder.Indent = ""
	if err := encoder.Encode(value); err != nil { // readers give only types that TOML has
		panic(err)
	}
	if strings.HasPrefix(out.String(), "[") {
		return "\n" + out.String()
	}
	return out.String()
}

// head is the page's front matter, as it stands.
func head(p *legacy.Page) string {
	keys := maps.Clone(p.Front)
	if p.Hold != "" {
		keys["hold"] = "Held on import: " + p.Hold
	}
	if len(p.Params) > 0 {
		keys["params"] = p.Params
	}
	return frontMatter(keys)
}

// pageText is the page's whole file. One that opens with its title needs no empty front matter.
func pageText(p *legacy.Page) string {
	front, body := head(p), strings.TrimRight(strings.TrimLeft(p.Body, "\n"), " \t\n")
	switch {
	case body == "":
		return front
	case front == frontMatter(nil) && strings.HasPrefix(body, "# "):
		return body + "\n"
	}
	return front + "\n" + body + "\n"
}

func parse(p *legacy.Page, text string) *content.Page {
	return content.Parse(p.NewFile(), p.Path, []byte(text), markdown.Options{Lang: p.Lang})
}

var (
	refusedValue = legacy.Cause{What: "Front matter has values that Cursus cannot read", Advice: "They are under params. Write them as the manual says, and move them up."}
	droppedKey   = legacy.Cause{What: "Keys were left out, because Cursus would take something in them for a hold", Advice: "If a template needs one, add it under params by another name."}
)

// vetKeys asks the compiler about each key. What it does not take goes under params, and what it would doubt holds the page.
func vetKeys(p *legacy.Page) {
	try := func(key string, value any) (refused, doubted bool) {
		page := parse(p, frontMatter(map[string]any{key: value}))
		return slices.ContainsFunc(page.Findings, func(f diag.Finding) bool { return f.Rule == diag.FrontMatter }), page.Sealed || page.Meta.Hold
	}
	if p.Params == nil {
		p.Params = map[string]any{}
	}
	for _, field := range p.Keys.Fields() {
		p.Params[field.Key()] = field.Plain()
		if field.Text() == "" || field.IsFalse() {
			continue
		}
		if _, doubted := try(field.Key(), field.Plain()); doubted {
			p.HoldFor("it had " + field.Key() + ": " + field.Text())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.Front)) {
		refused, doubted := try(key, p.Front[key])
		if doubted {
			p.HoldFor("its " + key + " could not be read")
		}
		if refused || doubted {
			p.Params["old_"+key] = p.Front[key]
			delete(p.Front, key)
			p.Note(refusedValue, "old_"+key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.Params)) {
		if _, doubted := try("params", map[string]any{key: p.Params[key]}); doubted {
			delete(p.Params, key)
			p.Note(droppedKey, key)
		}
	}
	if legacy.IsDay(p.Text("updated")) && legacy.IsDay(p.Text("date")) && p.Text("updated") <= p.Text("date") {
		delete(p.Front, "updated")
	}
}
