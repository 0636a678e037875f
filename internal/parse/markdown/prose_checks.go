package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/diag"
	"cursus/internal/source"
)

// proseCheck finds something that an editor did not mean readers to see.
type proseCheck struct {
	rule     *diag.Rule
	severity diag.Severity
	cues     []string       // one is in any match, and much quicker to seek
	pattern  *regexp.Regexp // its first group is the culprit
	message  string         // takes the culprit
	hint     string
}

var proseChecks = []proseCheck{
	{
		diag.Leftover, diag.Error, []string{"PUBLISH", "ublish"},
		regexp.MustCompile(`((?i:publish)[ \x{a0}\x{202f}*_:-]*HOLD(?:\b|_)|^\W*Publish[ \x{a0}_-]+[Hh]old\s*(?:$|[:.!(—–-]))`),
		"the hold notice %q is in the text, which holds nothing", "set hold = \"the reason\" in the front matter, or remove the notice",
	},
	{
		diag.Leftover, diag.Warning, []string{"TODO", "@t", "@T", "Todo", "ToDo", "FIXME", "TBD", "À ", "A e", "A E", "à enr", "à réd", "Lorem"},
		regexp.MustCompile(`(?:^|[\s(\[])((?:TODO|FIXME|TBD)(?:$|[\s:.,!()\]])|@(?i:todo)\b|To[Dd]o\s?:|[ÀA] (?i:enrichir)\b|À rédiger|Lorem ipsum)|[(\[](à (?:enrichir|rédiger))[)\]]`),
		"%q looks like a note to self, and readers would see it", "finish the passage, or move the note to `notes` or into a <!-- comment -->",
	},
	{
		diag.Markup, diag.Warning, []string{"{{<", "{{%", "{% "},
		regexp.MustCompile(`(\{\{[<%]\s*\w[\w-]*|\{% (?:hint|content-ref|code|embed|tabs?|file|stepper|step|include|swagger|highlight|raw)\b)`),
		"%q starts a Hugo or GitBook tag, which readers see as text", "write it in Markdown: a callout, a link, or a fence with a title",
	},
	{
		diag.Markup, diag.Warning, []string{"<o:", "[caption", "[gallery", "[embed", "[sourcecode", "[code "},
		regexp.MustCompile(`(<o:p>|\[(?:caption|gallery|sourcecode|code) \w+=|\[embed\])`),
		"%q comes from Word or WordPress, and readers see it as text", "remove it, or write it in Markdown",
	},
	{
		diag.Markup, diag.Warning, []string{"!–", "!—"}, regexp.MustCompile(`([<‹]![–—])`),
		"%q is a comment with typographic dashes, which readers see", "write <!-- and --> with plain hyphens",
	},
	{
		diag.LinkBroken, diag.Error, []string{"]("}, regexp.MustCompile(`[^\\]\]\(([^()"<>]+ [^()"<>]*\.(?:md|png|jpe?g|gif|svg|webp|pdf))(?:#[^ ()]*)?\)`),
		"%q has a space, so this is no link and readers see its brackets", "write %20 for each space, or put the path between < and >",
	},
	{
		diag.Markup, diag.Warning, []string{"<!--"}, regexp.MustCompile(`(?:^|[^\\])(<!--)`),
		"%q is not closed in this paragraph, so readers see the comment", "start a comment of several paragraphs on a line of its own",
	},
}

// A to-do list is a common example application.
var todoAsNoun = regexp.MustCompile(`(?i)\btodo[\s-](?:list|app)|(?:application|appli|liste|app) todo\b`)

func (c *compiler) checkProse(raw string, offset int) {
	if len(c.proseChecks) == 0 || c.rawHTML.inCode() {
		return
	}
	// Emphasis may split a notice, as in **Publish** HOLD.
	if rest := c.file.Text[min(offset+len(raw), len(c.file.Text)):]; strings.HasPrefix(rest, "*") || strings.HasPrefix(rest, "_") {
		raw += splitNotice.FindString(rest)
	}
	c.doc.Findings = append(c.doc.Findings, runChecks(c.proseChecks, c.file, raw, offset)...)
}

var splitNotice = regexp.MustCompile(`^[ \x{a0}\x{202f}*_:-]{1,12}HOLD\b`)

// CheckText finds, in text that stands at an offset of file, what readers were not meant to see.
func CheckText(file *source.File, text string, offset int) []diag.Finding {
	return runChecks(proseChecks, file, text, offset)
}

// checksFor leaves out the checks that nothing in a whole page can trip.
func checksFor(page string) []proseCheck {
	return slices.DeleteFunc(slices.Clone(proseChecks), func(check proseCheck) bool { return !containsAny(page, check.cues) })
}

func runChecks(checks []proseCheck, file *source.File, text string, offset int) (findings []diag.Finding) {
	for _, check := range checks {
		if !containsAny(text, check.cues) {
			continue
		}
		m := check.pattern.FindStringSubmatchIndex(text)
		if m == nil || check.rule == diag.Leftover && check.severity == diag.Warning && todoAsNoun.MatchString(text) {
			continue
		}
		start, end := m[2], m[3]
		if start < 0 {
			start, end = m[4], m[5]
		}
		culprit := strings.Trim(text[start:end], " :.,()]")
		findings = append(findings, check.rule.At(file, file.RestOfLine(offset+start), fmt.Sprintf(check.message, culprit), check.hint).As(check.severity))
	}
	return findings
}

func containsAny(text string, cues []string) bool {
	for _, cue := range cues {
		if strings.Contains(text, cue) {
			return true
		}
	}
	return false
}

var mdxImport = regexp.MustCompile(`^import\s+(?:\w+|\{[^}]*\})\s+from\s+['"]`)

// Some French keyboards type a no-break space if the key that gave # or : is still down.
var gluedMarker = regexp.MustCompile(`^(?:#{1,6}|:{3,}\pL*|(?:!!!|\?\?\?)(?: \pL+)?)\x{a0}`)

// checkParagraph reports lines that failed to become what was meant, and returns whether n is prose.
func (c *compiler) checkParagraph(n ast.Node) bool {
	if n.Lines().Len() == 0 {
		return false
	}
	text := c.src[n.Pos():]
	if bytes.HasPrefix(text, []byte("import")) && mdxImport.Match(n.Lines().Value(c.src)) {
		c.report(diag.Markup, c.file.RestOfLine(n.Pos()), "an MDX import, which readers see as text", "remove it; Cursus reads Markdown, with no components")
		return false
	}
	for i := range n.Lines().Len() {
		line := n.Lines().At(i)
		switch text := bytes.TrimSpace(line.Value(c.src)); {
		case isColonCloser(text):
			c.report(diag.Markup, c.file.RestOfLine(line.Start), "this ::: closes no block, and readers see it", "remove it, or open a block above it, as in :::tip")
		case bytes.Contains(text, []byte(noBreakSpace)) && gluedMarker.Match(text):
			c.report(diag.Markup, c.file.RestOfLine(line.Start), "a no-break space follows this marker, so readers see it as text", "type an ordinary space")
		case bytes.Contains(text, []byte("---")) && isDelimiterRow(string(text)):
			c.report(diag.Table, c.file.RestOfLine(line.Start), "this delimiter row makes no table, and readers see its dashes",
				"put a header with as many cells on the line above it, or remove it")
		}
	}
	return !bytes.HasPrefix(text, []byte("{%")) && !bytes.HasPrefix(text, []byte("{{")) && n.FirstChild() != nil && n.FirstChild().Kind() != ast.KindRawHTML
}
