package quiz

import (
	"fmt"
	"slices"
	"strings"
)

// applyKey marks the right options, and reports what leaves a question with no sure answer.
func (quiz *Quiz) applyKey() {
	quiz.spreadKey()
	byNumber := quiz.numbering()
	keyIsOff := false
	for _, entry := range quiz.key {
		q := entry.above
		if entry.question > 0 {
			q = byNumber[entry.question]
		}
		if q == nil {
			keyIsOff = true
			quiz.report(entry.offset, fmt.Sprintf("the key answers question %d, which the quiz does not have", entry.question),
				fmt.Sprintf("the quiz has %d; renumber the key", len(quiz.Questions)))
			continue
		}
		if entry.remark != "" {
			entry.explanation = []Item{{Text: entry.remark, Offset: entry.offset}}
		}
		q.Explanation = append(entry.explanation, q.Explanation...)
		quiz.markAnswer(q, entry)
	}
	for _, q := range quiz.Questions {
		switch {
		case q.unreadable:
		case len(q.Options) == 1:
			quiz.report(q.Prompt[0].Offset, "this question has only one option", "add another, on a line of its own")
		case q.answer() == "" && !keyIsOff:
			quiz.report(q.Prompt[0].Offset, "this question has no right answer", "mark it with [x], or give it right after the quiz in a key such as \"Answer: B\" or \"Réponses : 1-B · 2-A\"")
		}
	}
}

// spreadKey reads a lone "B, A" under two unanswered questions as one letter for each.
func (quiz *Quiz) spreadKey() {
	if len(quiz.key) != 1 || quiz.key[0].question != 0 || len(quiz.key[0].letters) != len(quiz.Questions) ||
		slices.ContainsFunc(quiz.Questions, func(q *Question) bool { return q.answer() != "" }) {
		return
	}
	whole := quiz.key[0]
	quiz.key = nil
	for i, letter := range whole.letters {
		quiz.key = append(quiz.key, keyEntry{letters: []string{letter}, offset: whole.offset, above: quiz.Questions[i]})
	}
	last := &quiz.key[len(quiz.key)-1]
	last.explanation, last.doubtful = whole.explanation, whole.doubtful
}

// numbering goes by the written numbers, unless some are missing or repeated, as in a list of "1." lines.
func (quiz *Quiz) numbering() map[int]*Question {
	written, byPlace := map[int]*Question{}, map[int]*Question{}
	for i, q := range quiz.Questions {
		byPlace[i+1] = q
		if len(q.Prompt) > 0 && q.Prompt[0].writtenNumber() > 0 {
			written[q.Prompt[0].writtenNumber()] = q
		}
	}
	if len(written) == len(byPlace) {
		return written
	}
	return byPlace
}

func (quiz *Quiz) markAnswer(q *Question, entry keyEntry) {
	if q.unreadable {
		return
	}
	if entry.doubtful != "" {
		quiz.report(entry.offset, fmt.Sprintf("%s may be another right answer, or the start of the explanation", entry.doubtful),
			"put a dash or a full stop between the answers and the explanation")
	}
	earlier := q.answer()
	for _, letter := range entry.letters {
		if !slices.ContainsFunc(q.Options, func(o *Option) bool { return o.letter == letter }) {
			q.unreadable = true
			quiz.report(entry.offset, fmt.Sprintf("the key names option %s, which the question on line %d does not have", letter, quiz.file.Line(q.Prompt[0].Offset)),
				fmt.Sprintf("its options go from %s to %s", q.Options[0].letter, q.Options[len(q.Options)-1].letter))
			return
		}
	}
	for _, o := range q.Options {
		o.Correct = slices.Contains(entry.letters, o.letter)
	}
	if earlier != "" && earlier != q.answer() {
		quiz.report(entry.offset, fmt.Sprintf("the question on line %d is given two answers: %s, and here %s", quiz.file.Line(q.Prompt[0].Offset), earlier, q.answer()),
			"keep one; for several right options, write them together, as in A, C")
	}
}

func (q *Question) answer() string {
	var letters []string
	for _, o := range q.Options {
		if o.Correct {
			letters = append(letters, o.letter)
		}
	}
	return strings.Join(letters, ", ")
}
