package content

import (
	"strings"
	"unicode"

	"cursus/internal/source"
)

// Slugify turns a name into a URL segment: lower case, no accents, hyphens between words.
func Slugify(name string) string {
	words := strings.FieldsFunc(source.Fold(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_' && r != '.'
	})
	return strings.Trim(strings.Join(words, "-"), ".-")
}
