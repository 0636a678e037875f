package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"cursus/internal/source"
)

const maxTerm = 64 // characters; a longer word is cut, as it is in a query

// words yields each word of text as spelt and, if one of "_.-" joins it to the word before, that pair.
// Pairs let a query find for_each or count.index inside any longer name. js/search/words.js must agree.
func words(text []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(word, pair []byte) bool) {
		lastStart, lastEnd := 0, -2
		for start := 0; start < len(text); {
			end := wordEnd(text, start)
			if end > start {
				var pair []byte
				if lastEnd == start-1 && isJoiner(rune(text[lastEnd])) {
					pair = text[lastStart:end]
				}
				if !yield(text[start:end], pair) {
					return
				}
				lastStart, lastEnd = start, end
			}
			_, size := utf8.DecodeRune(text[end:])
			start = end + size
		}
	}
}

func wordEnd(text []byte, i int) int {
	for i < len(text) {
		if c := text[i]; c < utf8.RuneSelf {
			if (c|0x20)-'a' >= 26 && c-'0' >= 10 {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) {
			break
		}
		i += size
	}
	return i
}

func isJoiner(r rune) bool {
	return r == '_' || r == '.' || r == '-'
}

// normalize folds a word and makes all joiners alike, so that prevent-destroy finds prevent_destroy.
func normalize(word string) string {
	length := 0
	return strings.Map(func(r rune) rune {
		length++
		switch {
		case length > maxTerm:
			return -1
		case isJoiner(r):
			return '_'
		}
		return r
	}, source.Fold(word))
}
