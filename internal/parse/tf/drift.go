package tf

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
)

// Difference is where two snippets part. A or B is empty where that snippet has ended.
type Difference struct {
	OffsetA, OffsetB int    // bytes into each snippet
	A, B             string // what stands there, on one line
}

// Drift returns the first difference between twins that translation does not explain. It may
// find none though the shapes differ, since a phrase can be translated by a single word.
func Drift(a, b string) (d Difference, differs bool) {
	textA, textB := lex(withFinalNewline(a), 0), lex(withFinalNewline(b), 0)
	if textA.limit != nil || textB.limit != nil {
		return Difference{}, false
	}
	atomsA, atomsB := appendAtoms(nil, textA), appendAtoms(nil, textB)
	for i := range max(len(atomsA), len(atomsB)) {
		if i < len(atomsA) && i < len(atomsB) && atomsA[i].matches(atomsB[i]) {
			continue
		}
		d.OffsetA, d.A = quote(a, atomsA, i)
		d.OffsetB, d.B = quote(b, atomsB, i)
		return d, true
	}
	return Difference{}, false
}

func (a atom) matches(b atom) bool {
	if a.kind == b.kind {
		return a.key == b.key
	}
	isPhrase := func(x atom) bool { return x.kind == proseAtom && x.key == "" }
	isOneWord := func(x atom) bool { return x.kind == valueAtom && isWord(x.key) }
	return isPhrase(a) && isOneWord(b) || isOneWord(a) && isPhrase(b)
}

const maxQuoted = 60 // characters

// quote returns the place and the text of atom i, or the end of the code if there is none.
func quote(code string, atoms []atom, i int) (offset int, shown string) {
	if i >= len(atoms) {
		return max(len(strings.TrimRight(code, " \t\n"))-1, 0), ""
	}
	start, end := min(atoms[i].start, len(code)), min(atoms[i].end, len(code))
	shown = strings.TrimSpace(restOfLine(code[:end], start))
	if runes := []rune(shown); len(runes) > maxQuoted {
		shown = string(runes[:maxQuoted]) + "…"
	}
	return start, shown
}

var atomBuffers = sync.Pool{New: func() any { return new([]atom) }}

// shape hashes what Drift compares, so that most twins need no second look.
func shape(t text) uint64 {
	if t.limit != nil {
		return 0
	}
	atoms := atomBuffers.Get().(*[]atom)
	defer atomBuffers.Put(atoms)
	*atoms = appendAtoms((*atoms)[:0], t)
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, a := range *atoms {
		hash.WriteString(a.key)
		hash.WriteByte(byte(a.kind))
	}
	return hash.Sum64()
}

// SameString reports whether two strings outside HCL may be translations of each other, as the
// value of an argument with this name.
func SameString(name, a, b string) bool {
	if strings.Contains(a+b, "\n") {
		return slices.Equal(textWords(a), textWords(b))
	}
	var x, y atom
	x.kind, x.key = keyOf(a, purposeOf(name, forAnything))
	y.kind, y.key = keyOf(b, purposeOf(name, forAnything))
	return x.matches(y)
}
