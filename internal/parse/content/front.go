package content

import (
	"regexp"
	"strings"

	"cursus/internal/datafile"
	"cursus/internal/diag"
)

// The TOML library takes a few hundred times its input in memory.
const maxFrontMatter = 256 << 10

// readFrontMatter fills in Front and Meta, and returns whether the front matter parsed.
func (p *Page) readFrontMatter() bool {
	var closed bool
	p.Front, closed = findFrontMatter(p.Source.Text)
	if p.Front.Delimiter != "" && !closed {
		p.seal(diag.FrontMatter.At(p.Source, p.Source.RestOfLine(p.Front.Start-len(p.Front.Delimiter)-1), "the front matter is never closed",
			"end it with a line that has only "+p.Front.Delimiter))
		return false
	}
	if p.Front.Delimiter == "" {
		return p.checkStrayKeys()
	}
	if p.Front.End-p.Front.Start > maxFrontMatter {
		p.seal(diag.Limit.At(p.Source, p.Source.RestOfLine(p.Front.Start), "the front matter is over 256 KiB", "move the data to a file beside the page"))
		return false
	}
	parse, format := datafile.TOML, "TOML"
	if p.Front.Delimiter == "---" {
		parse, format = datafile.YAML, "YAML"
	}
	root, problem := parse(p.Source, p.Front.Start, p.Front.End)
	switch {
	case problem != nil && problem.PastLimit:
		p.seal(diag.Limit.At(p.Source, p.Source.RestOfLine(problem.Offset), problem.Message, problem.Hint))
	case problem != nil:
		p.seal(diag.FrontMatter.At(p.Source, p.Source.RestOfLine(problem.Offset), "the front matter is not valid "+format+": "+problem.Message, problem.Hint))
	case root.Kind != datafile.Table && root.Kind != datafile.Empty:
		p.seal(diag.FrontMatter.At(p.Source, p.Source.RestOfLine(p.Front.Start), "the front matter is "+root.Kind.String()+", not keys with values",
			"between --- lines write key: value, with a space after the colon; key = value goes between +++ lines"))
	default:
		(&metaReader{Page: p}).read(root)
		p.checkStrayKeys()
		return true
	}
	return false
}

func findFrontMatter(text string) (front FrontMatter, closed bool) {
	at, indent := 0, ""
	for line := range strings.Lines(text) {
		start := at
		at += len(line)
		trimmed := strings.TrimSpace(line)
		switch {
		case front.Delimiter != "":
			if (trimmed == front.Delimiter || trimmed == "..." && front.Delimiter == "---") && strings.Index(line, trimmed) <= len(indent) {
				front.End, front.BodyStart = start, at
				return front, true
			}
		case trimmed == "+++" || trimmed == "---":
			front.Delimiter, front.Start = trimmed, at
			indent, _, _ = strings.Cut(line, trimmed)
		case trimmed != "":
			return FrontMatter{}, false
		}
	}
	return front, false
}

var (
	strayHold  = regexp.MustCompile(`^"?(?:(?:hold|publish[_-]?hold|draft)"?\s*[:=]|(?i:(?:hold|publish[_-]?hold|draft)\s*[:=]\s*(?:true|yes|oui)\s*$))`)
	strayTitle = regexp.MustCompile(`^"?(?:title|slug)"?\s*[:=]`)
	// Under a line that was meant as a delimiter, a date may be a hold too.
	strayKey      = regexp.MustCompile(`^(?:(?:title|slug|date)\s*:|(?i:title|slug|date|hold|publish[_-]?hold|draft)\s*=)`)
	nearDelimiter = regexp.MustCompile(`^(?:\+{2,}|-{2,}|[—–]+-*)$`)
)

// checkStrayKeys seals a page whose keys landed in its body, and returns whether it found none.
func (p *Page) checkStrayKeys() bool {
	at, seen := p.Front.BodyStart, 0
	underDelimiter := p.Front.Delimiter != ""
	for line := range strings.Lines(p.Source.Text[at:]) {
		trimmed := strings.TrimSpace(line)
		if seen > 40 || strings.Contains(line, "```") || strings.Contains(line, "~~~") {
			break
		}
		isCode := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		mayBeKey := !isCode && trimmed != "" && strings.IndexByte(`"hHpPdDtTsS`, trimmed[0]) >= 0
		if mayBeKey && (strayHold.MatchString(trimmed) || underDelimiter && strayKey.MatchString(trimmed) ||
			p.Front.Delimiter == "" && seen < 3 && strayTitle.MatchString(trimmed)) {
			p.seal(diag.FrontMatter.At(p.Source, p.Source.RestOfLine(at), "this looks like front matter, but stands outside it",
				"front matter comes first in the file, between two lines of exactly +++ (TOML) or --- (YAML)"))
			return false
		}
		at += len(line)
		if underDelimiter = trimmed != "" && (underDelimiter || nearDelimiter.MatchString(trimmed)); trimmed != "" {
			seen++
		}
	}
	return true
}
