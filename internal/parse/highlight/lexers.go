package highlight

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"cursus/internal/parse/transcript"
)

// maxLexed keeps chroma's regular expressions, some of which are quadratic, off very long code.
const maxLexed = 64 << 10

var (
	shellLabels      = []string{"bash", "sh", "shell", "zsh", "ksh"}
	transcriptLabels = []string{"console", "shell-session", "shellsession", "sh-session", "bash-session", "terminal"}
)

// lexerByName avoids lexers.Get, which tries every file pattern on a name that it does not know.
var lexerByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		config := lexer.Config()
		for _, pattern := range config.Filenames {
			if extension, ok := strings.CutPrefix(pattern, "*."); ok && byName[extension] == nil {
				byName[extension] = lexer
			}
		}
		for _, name := range append([]string{config.Name}, config.Aliases...) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	return byName
})

// Knows reports whether lang names a language.
func Knows(lang string) bool {
	return slices.Contains(shellLabels, lang) || slices.Contains(transcriptLabels, lang) || lexerByName()[lang] != nil
}

// Tokens lexes code in any language but HCL, and says whether it belongs in a terminal.
func Tokens(lang, code string) (tokens []chroma.Token, terminal bool) {
	shell := slices.Contains(shellLabels, lang)
	switch {
	case slices.Contains(transcriptLabels, lang), (shell || lang == "") && startsWithPrompt(code):
		return transcriptTokens(code), true
	case shell:
		return shellTokens(code), true
	}
	return lex(lexerByName()[lang], code), lang == "powershell"
}

func startsWithPrompt(code string) bool {
	for line := range strings.Lines(code) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			return strings.HasPrefix(line, "$ ")
		}
	}
	return false
}

func plain(code string) []chroma.Token { return []chroma.Token{{Type: chroma.Text, Value: code}} }

func lex(lexer chroma.Lexer, code string) []chroma.Token {
	if lexer == nil || len(code) > maxLexed {
		return plain(code)
	}
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code)
	// Some of chroma's lexers drop text that no group of a rule captures.
	if err != nil || chroma.Stringify(tokens...) != code {
		return plain(code)
	}
	return tokens
}

// transcriptTokens tells prompts and output from commands, which is what the copy button goes by.
func transcriptTokens(code string) (tokens []chroma.Token) {
	lines := strings.Split(strings.TrimSuffix(code, "\n"), "\n")
	kinds := transcript.Classify(lines)
	if code == "" || !slices.Contains(kinds, transcript.Command) {
		return plain(code)
	}
	for i := 0; i < len(lines); i++ {
		if kinds[i] == transcript.Output {
			tokens = append(tokens, chroma.Token{Type: chroma.GenericOutput, Value: lines[i] + "\n"})
			continue
		}
		first := i
		for i+1 < len(lines) && kinds[i+1] == transcript.Continuation {
			i++
		}
		command := strings.Join(lines[first:i+1], "\n") + "\n"
		promptSize := min(len("$ "), len(lines[first]))
		tokens = append(tokens, chroma.Token{Type: chroma.GenericPrompt, Value: command[:promptSize]})
		if kinds[first] == transcript.Input {
			tokens = append(tokens, plain(command[promptSize:])...)
		} else {
			tokens = append(tokens, shellTokens(command[promptSize:])...)
		}
	}
	return tokens
}
