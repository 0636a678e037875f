package docusaurus

import (
	"path"
	"strings"

	"cursus/internal/app/importer/convert"
	"cursus/internal/app/importer/legacy"
)

var (
	expression   = legacy.Pattern("(?s)^\\{\\s*(?:([\\w$]+)|`(.*)`)\\s*\\}$")
	card         = legacy.Pattern(`\{[^{}]*\bhref\s*:[^{}]*\}`)
	themedSource = legacy.Pattern(`(light|dark)\s*:[^'",]*['"]([^'"]+)`)
	summary      = legacy.Pattern(`(?s)^<summary[^>]*>(.*?)</summary>`)
)

// component converts those of the classic theme, and those that the file imports.
func (m *mdx) component(t *convert.Tag) (markdown string, ok bool) {
	imported := m.imports[t.Name]
	switch {
	case legacy.IsMarkdown(imported):
		text, ok := t.IncludedText(imported[1:])
		if !ok {
			return t.Missing(imported[1:]), true
		}
		return convert.Block(convertMDX(t.Converter, imported[1:], text)), true
	case path.Ext(imported) == ".svg":
		return convert.Image(t.Arg("title", "alt"), imported, t.Arg("width")), true
	}
	switch t.Name {
	case "CodeBlock":
		return m.code(t), true
	case "details", "Details":
		title := t.Arg("summary")
		if g := summary().FindStringSubmatch(t.Inner); g != nil {
			title, t.Inner = g[1], strings.TrimSpace(t.Inner[len(g[0]):])
		}
		return convert.Fold(title, t.Body()), true
	case "DocCardList": // with no items it lists the folder, as a hub does
		var list strings.Builder
		for _, item := range card().FindAllString(t.Arg("items"), -1) {
			list.WriteString("- " + convert.Link(convert.Literal(property(item, "label")), property(item, "href")))
			list.WriteString(strings.TrimSuffix(": "+property(item, "description"), ": ") + "\n")
		}
		return convert.Block(list.String()), true
	case "TOCInline":
		return "", true
	case "ThemedImage":
		var images []string
		for _, g := range themedSource().FindAllStringSubmatch(t.Arg("sources"), -1) {
			images = append(images, convert.Image(t.Arg("alt"), m.file(g[2])+"#only-"+g[1], ""))
		}
		return strings.Join(images, " "), images != nil
	}
	// Prose has words such as <Region>, which are components only if something closes or imports them.
	if t.Closing == "" && imported == "" && !strings.HasSuffix(t.Opening, "/>") {
		return t.Opening, true
	}
	return "", false
}

// code takes a CodeBlock of text, of a template literal, or of a file that raw-loader imported.
func (m *mdx) code(t *convert.Tag) string {
	lang, title := t.Arg("language"), convert.Option("title", t.Arg("title"))
	switch g := expression().FindStringSubmatch(t.Inner); {
	case g == nil:
		return convert.Fence(lang+title, t.Inner)
	case g[1] == "":
		return convert.Fence(lang+title, strings.NewReplacer("\\`", "`", `\$`, "$", `\\`, `\`).Replace(g[2]))
	case m.imports[g[1]] == "":
		return t.Missing(g[1])
	default:
		return t.ShowFile(m.imports[g[1]][1:], lang, title)
	}
}
