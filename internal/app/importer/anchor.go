package importer

import (
	"strings"
	"unicode"

	"cursus/internal/app/importer/legacy"
	"cursus/internal/source"
)

// anchor finds a heading's anchor from another tool's, which may differ in accents and punctuation.
func (l *linker) anchor(target *legacy.Page, written string) string {
	if target == nil {
		return written
	}
	if l.anchors[target] == nil {
		l.anchors[target] = parse(target, pageText(target)).Doc.Anchors
	}
	letters := func(anchor string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, source.Fold(anchor))
	}
	var alike []string
	for anchor := range l.anchors[target] {
		if letters(anchor) == letters(written) {
			alike = append(alike, anchor)
		}
	}
	if len(alike) != 1 {
		return written
	}
	return alike[0]
}
