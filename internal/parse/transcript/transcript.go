// Package transcript tells the commands of a console fence from their output.
// The highlighter and the labs both ask it, so what looks like a command is what gets run.
package transcript

import (
	"regexp"
	"strings"
)

// Kind is a line's role.
type Kind int

// The kinds.
const (
	Output       Kind = iota
	Command           // starts with Prompt
	Continuation      // follows a backslash, or is a heredoc's body or end
	Input             // starts with InputPrompt, after `$ terraform console`
)

// The prompts.
const (
	Prompt      = "$ "
	InputPrompt = "> "
)

// A console that is piped or redirected reads nothing from its prompt.
var opensConsole = regexp.MustCompile(`^\$ +(?:\w+=(?:'[^']*'|"[^"]*"|\S)* +)*(?:terraform|tofu)(?: +-\S+)* +console(?: (?:'[^']*'|"[^"]*"|[^<|;&'"])*)?$`)

// Classify returns the kind of each line. Lines come without their line feeds.
func Classify(lines []string) []Kind {
	kinds := make([]Kind, len(lines))
	inConsole := false
	for i := 0; i < len(lines); i++ {
		switch {
		case strings.HasPrefix(lines[i], Prompt):
			kinds[i] = Command
			inConsole = strings.Contains(lines[i], "console") && opensConsole.MatchString(lines[i])
			length, _ := Measure(lines[i:])
			for range length - 1 {
				i++
				kinds[i] = Continuation
			}
		case inConsole && strings.HasPrefix(lines[i], InputPrompt):
			kinds[i] = Input
		}
	}
	return kinds
}
