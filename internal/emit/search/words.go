package search

import (
	"unicode"
	"unicode/utf8"
)

// eachWord yields the words of text as spelt, and each pair of words joined by one of "_.-".
// Pairs let a query find for_each or count.index inside any longer name. js/search/words.js must agree.
func eachWord(text string, yield func(string)) {
	previous := -1 // where the word before starts, if a joiner follows it
	for i := 0; i < len(text); {
		start := i
		i = wordEnd(text, i)
		if i == start {
			previous = -1
		} else {
			yield(text[start:i])
			if previous >= 0 {
				yield(text[previous:i])
			}
			previous = -1
			if i < len(text) && isJoiner(rune(text[i])) {
				previous = start
			}
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		i += size
	}
}

func wordEnd(text string, i int) int {
	for i < len(text) {
		if c := text[i]; c < utf8.RuneSelf {
			if (c|0x20)-'a' >= 26 && c-'0' >= 10 {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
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
