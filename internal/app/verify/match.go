package verify

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/parse/lab"
)

const anyText = "..."

var decoration = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|[│╷╵]`)

// clean removes colour and the frame around an engine's errors. Accents are composed, as in a page.
func clean(text string) string {
	return norm.NFC.String(decoration.ReplaceAllString(text, ""))
}

// collapse makes each run of white space one space, since the engines wrap their messages.
func collapse(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// canonical is the form in which clean texts are compared.
func canonical(text string) string {
	return synonyms.Replace(collapse(text))
}

var synonyms = strings.NewReplacer("OpenTofu", "Terraform", "…", anyText)

// A slow machine adds these to a console's reply.
var lockNotice = regexp.MustCompile(`(?m)^(?:Acquiring|Releasing) state lock\..*`)

// isWholeReply reports whether the expected lines account for all of a clean output.
func isWholeReply(expected []lab.Line, output string) bool {
	var want strings.Builder
	for _, line := range expected {
		want.WriteString(clean(line.Text) + "\n")
	}
	pieces := strings.Split(canonical(want.String()), anyText)
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(strings.TrimSpace(piece))
	}
	whole, _ := regexp.MatchString("^"+strings.Join(pieces, ".*")+"$", canonical(lockNotice.ReplaceAllString(output, "")))
	return whole
}

// firstAbsent returns the first expected line that the clean output lacks, and what it has instead.
func firstAbsent(expected []lab.Line, output string) (absent *lab.Line, actual string) {
	text, at := canonical(output), 0
	for i, line := range expected {
		pattern := canonical(clean(line.Text))
		end, ok := find(pattern, text, at)
		if ok {
			at = end
			continue
		}
		if _, earlier := find(pattern, text, 0); earlier {
			return &expected[i], "but the output has it only before the end of the lines above"
		}
		return &expected[i], nearestLine(pattern, output)
	}
	return nil, ""
}

// find returns where the first match of pattern in text[at:] ends. A match may start or end
// inside a word only where the pattern has ... with no space beside it.
func find(pattern, text string, at int) (end int, ok bool) {
	pieces := strings.Split(pattern, anyText)
	for i, piece := range pieces {
		wordStart := i == 0 || strings.HasPrefix(piece, " ")
		wordEnd := i == len(pieces)-1 || strings.HasSuffix(piece, " ")
		piece = strings.TrimSpace(piece)
		for piece != "" {
			skip := strings.Index(text[at:], piece)
			if skip < 0 {
				return 0, false
			}
			at += skip
			if (!wordStart || !insideWord(text, at)) && (!wordEnd || !insideWord(text, at+len(piece))) {
				at += len(piece)
				break
			}
			at++
		}
	}
	return at, true
}

var (
	decimalPoint = regexp.MustCompile(`\d\.\d`)
	minusSign    = regexp.MustCompile(`(?:^|\W)-\d$`)
)

// insideWord reports whether offset cuts a word in two. A number such as -2.5 is one word.
func insideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return inWord(before) && inWord(after) || decimalPoint.MatchString(text[max(offset-2, 0):min(offset+2, len(text))]) ||
		before == '-' && minusSign.MatchString(text[max(offset-2, 0):min(offset+1, len(text))])
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
