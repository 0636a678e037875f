package check

import (
	"slices"
	"strings"

	"cursus/internal/parse/markdown"
	"cursus/internal/parse/transcript"
	"cursus/internal/site"
)

// command is something that a lesson has its reader type.
type command struct {
	transcript.Entry
	offset int // in the page
}

func shellFences(page *site.Page) (fences []*markdown.Fence) {
	for i, code := range page.Code {
		if code.Calls != nil || transcript.IsLabel(page.Doc.Fences[i].Lang) {
			fences = append(fences, &page.Doc.Fences[i])
		}
	}
	return fences
}

func commandsOf(fences ...*markdown.Fence) (commands []command) {
	for _, f := range fences {
		for _, entry := range transcript.Read(f.Lang, f.Code) {
			if entry.Kind == transcript.Command || entry.Kind == transcript.Input {
				commands = append(commands, command{entry, f.FileOffset(entry.Lines[0].Offset + len(entry.Lines[0].Prompt))})
			}
		}
	}
	return commands
}

// commands compares fence by fence or, where one twin has more fences, the whole page.
func (c comparison) commands(sameOutline bool) {
	here, there := shellFences(c.page), shellFences(c.twin)
	if len(here) != len(there) {
		if sameOutline {
			c.compareCommands(commandsOf(here...), commandsOf(there...), endOf(c.page), endOf(c.twin))
		}
		return
	}
	for i, fence := range here {
		if fence.Code != there[i].Code && !slices.Equal(uncommented(fence.Code), uncommented(there[i].Code)) { // most twins need no second parse
			c.compareCommands(commandsOf(fence), commandsOf(there[i]), fence.Span.Start, there[i].Span.Start)
		}
	}
}

func uncommented(code string) []string {
	return slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool { return strings.HasPrefix(line, "# ") })
}

// compareCommands reports the first that differs. The offsets stand for one that a side lacks.
func (c comparison) compareCommands(here, there []command, offset, twinOffset int) {
	i := firstDifference(here, there, sameCommand)
	if i == len(here) && i == len(there) {
		return
	}
	describe := func(commands []command, otherwise int) (int, string) {
		if i == len(commands) {
			return otherwise, quotedCode("")
		}
		line, _, _ := strings.Cut(strings.TrimSpace(commands[i].Text), "\n")
		return commands[i].offset, quotedCode(line)
	}
	offset, hereText := describe(here, offset)
	twinOffset, thereText := describe(there, twinOffset)
	c.differ(offset, twinOffset, "the command", hereText, thereText)
}
