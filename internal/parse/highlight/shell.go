package highlight

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// shellLexer stands in for chroma's bash lexer, which is a large part of a build's time,
// and does not tell a command and its options from their arguments.
type shellLexer struct {
	rest      string
	tokens    []chroma.Token
	atCommand bool   // the next word names a command
	heredoc   string // the word that ends a heredoc opened on this line
}

const shellOperators = "|&;<>()`"

var (
	// After these, a command comes next.
	openingKeywords = strings.Fields("if then elif else while until do time ! {")
	otherKeywords   = strings.Fields("fi for done case esac function select }")
	shellVariable   = regexp.MustCompile(`^\$(?:[A-Za-z_]\w*|\{[^}\n]{0,200}\}|[\d?@#*$!])`)
	heredocStart    = regexp.MustCompile(`^<<-?[ \t]*['"\\]?([A-Za-z_][\w-]*)['"]?`)
)

func shellTokens(code string) []chroma.Token {
	l := shellLexer{rest: code, atCommand: true, tokens: make([]chroma.Token, 0, len(code)/4)}
	for l.rest != "" {
		switch c := l.rest[0]; {
		case c == '\n':
			l.lineEnd()
		case c == ' ' || c == '\t':
			l.take(chroma.Text, len(l.rest)-len(strings.TrimLeft(l.rest, " \t")))
		case strings.HasPrefix(l.rest, "\\\n"):
			l.take(chroma.LiteralStringEscape, 2)
		case c == '#':
			l.take(chroma.CommentSingle, l.until("\n"))
		case strings.IndexByte(shellOperators, c) >= 0:
			l.operator()
		default:
			l.word()
		}
	}
	return l.tokens
}

func (l *shellLexer) take(kind chroma.TokenType, size int) {
	size = min(size, len(l.rest))
	l.tokens, l.rest = append(l.tokens, chroma.Token{Type: kind, Value: l.rest[:size]}), l.rest[size:]
}

// until returns the size, at least 1, of the text before the next of some bytes.
func (l *shellLexer) until(stops string) int {
	if i := strings.IndexAny(l.rest[1:], stops); i >= 0 {
		return 1 + i
	}
	return len(l.rest)
}

func (l *shellLexer) lineEnd() {
	l.take(chroma.Text, 1)
	l.atCommand = true
	for l.heredoc != "" && l.rest != "" {
		line, _, _ := strings.Cut(l.rest, "\n")
		if strings.TrimSpace(line) == l.heredoc {
			l.heredoc = ""
		}
		l.take(chroma.LiteralStringHeredoc, len(line)+1)
	}
}

func (l *shellLexer) operator() {
	c := l.rest[0]
	if strings.HasPrefix(l.rest, "<<<") || strings.HasPrefix(l.rest, ">&") {
		l.take(chroma.Operator, len(l.rest)-len(strings.TrimLeft(l.rest, "<>&")))
	} else if m := heredocStart.FindStringSubmatch(l.rest); m != nil {
		l.heredoc = m[1]
		l.take(chroma.LiteralStringHeredoc, len(m[0]))
	} else {
		l.take(chroma.Operator, 1)
		l.atCommand = c != '<' && c != '>' && c != ')'
	}
}

// word takes the quoted, expanded and plain pieces of one word.
func (l *shellLexer) word() {
	const wordEnd = " \t\n" + shellOperators
	plain := l.rest[:l.until(wordEnd+`'"$\=`)]
	isAssignment := l.atCommand && strings.HasPrefix(l.rest[len(plain):], "=")
	switch {
	case strings.IndexByte(`'"$\`, plain[0]) >= 0:
	case isAssignment:
		l.take(chroma.NameVariable, len(plain))
	case l.atCommand && (slices.Contains(openingKeywords, plain) || slices.Contains(otherKeywords, plain)):
		l.take(chroma.Keyword, len(plain))
	case l.atCommand:
		l.take(chroma.NameBuiltin, len(plain))
	case plain[0] == '-':
		l.take(chroma.NameAttribute, len(plain))
	}
	l.atCommand = isAssignment || l.atCommand && (plain == "export" || plain == "sudo" || slices.Contains(openingKeywords, plain))
	for l.rest != "" && strings.IndexByte(wordEnd, l.rest[0]) < 0 {
		switch l.rest[0] {
		case '\'':
			l.take(chroma.LiteralStringSingle, l.until("'")+1)
		case '"':
			l.doubleQuoted()
		case '$':
			l.expansion(chroma.Operator)
		case '\\':
			l.escape(chroma.LiteralStringEscape)
		default:
			l.take(chroma.Text, l.until(wordEnd+`'"$\`))
		}
	}
}

func (l *shellLexer) doubleQuoted() {
	l.take(chroma.LiteralStringDouble, 1)
	for l.rest != "" && l.rest[0] != '"' {
		switch l.rest[0] {
		case '$':
			l.expansion(chroma.LiteralStringDouble)
		case '\\':
			l.escape(chroma.LiteralStringDouble)
		default:
			l.take(chroma.LiteralStringDouble, l.until(`"$\`))
		}
	}
	l.take(chroma.LiteralStringDouble, 1)
}

// expansion takes a variable, or else the lone $ as kind.
func (l *shellLexer) expansion(kind chroma.TokenType) {
	if variable := shellVariable.FindString(l.rest); variable != "" {
		l.take(chroma.NameVariable, len(variable))
	} else {
		l.take(kind, 1)
	}
}

func (l *shellLexer) escape(kind chroma.TokenType) {
	_, size := utf8.DecodeRuneInString(l.rest[1:])
	l.take(kind, 1+size)
}
