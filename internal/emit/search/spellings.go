package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spellingTable lists, by length, the terms that a typo may stand for. A typo changes a word's
// length little, whereas it may put the word anywhere in the alphabet.
func spellingTable(terms []*term) table[int] {
	length := func(t *term) int { return utf8.RuneCountInString(t.name) }
	var byLength [maxTerm + 1][]*term
	for _, t := range terms {
		if !hasNumber(t.name) {
			byLength[length(t)] = append(byLength[length(t)], t)
		}
	}
	listed := slices.Concat(byLength[shortestSpelling:]...)
	return table[int]{
		kind: "spellings", rows: len(listed), fileBytes: smallFile,
		key:       func(row int) int { return length(listed[row]) },
		appendRow: func(out []byte, row int) []byte { return appendString(out, listed[row].spelling) },
	}
}

// A query's word needs one letter more than this to be corrected.
const shortestSpelling = 3

// hasNumber reports whether a word of the term starts with a digit. 1.5 is no typo for 1.6.
func hasNumber(name string) bool {
	for word := range strings.SplitSeq(name, "_") {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsDigit(first) {
			return true
		}
	}
	return false
}
