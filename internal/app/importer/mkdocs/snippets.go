package mkdocs

import (
	"strconv"
	"strings"

	"cursus/internal/app/importer/convert"
	"cursus/internal/app/importer/legacy"
)

var (
	snippet     = legacy.Pattern(`(?m)^[ \t>]*(-+8<-+(?:[ \t]+["']([^"'\n]+)["']|\n((?s:.*?))\n[ \t]*-+8<-+))[ \t]*$`)
	snippetPart = legacy.Pattern(`^(.+?)(?::(\d*)(?::(\d*))?|:([A-Za-z][\w-]*))?$`)
)

// withSnippets brings in what --8<-- names. A fence that holds one whole file alone goes on showing that file.
func withSnippets(c *convert.Converter, text string) string {
	text = convert.InFences(text, func(info, code string) (string, string) {
		if m := snippet().FindStringSubmatch(code); m != nil && m[1] == strings.TrimSpace(code) && m[2] != "" {
			if origin := c.Find(m[2]); origin != "" && !legacy.IsMarkdown(origin) {
				return info + convert.Option("file", "/"+origin), ""
			}
		}
		return info, snippet().ReplaceAllStringFunc(code, func(line string) string {
			if text, ok := snippetText(c, snippet().FindStringSubmatch(line)); ok {
				return text
			}
			return line
		})
	})
	return convert.ReplaceBlocks(text, snippet(), func(m []string) string {
		if text, ok := snippetText(c, m); ok {
			return convert.Block(withSnippets(c, text))
		}
		return convert.Block(convert.Comment(m[1]))
	})
}

func snippetText(c *convert.Converter, m []string) (text string, ok bool) {
	for name := range strings.Lines(m[2] + m[3]) {
		part := snippetPart().FindStringSubmatch(strings.TrimSpace(name))
		if part == nil || strings.HasPrefix(part[0], ";") {
			continue
		}
		whole, ok := c.IncludedText(c.Find(part[1]))
		if !ok || part[4] != "" && !strings.Contains(whole, "[start:"+part[4]+"]") {
			c.Missing(part[0])
			return "", false
		}
		text += cut(whole, part[2], part[3], part[4])
	}
	return strings.TrimRight(text, "\n"), true
}

var sectionMark = legacy.Pattern(`(?m)^.*-+8<-+ \[(?:start|end):[\w-]+\].*\n?`)

// cut returns a file's lines from first to last, or its section of that name.
func cut(text, first, last, section string) string {
	if section != "" {
		_, text, _ = strings.Cut(text, "[start:"+section+"]")
		_, text, _ = strings.Cut(text, "\n")
		text, _, _ = strings.Cut(text, "[end:"+section+"]")
		text = text[:strings.LastIndexByte(text, '\n')+1]
	}
	lines := strings.SplitAfter(text, "\n")
	if n, err := strconv.Atoi(last); err == nil {
		lines = lines[:min(n, len(lines))]
	}
	if n, _ := strconv.Atoi(first); n > 0 {
		lines = lines[min(n-1, len(lines)):]
	}
	return sectionMark().ReplaceAllString(strings.Join(lines, ""), "")
}
