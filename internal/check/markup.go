package check

import (
	"regexp"

	"cursus/internal/diag"
	"cursus/internal/parse/content"
)

var _ = register(Rule{
	ID: diag.Markup, Severity: diag.Warning,
	Doc:  "Raw HTML was removed, a `:::` block is not closed, or a Hugo, MDX, GitBook, WordPress or Word tag is left as text.",
	Page: checkMarkup,
})

func checkMarkup(pass *Pass, page *content.Page) {
	if !page.Sealed { // else what looks like markup may be front matter, or the comment that sealed it
		pass.findInProse(page, foreignMarkup...)
	}
}

var foreignMarkup = []prosePattern{
	{
		cues:    []string{"{{<", "{{%", "{% "},
		pattern: regexp.MustCompile(`(\{\{[<%]\s*\w[\w-]*|\{% (?:hint|content-ref|code|embed|tabs?|file|stepper|step|include|swagger|highlight|raw)\b)`),
		message: "%q starts a Hugo or GitBook tag, which readers see as text", hint: "write it in Markdown: a callout, a link, or a fence with a title",
	},
	{
		cues:    []string{"<o:", "[caption", "[gallery", "[embed", "[sourcecode", "[code "},
		pattern: regexp.MustCompile(`(<o:p>|\[(?:caption|gallery|sourcecode|code) \w+=|\[embed\])`),
		message: "%q comes from Word or WordPress, and readers see it as text", hint: "remove it, or write it in Markdown",
	},
	{
		cues:    []string{"!–", "!—"},
		pattern: regexp.MustCompile(`([<‹]![–—])`),
		message: "%q is a comment with typographic dashes, which readers see", hint: "write <!-- and --> with plain hyphens",
	},
	{
		cues:    []string{"<!--"},
		pattern: regexp.MustCompile(`(?:^|[^\\])(<!--)`),
		message: "%q is not closed in this paragraph, so readers see the comment", hint: "start a comment of several paragraphs on a line of its own",
	},
}
