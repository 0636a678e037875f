package fence

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"cursus/internal/parse/highlight"
)

var typedBlocks = []string{"resource", "data", "ephemeral"}

// markTypes gives the type in each header such as `resource "aws_instance" "web"` a token of its own.
func markTypes(tokens []chroma.Token) []chroma.Token {
	for i := 0; i+2 < len(tokens); i++ {
		keyword, label := tokens[i], tokens[i+2]
		if keyword.Type != chroma.Keyword || label.Type != chroma.LiteralStringDouble || !slices.Contains(typedBlocks, keyword.Value) {
			continue
		}
		if name := strings.Trim(label.Value, `"`); isName(name) && label.Value == `"`+name+`"` {
			quote := chroma.Token{Type: label.Type, Value: `"`}
			tokens = slices.Replace(tokens, i+2, i+3, quote, chroma.Token{Type: highlight.TypeName, Value: name}, quote)
		}
	}
	return tokens
}

// keywordAtEnd returns the keyword of a header, given the code up to its type.
func keywordAtEnd(code string) string {
	code = strings.TrimRight(code, "\" \t")
	return code[strings.LastIndexAny(code, " \t\n")+1:]
}

func isName(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}
