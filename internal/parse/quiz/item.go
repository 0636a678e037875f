package quiz

import (
	"regexp"
	"strconv"
	"strings"
)

// Item is a line of text or a whole block.
type Item struct {
	Kind   Kind
	Text   string // without markup; empty for a block
	Offset int
	Markup any // the caller's, to compile the item from
	Cut    int // how many bytes of marker have been taken off the start of Text

	Number         int // its number in an ordered list, or 0
	Boxed, Checked bool
	Bold, Literal  bool // it starts in bold, or with code
	Continues      bool // it is in the same paragraph as the item before
	Attached       bool // it is in the same paragraph or list item as the item before
	Quoted         bool
}

// Kind says what an Item is.
type Kind int

// The kinds. Those from Code on are blocks.
const (
	Line Kind = iota
	Heading
	Summary // of a <details>
	Code
	Quote
	Break
	Block
)

const space = `[\s\x{a0}\x{202f}]`

var (
	// A word processor's bullet may come first.
	optionMarker   = regexp.MustCompile(`^(?:[•◦▪‣·–—]` + space + `*)?(?:\(?([A-Ha-h])[.)](?:` + space + `+|$)|([A-H])` + space + `+[–—-]` + space + `+)`)
	questionMarker = regexp.MustCompile(`^(?:(?i:question|q)` + space + `*(\d+)` + space + `*(?:[.):—–-]|$)|(\d+)\\?[.)](?:` + space + `|$))` + space + `*`)
	// Tick ends the text of a right option.
	Tick = regexp.MustCompile(space + `*[✅✔✓]\x{fe0f}?$`)
)

// letter returns an option's letter in upper case, or "".
func (it Item) letter() string {
	if m := optionMarker.FindStringSubmatch(it.Text); m != nil && it.Kind == Line && !it.Literal {
		return strings.ToUpper(m[1] + m[2])
	}
	return ""
}

// IsOption reports whether a line has a box or a letter.
func (it Item) IsOption() bool { return it.Boxed || it.letter() != "" }

// IsPart reports whether a line is an option or a part of a key.
func (it Item) IsPart() bool {
	entries, _ := readKey(it.Text, it.Number, it.Offset)
	return it.IsOption() || it.IsKey() || len(entries) > 0 && entries[0].question > 0 && !startsSentence.MatchString(it.Text)
}

// writtenNumber returns the number that the author gave a question, or 0.
func (it Item) writtenNumber() int {
	if m := questionMarker.FindStringSubmatch(it.Text); m != nil {
		it.Number, _ = strconv.Atoi(m[1] + m[2])
	}
	return it.Number
}

// Without returns the item without the marker that its text starts with.
func (it Item) Without(marker string) Item {
	it.Text, it.Cut = it.Text[len(marker):], it.Cut+len(marker)
	return it
}
