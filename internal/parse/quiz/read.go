// Package quiz reads a quiz from a flat run of lines and blocks, since authors think of one in
// lines, whatever paragraphs and lists Markdown makes of them.
package quiz

import (
	"cmp"
	"slices"
	"strings"

	"cursus/internal/diag"
	"cursus/internal/source"
)

// Quiz is a run of items that have been given their roles.
type Quiz struct {
	Before, After []Item // prose around the questions
	Questions     []*Question
	Findings      []diag.Finding
	file          *source.File
	key           []keyEntry
}

// Question is a prompt with its options.
type Question struct {
	Prompt      []Item // its line, then any detail
	Options     []*Option
	Explanation []Item
	unreadable  bool // a mistake in it has been reported
}

// Option is one choice of a question.
type Option struct {
	Label, Feedback []Item
	Correct         bool
	letter          string
}

func (quiz *Quiz) report(offset int, message, hint string) {
	quiz.Findings = append(quiz.Findings, diag.Quiz.At(quiz.file, quiz.file.RestOfLine(offset), message, hint))
}

// Read goes from one run of options to the next. What lies between them is the
// explanation and key of the question above, then the prompt of the one below.
func Read(file *source.File, items []Item) *Quiz {
	quiz := &Quiz{file: file}
	var last *Question
	for first := nextOptions(items, nil); first >= 0; first = nextOptions(items, last) {
		start := promptStart(items[:first])
		quiz.readBetweenQuestions(last, items[:start], false)
		last = &Question{Prompt: items[start:first]}
		if start == first {
			last.unreadable = true
			quiz.report(items[first].Offset, "these options have no question", "put a heading, a bold line or a numbered line above them")
		}
		quiz.Questions = append(quiz.Questions, last)
		items = last.readOptions(items[first:])
	}
	quiz.readBetweenQuestions(last, items, true)
	quiz.applyKey()
	for _, q := range quiz.Questions {
		if len(q.Prompt) > 0 { // the theme has its own numbers
			q.Prompt[0] = q.Prompt[0].Without(questionMarker.FindString(q.Prompt[0].Text))
		}
	}
	return quiz
}

// nextOptions returns where the next question's options start, or -1.
func nextOptions(items []Item, last *Question) int {
	afterKey, prompted := false, false
	for i, it := range items {
		switch {
		case it.IsKey():
			afterKey, prompted = true, false
		case !it.IsOption():
			prompted = prompted || promptRank(it) > 0
		// Under a key, "A) is wrong because…" explains; it starts no question.
		case last == nil || it.Boxed || !afterKey || prompted && it.letter() == "A":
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

func promptRank(it Item) int {
	if it.Kind > Heading || it.IsOption() || it.IsKey() {
		return 0
	}
	bold, numbered := it.Bold, it.writtenNumber() > 0
	switch {
	case it.Kind == Heading:
		return rankHeading
	case bold && numbered:
		return rankBoldNumbered
	case numbered:
		return rankNumbered
	case bold:
		return rankBold
	case strings.HasSuffix(it.Text, "?"):
		return rankAsks
	}
	return 0
}

// promptStart returns the last of the surest starts of a question, or len(items).
func promptStart(items []Item) int {
	start, best := len(items), rankAsks
	for i, it := range items {
		if it.IsKey() {
			start, best = len(items), rankAsks
		} else if rank := promptRank(it); rank >= best {
			start, best = i, rank
		}
	}
	return start
}

// readOptions takes the options that items start with, and returns the rest.
func (q *Question) readOptions(items []Item) []Item {
	var option *Option
	resumes := false // another option is known to follow
	for i, it := range items {
		if it.IsOption() {
			resumes = false
		} else if !it.Attached && !resumes {
			resumes = resumesOptions(items[i:], len(q.Options))
		}
		switch {
		case it.IsOption() && (option == nil || it.letter() != "A"):
			option = &Option{letter: cmp.Or(it.letter(), string(rune('A'+len(q.Options)))), Label: []Item{it}, Correct: it.Checked || Tick.MatchString(it.Text)}
			if it.letter() != "" {
				option.Label[0] = it.Without(optionMarker.FindString(it.Text))
			}
			q.Options = append(q.Options, option)
		// Feedback may well start with "Correct answer", and with [x] no key is needed.
		case it.Quoted && it.Attached && !option.Label[0].Quoted && (option.Label[0].Boxed || keyLabel.FindString(it.Text) == it.Text):
			option.Feedback = append(option.Feedback, it)
		case it.IsOption() || it.IsKey() || promptRank(it) >= rankNumbered && it.Number == 0:
			return items[i:]
		case !it.Attached && !resumes:
			return items[i:]
		case it.Quoted && !option.Label[0].Quoted:
			option.Feedback = append(option.Feedback, it)
		default:
			option.Label = append(option.Label, it)
		}
	}
	return nil
}

// resumesOptions reports whether only code or quotes stand before another option of the question.
func resumesOptions(items []Item, count int) bool {
	next := slices.IndexFunc(items, func(it Item) bool { return it.Kind != Code && it.Kind != Quote })
	return next >= 0 && (items[next].Boxed && items[next].letter() == "" || items[next].letter() == string(rune('A'+count)))
}

// readBetweenQuestions files what follows the options of q, which is nil above the first question.
func (quiz *Quiz) readBetweenQuestions(q *Question, items []Item, isLast bool) {
	into, inKey, keyHasHeading := &quiz.Before, false, false
	if q != nil {
		into = &q.Explanation
	}
	for i, it := range items {
		label := ""
		if it.IsKey() {
			label, inKey, keyHasHeading = keyLabel.FindString(it.Text), true, keyHasHeading || it.Kind == Heading
		}
		entries, size := readKey(it.Text[len(label):], it.Number, it.Offset)
		switch rank := promptRank(it); {
		case q == nil && !isOpenQuestion(it):
			*into = append(*into, it)
		case inKey && len(entries) > 0:
			for _, entry := range entries {
				entry.above = q
				quiz.key = append(quiz.key, entry)
			}
			// What follows one answer explains it; what follows the whole key is prose again,
			// unless it stands under the key's heading, where it may give answers away.
			into, inKey = &quiz.key[len(quiz.key)-1].explanation, entries[0].question > 0
			if rest := it.Without(it.Text[:len(label)+size]); rest.Text != "" {
				rest.Number, rest.Kind, rest.Continues = 0, Line, false
				*into = append(*into, rest)
			} else if len(entries) > 1 && isLast && !keyHasHeading {
				into = &quiz.After
			}
		case label != "" || it.Kind == Summary:
		case isOpenQuestion(it):
			quiz.report(it.Offset, "this question has no options", "list them under it, as - [ ] and - [x], or as A. and B.; or move it out of the quiz")
			quiz.Questions = append(quiz.Questions, &Question{Prompt: items[i : i+1], unreadable: true})
		case rank == rankHeading && explanationHeading.MatchString(it.Text):
			into = &q.Explanation
		case rank == rankHeading && isLast:
			quiz.After = append(quiz.After, items[i:]...)
			return
		case it.Kind == Break:
			if isLast && !slices.ContainsFunc(items[i:], Item.IsKey) {
				into = &quiz.After
			}
		default:
			inKey = inKey && it.Attached
			*into = append(*into, it)
		}
	}
}

func isOpenQuestion(it Item) bool {
	return promptRank(it) >= rankBoldNumbered && strings.HasSuffix(it.Text, "?")
}
