package transcript

import (
	"regexp"
	"strings"
)

// Backslash is what Measure reports of a command whose last line ends with one.
const Backslash = `\`

// Measure returns how many lines the command on lines[0] takes. If the lines run out first,
// unclosed is Backslash or the word that would end its heredoc.
func Measure(lines []string) (length int, unclosed string) {
	var s scanner
	for continued := true; continued; length++ {
		if length == len(lines) {
			return length, Backslash
		}
		continued = s.scan(lines[length])
	}
	for _, h := range s.heredocs {
		for closed := false; !closed; length++ {
			if length == len(lines) {
				return length, h.word
			}
			closed = h.endsAt(lines[length])
		}
	}
	return length, ""
}

type heredoc struct {
	word     string
	indented bool // <<- allows tabs before the word
}

func (h heredoc) endsAt(line string) bool {
	if h.indented {
		line = strings.TrimLeft(line, "\t")
	}
	return line == h.word
}

// scanner knows just enough of the shell's quoting to find heredocs and continuations.
type scanner struct {
	quote    byte
	heredocs []heredoc
}

var (
	heredocStart = regexp.MustCompile(`^<<(-?)[ \t]*((?:'[^']+'|"[^"]+"|\\?[^\s'"\\<>|&;()])+)`)
	unquote      = strings.NewReplacer(`'`, "", `"`, "", `\`, "")
)

// scan reads one line of a command, and reports whether a backslash continues it.
func (s *scanner) scan(line string) bool {
	arithmetic := false // where << is a shift
	for i := 0; i < len(line); i++ {
		c, rest := line[i], line[i:]
		switch {
		case rest == Backslash:
			return true
		case c == '\\' && s.quote != '\'':
			i++
		case s.quote != 0:
			if c == s.quote {
				s.quote = 0
			}
		case c == '\'' || c == '"':
			s.quote = c
		case c == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
			return false
		case strings.HasPrefix(rest, "(("), strings.HasPrefix(rest, "))"):
			arithmetic = c == '('
		case strings.HasPrefix(rest, "<<<"):
			i += 2
		case c == '<' && !arithmetic:
			if m := heredocStart.FindStringSubmatch(rest); m != nil {
				s.heredocs = append(s.heredocs, heredoc{unquote.Replace(m[2]), m[1] != ""})
				i += len(m[0]) - 1
			}
		}
	}
	return false
}
