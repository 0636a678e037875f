package docusaurus

import (
	"cmp"
	"path"
	"strings"

	"cursus/internal/app/importer/convert"
	"cursus/internal/app/importer/legacy"
)

var (
	mdxCodeBlock = legacy.Pattern("(?ms)^```mdx-code-block\n(.*?)\n```$|^````mdx-code-block\n(.*?)\n````$")
	importLine   = legacy.Pattern(`(?m)^import\s+(?:([\w$]+)|[\w$,\s]*\{[^{}]*\}|\* as \w+)\s+from\s+['"]([^'"\n]+)['"];?[ \t]*(?:\n|\z)`)
	exportLines  = legacy.Pattern(`(?m)^export (?:const|function|default|let|var) .*(?:\n.+)*`)
	headingID    = legacy.Pattern(`(?m)^(#+ .*?)(?:\\\{(#[^\s{}]+)\}|\{/\* *(#[^\s{}]+) *\*/\})[ \t]*$`)
	jsComment    = legacy.Pattern(`(\{/\*((?s:.*?))\*/\})`)
	// The ways in which an attribute names a file: require(…), useBaseUrl(…), or what was imported.
	fileAttribute  = legacy.Pattern(`\b(src|href|poster)=\{\s*(?:(?:require|useBaseUrl)\(\s*['"]([^'"]+)['"]\s*\)(?:\.default)?|(\w+))\s*\}`)
	fromRoot       = legacy.Pattern(`\]\((?:@site|pathname://)/`)
	reactAttribute = legacy.Pattern(`\s(?:style=\{\{[^{}]*\}\}|className="[^"]*")`)
	expression     = legacy.Pattern("(?s)^\\{\\s*(?:([\\w$]+)|`(.*)`)\\s*\\}$")
	card           = legacy.Pattern(`\{[^{}]*\bhref\s*:[^{}]*\}`)
	themedSource   = legacy.Pattern(`(light|dark)\s*:[^'",]*['"]([^'"]+)`)
	summary        = legacy.Pattern(`(?s)^<summary[^>]*>(.*?)</summary>`)

	program = legacy.Cause{What: "Pages hold JavaScript, which Cursus does not run", Advice: "It is left as a comment. Write what it gave in Markdown."}
)

// mdx converts one file: a page, or a part that it imports.
type mdx struct {
	*convert.Converter
	dir     string
	imports map[string]string // from a name to a path from the source's root
}

func (r *reader) convert(p *legacy.Page) {
	c := &convert.Converter{Site: r.Site, Page: p, Syntax: convert.JSX}
	p.Body = convert.RawHTML(p, convertMDX(c, p.Origin, p.Body))
}

func convertMDX(c *convert.Converter, origin, text string) string {
	m := &mdx{c, path.Dir(origin), map[string]string{}}
	outer := c.Own
	c.Own = m.component
	defer func() { c.Own = outer }()

	text = mdxCodeBlock().ReplaceAllString(text, "$1$2")
	text = convert.InProse(text, importLine(), func(g []string) string {
		m.imports[g[1]] = m.file(g[2][strings.LastIndexByte(g[2], '!')+1:])
		return ""
	})
	text = convert.InProse(text, exportLines(), func(g []string) string {
		first, _, _ := strings.Cut(g[0], "\n")
		c.Page.Note(program, first)
		return convert.Comment(g[0])
	})
	text = convert.InProse(text, headingID(), func(g []string) string { return g[1] + "{" + g[2] + g[3] + "}" })
	text = convert.ReplaceBlocks(text, jsComment(), func(g []string) string { return convert.Comment(strings.Join(strings.Fields(g[2]), " ")) })
	text = convert.InProse(text, fileAttribute(), func(g []string) string {
		if g[2] == "" && m.imports[g[3]] == "" {
			return g[0]
		}
		return g[1] + `="` + convert.Destination(cmp.Or(m.imports[g[3]], m.file(g[2]))) + `"`
	})
	text = convert.InProse(text, fromRoot(), func(g []string) string {
		return "](/"
	})
	text = convert.InProse(text, reactAttribute(), func([]string) string { return "" })
	return c.Convert(text)
}

// file returns the path from the source's root of what a script names.
func (m *mdx) file(name string) string {
	if strings.HasPrefix(name, ".") {
		return path.Join("/", m.dir, name)
	}
	return path.Join("/", strings.TrimPrefix(name, "@site/"))
}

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
