package convert

import (
	"regexp"
	"strings"

	"cursus/internal/app/importer/legacy"
)

var (
	frameElement = legacy.Pattern(`(?s)(<iframe\s[^>]*>.*?</iframe>)`)
	preElement   = legacy.Pattern(`(?s)\A<pre[\s>].*?</pre>`)
	// A mask has NULs for the whole of a <pre>, and of any other code.
	codeOnOwnLines = legacy.Pattern(`(?m)^\x00+$`)
	markdownFlag   = legacy.Pattern(`(<\w+(?:\s[^<>]*?)?)\s+markdown(?:="[^"]*"|=\w+)?([\s>])`)
)

// RawHTML mends the HTML in a page's Markdown that Cursus would refuse or leave unchecked:
// a frame becomes a link, and a <pre> a fence.
func RawHTML(p *legacy.Page, markdown string) string {
	markdown = ReplaceBlocks(markdown, frameElement(), func(m []string) string { return Block(FromHTML(p, m[0])) })
	markdown = InProse(markdown, markdownFlag(), func(m []string) string { return m[1] + m[2] })
	var out layout
	at := 0
	for _, m := range codeOnOwnLines().FindAllStringIndex(maskMarkdown(markdown), -1) {
		if code := markdown[m[0]:m[1]]; preElement().FindString(code) == code && !strings.Contains(code, "<a ") {
			out.text(markdown[at:m[0]])
			out.put(Block(FromHTML(p, code)))
			at = m[1]
		}
	}
	out.text(markdown[at:])
	return out.String()
}

// ReplaceBlocks replaces each match that stands outside code by Markdown, which may be a Block.
// The match is pattern's first group, so that the rest of it can say what comes before.
func ReplaceBlocks(text string, pattern *regexp.Regexp, replace func(groups []string) string) string {
	var out layout
	at := 0
	for _, m := range pattern.FindAllStringSubmatchIndex(maskMarkdown(text), -1) {
		out.text(text[at:m[2]])
		out.put(replace(groupsAt(text, m)))
		at = m[3]
	}
	out.text(text[at:])
	return out.String()
}
