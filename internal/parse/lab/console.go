package lab

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cursus/internal/parse/markdown"
	"cursus/internal/parse/transcript"
)

var printsExitCode = regexp.MustCompile(`^\s*echo\s+(?:\$\?|"\$\?")\s*(?:#.*)?$`)

// commands adds the steps of a console fence.
func (p *parser) commands(f markdown.Fence) {
	reported := len(p.findings)
	steps := p.readTranscript(f)
	if len(steps) == 0 {
		if len(p.findings) == reported {
			p.report(f.Span.Start, "this console fence has no command", "write one after `$ `, or remove `lab`")
		}
		return
	}
	for _, step := range steps {
		if p.previous != nil && p.previous.Exit == 0 && printsExitCode.MatchString(step.Command.Script) {
			p.previous.Exit = AnyExit
		}
		p.previous = step.Command
	}
	p.exitOption(f, steps[len(steps)-1].Command)
	p.outputOption(f, steps)
	p.lab.Steps = append(p.lab.Steps, steps...)
}

func (p *parser) readTranscript(f markdown.Fence) []Step {
	lines := strings.Split(strings.TrimSuffix(f.Code, "\n"), "\n")
	var steps []Step
	var current *Command
	strayed := false
	for i, kind := range transcript.Classify(lines) {
		switch {
		case kind == transcript.Command:
			current = &Command{Script: p.script(lines[i:], f.Lines[i])}
			steps = append(steps, Step{Offset: f.Lines[i], Command: current})
		case kind == transcript.Input:
			input := strings.TrimSpace(strings.TrimPrefix(lines[i], transcript.InputPrompt))
			if input == "" || input == "exit" { // each run of the console ends by itself
				continue
			}
			if current.Input == "" && current.Expected == nil { // it only opened the console
				steps = steps[:len(steps)-1]
			}
			current = &Command{Script: current.Script, Input: input}
			steps = append(steps, Step{Offset: f.Lines[i], Command: current})
		case kind == transcript.Continuation || strings.TrimSpace(lines[i]) == "":
		case current != nil:
			current.Expected = append(current.Expected, Line{lines[i], f.Lines[i]})
		case !strayed:
			strayed = true
			p.report(f.Lines[i], "this line is output, but no command comes before it",
				"start a command with `$` and an ordinary space, and put its output in the same fence")
		}
	}
	return steps
}

// script returns the command that starts on lines[0], at offset, without its prompt.
func (p *parser) script(lines []string, offset int) string {
	length, unclosed := transcript.Measure(lines)
	script := strings.TrimPrefix(strings.Join(lines[:length], "\n"), transcript.Prompt)
	switch {
	case unclosed == transcript.Backslash:
		p.report(offset, "this command ends with a backslash, but no line follows", "finish the command, or remove the backslash")
	case unclosed != "":
		p.report(offset, "this command's heredoc is not closed", fmt.Sprintf("end it with %s alone on a line, with no space around it", unclosed))
	case strings.TrimSpace(script) == "":
		p.report(offset, "this prompt has no command", "write one, or remove the line")
	}
	return script
}

func (p *parser) exitOption(f markdown.Fence, last *Command) {
	text, ok := f.Options["exit"]
	if !ok {
		return
	}
	switch code, err := strconv.ParseUint(text, 10, 8); {
	case err != nil:
		p.report(f.Span.Start, fmt.Sprintf("exit=%s is not an exit code", text), "write a number from 0 to 255, such as exit=1")
	case code != 0 && printsExitCode.MatchString(last.Script):
		p.report(f.Span.Start, fmt.Sprintf("exit=%s is about the fence's last command, and `echo $?` always exits with 0", text),
			"remove the option: the line under `$ echo $?` already checks the code")
	default:
		last.Exit = int(code)
	}
}

func (p *parser) outputOption(f markdown.Fence, steps []Step) {
	text, ok := f.Options["output"]
	if !ok {
		return
	}
	if text != "none" {
		p.report(f.Span.Start, fmt.Sprintf("output=%s means nothing", text), "write output=none to demand no output, or remove the option")
		return
	}
	applies := false
	for _, step := range steps {
		step.Command.Silent = step.Command.Expected == nil
		applies = applies || step.Command.Silent
	}
	if !applies {
		p.report(f.Span.Start, "output=none demands no output, but every command here shows some", "remove the option, or the lines under the command")
	}
}
