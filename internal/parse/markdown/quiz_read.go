package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/diag"
)

// draftQuiz is a quiz whose items have been given their roles, and not yet compiled.
type draftQuiz struct {
	before, after []quizItem // prose around the questions
	questions     []*draftQuestion
	key           []draftKey
}

type draftQuestion struct {
	prompt      []quizItem // its line, then any detail
	options     []*draftOption
	explanation []quizItem
	unreadable  bool // a mistake in it has been reported
}

type draftOption struct {
	letter          string
	label, feedback []quizItem
	correct         bool
}

type draftKey struct {
	keyEntry
	above       *draftQuestion
	explanation []quizItem
}

// readQuiz goes from one run of options to the next. What lies between them is the
// explanation and key of the question above, then the prompt of the one below.
func (c *compiler) readQuiz(items []quizItem) *draftQuiz {
	quiz := &draftQuiz{}
	var last *draftQuestion
	for {
		first := nextOptions(items, last)
		if first < 0 {
			break
		}
		start := promptStart(items[:first])
		c.readAftermath(quiz, last, items[:start], false)
		last = &draftQuestion{prompt: items[start:first]}
		if start == first {
			last.unreadable = true
			c.report(diag.Quiz, c.file.RestOfLine(items[first].offset), "these options have no question", "put a heading, a bold line or a numbered line above them")
		}
		quiz.questions = append(quiz.questions, last)
		items = last.readOptions(items[first:])
	}
	c.readAftermath(quiz, last, items, true)
	return quiz
}

// nextOptions returns where the next question's options start, or -1.
func nextOptions(items []quizItem, last *draftQuestion) int {
	afterKey, prompted := false, false
	for i, it := range items {
		switch {
		case isKeyLine(it):
			afterKey, prompted = true, false
		case !it.isOption():
			prompted = prompted || promptRank(it) > 0
		// Under a key, "A) is wrong because…" explains; it starts no question.
		case last == nil || it.box != nil || !afterKey || prompted && it.letter() == "A":
			return i
		}
	}
	return -1
}

// How surely a line starts a question.
const (
	rankAsks = iota + 1
	rankBold
	rankNumbered
	rankBoldNumbered
	rankHeading
)

func promptRank(it quizItem) int {
	if len(it.inlines) == 0 || it.isOption() || isKeyLine(it) {
		return 0
	}
	bold, numbered := isBold(it.inlines[0]) || it.isTitle, it.writtenNumber() > 0
	switch {
	case it.block != nil:
		return rankHeading
	case bold && numbered:
		return rankBoldNumbered
	case numbered:
		return rankNumbered
	case bold:
		return rankBold
	case strings.HasSuffix(it.text, "?"):
		return rankAsks
	}
	return 0
}

// promptStart returns the last of the surest starts of a question, or len(items).
func promptStart(items []quizItem) int {
	start, best := len(items), rankAsks
	for i, it := range items {
		if isKeyLine(it) {
			start, best = len(items), rankAsks
		} else if rank := promptRank(it); rank >= best {
			start, best = i, rank
		}
	}
	return start
}

// readOptions takes the options that items start with, and returns the rest.
func (q *draftQuestion) readOptions(items []quizItem) []quizItem {
	var option *draftOption
	resumes := false // another option is known to follow
	for i, it := range items {
		if it.isOption() {
			resumes = false
		} else if !it.attached && !resumes {
			resumes = resumesOptions(items[i:], len(q.options))
		}
		switch {
		case it.isOption() && (option == nil || it.letter() != "A"):
			option = &draftOption{letter: it.letter(), label: []quizItem{it}, correct: it.box != nil && it.box.IsChecked || tick.MatchString(it.text)}
			if option.letter == "" {
				option.letter = string(rune('A' + len(q.options)))
			}
			q.options = append(q.options, option)
		// Feedback may well start with "Correct answer", and with [x] no key is needed.
		case it.quoted && it.attached && !option.label[0].quoted && (option.label[0].box != nil || keyLabel.FindString(it.text) == it.text):
			option.feedback = append(option.feedback, it)
		case it.isOption() || isKeyLine(it) || promptRank(it) >= rankNumbered && it.number == 0:
			return items[i:]
		case !it.attached && !resumes:
			return items[i:]
		case it.quoted && !option.label[0].quoted:
			option.feedback = append(option.feedback, it)
		default:
			option.label = append(option.label, it)
		}
	}
	return nil
}

// resumesOptions reports whether only code or quotes stand before another option of the question.
func resumesOptions(items []quizItem, count int) bool {
	next := slices.IndexFunc(items, func(it quizItem) bool {
		return it.block == nil || it.block.Kind() != ast.KindFencedCodeBlock && it.block.Kind() != ast.KindBlockquote
	})
	return next >= 0 && (items[next].box != nil && items[next].letter() == "" || items[next].letter() == string(rune('A'+count)))
}

// readAftermath files what follows the options of q, which is nil above the first question.
func (c *compiler) readAftermath(quiz *draftQuiz, q *draftQuestion, items []quizItem, isLast bool) {
	into, inKey := &quiz.before, false
	if q != nil {
		into = &q.explanation
	}
	keyHasHeading := false
	lastKey := len(items) - 1
	for lastKey >= 0 && !isKeyLine(items[lastKey]) {
		lastKey--
	}
	for i, it := range items {
		label := ""
		if isKeyLine(it) {
			label, inKey, keyHasHeading = keyLabel.FindString(it.text), true, keyHasHeading || it.block != nil
		}
		entries, size := readKey(it.text[len(label):], it.number, it.offset)
		switch rank := promptRank(it); {
		case q == nil && !isOpenQuestion(it):
			*into = append(*into, it)
		case inKey && len(entries) > 0:
			for _, entry := range entries {
				quiz.key = append(quiz.key, draftKey{keyEntry: entry, above: q})
			}
			// What follows one answer explains it; what follows the whole key is prose again,
			// unless it stands under the key's heading, where it may give answers away.
			into, inKey = &quiz.key[len(quiz.key)-1].explanation, entries[0].question > 0
			if rest := c.withoutPrefix(it, len(label)+size); rest.text != "" {
				rest.number, rest.block, rest.continues = 0, nil, false
				*into = append(*into, rest)
			} else if len(entries) > 1 && isLast && !keyHasHeading {
				into = &quiz.after
			}
		case label != "" || it.isTitle && len(it.inlines) == 0:
		case isOpenQuestion(it):
			c.report(diag.Quiz, c.file.RestOfLine(it.offset), "this question has no options", "list them under it, as - [ ] and - [x], or as A. and B.; or move it out of the quiz")
			quiz.questions = append(quiz.questions, &draftQuestion{prompt: items[i : i+1], unreadable: true})
		case rank == rankHeading && (startsWithWord(it.text, "explication") || startsWithWord(it.text, "explanation")):
			into = &q.explanation
		case rank == rankHeading && isLast:
			quiz.after = append(quiz.after, items[i:]...)
			return
		case it.block != nil && it.block.Kind() == ast.KindThematicBreak:
			if isLast && lastKey < i {
				into = &quiz.after
			}
		default:
			inKey = inKey && it.attached
			*into = append(*into, it)
		}
	}
}

func isOpenQuestion(it quizItem) bool {
	return promptRank(it) >= rankBoldNumbered && strings.HasSuffix(it.text, "?")
}
