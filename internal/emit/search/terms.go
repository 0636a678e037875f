package search

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cursus/internal/source"
)

// A posting's weight is its count of uses, up to maxUses, plus these flags.
const (
	maxUses   = 7
	inHeading = 8
	inTitle   = 16
)

const (
	shardBytes = 32 << 10
	maxTerm    = 64 // characters; a longer word is cut, as it is in a query
)

type posting struct {
	section, weight int32
}

// term lists the sections that hold it, in order.
type term struct {
	postings []posting
}

type vocabulary struct {
	terms    map[string]*term
	spelling map[string]*term // so that each spelling is folded once
}

func collect(pages []Page) vocabulary {
	v := vocabulary{map[string]*term{}, map[string]*term{}}
	var number int32
	for _, page := range pages {
		v.add(page.Title, number, inTitle)
		v.add(page.Description, number, 0)
		for _, section := range page.Sections {
			v.add(section.Heading, number, inHeading)
			v.add(section.Text, number, 0)
			number++
		}
	}
	return v
}

func (v vocabulary) add(text string, section, flag int32) {
	eachWord(text, func(word string) {
		t := v.lookUp(word)
		if n := len(t.postings); n == 0 || t.postings[n-1].section != section {
			t.postings = append(t.postings, posting{section: section})
		}
		last := &t.postings[len(t.postings)-1]
		last.weight |= flag
		if last.weight&maxUses < maxUses {
			last.weight++
		}
	})
}

func (v vocabulary) lookUp(word string) *term {
	t := v.spelling[word]
	if t == nil {
		name := normalize(word)
		if t = v.terms[name]; t == nil {
			t = &term{}
			v.terms[name] = t
		}
		v.spelling[word] = t
	}
	return t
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

// shards writes each term as [term, gap, weight, gap, weight…], a gap being the step from the
// section before.
func (v vocabulary) shards() split[string] {
	names := slices.Sorted(maps.Keys(v.terms))
	first := func(i int) string { return names[i] }
	return newSplit("terms", len(names), shardBytes, first, func(out []byte, i int) []byte {
		out = appendString(append(out, '['), names[i])
		var previous int32
		for _, p := range v.terms[names[i]].postings {
			out = strconv.AppendInt(append(out, ','), int64(p.section-previous), 10)
			out = strconv.AppendInt(append(out, ','), int64(p.weight), 10)
			previous = p.section
		}
		return append(out, ']')
	})
}
