package tf

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// atom is a piece of a snippet that its translation must have too.
type atom struct {
	kind       atomKind
	key        string
	start, end int
}

type atomKind byte

const (
	codeAtom  atomKind = iota // a token
	valueAtom                 // a string that is compared as it stands
	proseAtom                 // a string in a human language; its key is only the technical words
)

// atomizer works on tokens rather than a tree, so that snippets that do not parse compare too.
type atomizer struct {
	text
	markers []marker
	next    int // index of the token to read
	atoms   []atom
}

func atoms(t text) []atom {
	z := atomizer{text: t, markers: markers(t), atoms: make([]atom, 0, len(t.tokens)*2/3)}
	z.code(hclsyntax.TokenEOF, false)
	return z.atoms
}

func (z *atomizer) source(t hclsyntax.Token) string { return z.src[startOf(t):endOf(t)] }

// code reads through closer. In a message, every string is for people, however short.
func (z *atomizer) code(closer hclsyntax.TokenType, inMessage bool) {
	message := inMessage
	for z.next < len(z.tokens) {
		t := z.tokens[z.next]
		z.next++
		if z.skipMarker(t) {
			continue
		}
		switch t.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenComma, hclsyntax.TokenEOF:
			message = inMessage // commas are layout: optional after a last item, and in maps
		case hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc:
			z.template(t, message)
		default:
			z.atoms = append(z.atoms, atom{codeAtom, z.source(t), startOf(t), endOf(t)})
			if t.Type == closer {
				return
			}
			if t.Type == hclsyntax.TokenEqual && len(z.atoms) > 1 && isMessageName(z.atoms[len(z.atoms)-2].key) {
				message = true
			}
			if inner := closerOf(t.Type); inner != hclsyntax.TokenNil {
				z.code(inner, message && t.Type == hclsyntax.TokenOParen)
			}
		}
	}
}

// skipMarker passes over a token of a marker, whose words may be translated.
func (z *atomizer) skipMarker(t hclsyntax.Token) bool {
	for len(z.markers) > 0 && z.markers[0].end <= startOf(t) {
		z.markers = z.markers[1:]
	}
	if len(z.markers) == 0 || startOf(t) < z.markers[0].start {
		return false
	}
	if m := z.markers[0]; m.operand && m.start == startOf(t) {
		z.atoms = append(z.atoms, atom{codeAtom, MaskedName, m.start, m.end})
	}
	return true
}

func isMessageName(name string) bool {
	switch strings.ToLower(name[strings.LastIndexByte(name, '_')+1:]) {
	case "description", "message", "comment", "deprecated":
		return true
	}
	return false
}

// template reads a string or a heredoc: the atoms of its text, then those of its "${…}".
func (z *atomizer) template(opener hclsyntax.Token, message bool) {
	first := len(z.atoms)
	var literal strings.Builder
	var lines []atom // of a heredoc: where each starts
	var sequences [][]atom
	end := endOf(opener)
	for z.next < len(z.tokens) {
		t := z.tokens[z.next]
		z.next++
		if t.Type == hclsyntax.TokenStringLit || closerOf(t.Type) == hclsyntax.TokenTemplateSeqEnd {
			if literal.Len() == 0 || strings.HasSuffix(literal.String(), "\n") {
				lines = append(lines, atom{start: startOf(t), end: len(z.src)})
			}
		}
		if end = endOf(t); t.Type == closerOf(opener.Type) {
			break
		}
		if closerOf(t.Type) != hclsyntax.TokenTemplateSeqEnd {
			literal.Write(t.Bytes)
			continue
		}
		literal.WriteString(hole)
		z.code(hclsyntax.TokenTemplateSeqEnd, message)
		sequences = append(sequences, slices.Clone(z.atoms[first:]))
		z.atoms = z.atoms[:first]
	}

	whole := atom{kind: proseAtom, start: startOf(opener), end: end}
	switch {
	case message:
		z.atoms = append(z.atoms, whole)
	case opener.Type == hclsyntax.TokenOQuote:
		whole.kind, whole.key = classify(literal.String())
		z.atoms = append(z.atoms, whole)
	default:
		z.atoms = append(z.atoms, whole)
		z.heredocLines(literal.String(), lines)
	}
	if whole.kind == proseAtom { // a translation may put them in another order
		slices.SortStableFunc(sequences, func(a, b []atom) int {
			return slices.CompareFunc(a, b, func(x, y atom) int { return strings.Compare(x.key, y.key) })
		})
	}
	for _, sequence := range sequences {
		z.atoms = append(z.atoms, sequence...)
	}
}

// heredocLines adds an atom for each technical word, since a translation may break its lines
// elsewhere. places says where each line of literal starts.
func (z *atomizer) heredocLines(literal string, places []atom) {
	for line := range strings.Lines(literal) {
		if len(places) == 0 {
			return
		}
		a := places[0]
		places = places[1:]
		a.start += len(line) - len(strings.TrimLeft(line, " \t"))
		for _, a.key = range lineWords(line) {
			z.atoms = append(z.atoms, a)
		}
	}
}
