package quiz

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	keyWords = `(?i:(?:(?:la|les|the|voir|afficher|show|see) )*(?:bonnes? |correct |right )?(?:r[ée]ponses?(?: correctes?| attendues?)?|answers?(?: key)?|solutions?|corrig[ée]|correction)(?: (?:du|au|to the) quiz)?)`
	// A letter that is a word of its own, and the separators after it.
	keyLetter = `([A-Za-z])($|[^\pL\pN'’]+)`
	keyNumber = `(?i:question|q)?` + space + `*([1-9]\d{0,3})[^\pL\pN]*`
)

var (
	keyLabel    = regexp.MustCompile(`^[^\pL\pN]*` + keyWords + space + `*(?:(?:(?:est|sont|is|are)\b` + space + `*:?|[:=→—–-]+)` + space + `*|$)`)
	firstLetter = regexp.MustCompile(`^\(?` + keyLetter)
	otherLetter = regexp.MustCompile(`^(?:(et|and)` + space + `+)?` + keyLetter)
	// NumberedKey starts with a question's number and a letter.
	NumberedKey = regexp.MustCompile(`^` + keyNumber + `[A-Za-z](?:$|[^\pL\pN'’])`)
	// Where the next entry starts, after a remark on this one.
	laterEntry         = regexp.MustCompile(`[·•;|]` + space + `*` + keyNumber + `[A-H](?:$|[^\pL\pN'’])`)
	explanationHeading = regexp.MustCompile(`(?i)^(?::[\w-]+:|\PL)*expl(?:ic|an)ation`)
	startsSentence     = regexp.MustCompile(`^\pL` + space + `+\pL`)
)

// keyEntry gives the right options of one question.
type keyEntry struct {
	question    int // as numbered in the key; 0 for the question just above
	letters     []string
	doubtful    string // a letter that may be one more answer, or start a sentence
	remark      string // what stands between it and the next entry
	offset      int
	above       *Question
	explanation []Item
}

// IsKey reports whether a line gives answers, or announces that the next ones do.
func (it Item) IsKey() bool {
	label := keyLabel.FindString(it.Text)
	entries, _ := readKey(it.Text[len(label):], 0, it.Offset)
	return label != "" && !it.Boxed && (len(entries) > 0 || label == it.Text)
}

// GivesAnswers reports whether a line is a key with more than its label.
func (it Item) GivesAnswers() bool { return it.IsKey() && keyLabel.FindString(it.Text) != it.Text }

// readKey reads "B", "A et C" or "1-B · 2-A" from the start of text, and returns how much that took.
// listNumber is the number of the list item that text is, if any.
func readKey(text string, listNumber, offset int) (entries []keyEntry, size int) {
	for NumberedKey.MatchString(text[size:]) {
		m := NumberedKey.FindStringSubmatchIndex(text[size:])
		entry := keyEntry{offset: offset}
		entry.question, _ = strconv.Atoi(text[size+m[2] : size+m[3]])
		size += m[3] + strings.IndexFunc(text[size+m[3]:], unicode.IsLetter)
		size += entry.readLetters(text[size:])
		if !NumberedKey.MatchString(text[size:]) {
			if next := laterEntry.FindStringSubmatchIndex(text[size:]); next != nil {
				entry.remark, size = strings.Trim(text[size:size+next[0]], " ()"), size+next[2]
			}
		}
		entries = append(entries, entry)
	}
	// "Answer: a saved plan" names no option.
	if entries != nil || !firstLetter.MatchString(text) || text[0] >= 'a' && startsSentence.MatchString(text) && !otherLetter.MatchString(text[2:]) {
		return entries, size
	}
	entry := keyEntry{question: listNumber, offset: offset}
	size = entry.readLetters(text)
	return []keyEntry{entry}, size
}

// readLetters takes the letters that text starts with, and stops where "B, a plan…" turns to prose.
func (e *keyEntry) readLetters(text string) (size int) {
	m := firstLetter.FindStringSubmatch(text)
	e.letters, size = []string{strings.ToUpper(m[1])}, len(m[0])
	for separator := strings.TrimSpace(m[2]); ; separator = strings.TrimSpace(m[3]) {
		if m = otherLetter.FindStringSubmatch(text[size:]); m == nil || strings.ToUpper(m[2]) > "H" {
			return size
		}
		joined := m[1] != "" && (separator == "" || separator == ",") || slices.Contains([]string{"+", "&", "/"}, separator)
		after := text[size+len(m[0]):]
		inSentence := strings.TrimSpace(m[3]) == "" && strings.IndexFunc(after, unicode.IsLetter) == 0 && !otherLetter.MatchString(after)
		switch {
		case !joined && separator != ",", inSentence && m[2] >= "a":
			return size
		case inSentence && !joined:
			e.doubtful = m[2]
			return size
		}
		e.letters, size = append(e.letters, strings.ToUpper(m[2])), size+len(m[0])
	}
}
