package check

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"cursus/internal/parse/markdown"
	"cursus/internal/parse/tf"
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
func (p pair) commands(sameOutline bool) {
	here, there := shellFences(p.page), shellFences(p.twin)
	if len(here) != len(there) {
		if sameOutline {
			p.compareCommands(commandsOf(here...), commandsOf(there...), endOf(p.page), endOf(p.twin))
		}
		return
	}
	for i, fence := range here {
		if fence.Code != there[i].Code && !slices.Equal(uncommented(fence.Code), uncommented(there[i].Code)) { // most twins need no second parse
			p.compareCommands(commandsOf(fence), commandsOf(there[i]), fence.Span.Start, there[i].Span.Start)
		}
	}
}

func uncommented(code string) []string {
	return slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool { return strings.HasPrefix(line, "# ") })
}

// compareCommands reports the first that differs. The offsets stand for one that a side lacks.
func (p pair) compareCommands(here, there []command, offset, twinOffset int) {
	i := firstDifference(here, there, sameCommand)
	if i == len(here) && i == len(there) {
		return
	}
	describe := func(commands []command, otherwise int) (int, string) {
		if i == len(commands) {
			return otherwise, code("")
		}
		line, _, _ := strings.Cut(strings.TrimSpace(commands[i].Text), "\n")
		return commands[i].offset, code(line)
	}
	offset, hereText := describe(here, offset)
	twinOffset, thereText := describe(there, twinOffset)
	p.differ(offset, twinOffset, "the command", hereText, thereText)
}

func sameCommand(a, b command) bool {
	if a.Syntax == nil || b.Syntax == nil { // a console's input, or what no shell would run
		_, differs := tf.Drift(a.Text, b.Text)
		return !differs
	}
	return slices.EqualFunc(partsOf(a.Entry), partsOf(b.Entry), func(x, y commandPart) bool {
		return x == y || x.name == y.name && x.name != "" && tf.SameString(x.name, x.text, y.text)
	})
}

// commandPart is a word or an operator. A word that is the value of a flag or a variable has its name.
type commandPart struct{ name, text string }

func partsOf(entry transcript.Entry) (parts []commandPart) {
	passedOn := false // what is printed goes to a file or a program
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			passedOn = passedOn || len(node.Redirs) > 0
		case *syntax.BinaryCmd:
			parts, passedOn = append(parts, commandPart{text: node.Op.String()}), passedOn || node.Op == syntax.Pipe
		case *syntax.Redirect:
			parts = append(parts, commandPart{text: node.Op.String()})
			if node.Hdoc != nil {
				parts = append(parts, commandPart{"content", entry.Word(node.Hdoc).Text + "\n"})
				return false
			}
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				parts = append(parts, commandPart{node.Name.Value, unquote(entry.Word(node.Value))})
				return false
			}
		case *syntax.CallExpr:
			for _, assign := range node.Assigns {
				syntax.Walk(assign, visit)
			}
			parts = append(parts, callParts(entry, node.Args, passedOn)...)
			return false
		case *syntax.Word:
			parts = append(parts, commandPart{text: entry.Word(node).Text})
			return false
		}
		return true
	}
	syntax.Walk(entry.Syntax, visit)
	return parts
}

func callParts(entry transcript.Entry, args []*syntax.Word, passedOn bool) (parts []commandPart) {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = unquote(entry.Word(arg))
	}
	if len(words) > 1 && (words[0] == "echo" || words[0] == "printf") {
		printed := commandPart{"text", strings.Join(words[1:], " ")}
		if !passedOn && !strings.Contains(printed.text, "$") {
			printed.name = "message"
		}
		return []commandPart{{text: words[0]}, printed}
	}
	for i, word := range words {
		part := commandPart{text: word}
		name, value, isPair := strings.Cut(strings.TrimPrefix(word, "-var="), "=")
		switch {
		case isPair:
			part = commandPart{name, value}
		case i > 0 && words[0] == "git" && strings.HasPrefix(words[i-1], "-") && strings.HasSuffix(words[i-1], "m"):
			part.name = "message"
		case i > 0 && strings.HasPrefix(words[i-1], "--"):
			part.name = words[i-1]
		}
		if start, end := strings.Index(part.text, "<"), strings.LastIndex(part.text, ">"); start >= 0 && end > start {
			part.text = part.text[:start] + "<>" + part.text[end+1:] // a placeholder
		}
		parts = append(parts, part)
	}
	return parts
}

// unquote also takes the quotes off a word that has a variable in it.
func unquote(word transcript.Word) string {
	if word.Literal {
		return word.Text
	}
	return cmp.Or(strings.Trim(word.Text, `"`), word.Text)
}
