package markdown

import (
	"fmt"
	"slices"
	"strings"

	"cursus/internal/diag"
)

// applyKey marks the right options, and reports what leaves a question with no sure answer.
func (c *compiler) applyKey(quiz *draftQuiz) {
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
			c.report(diag.Quiz, c.file.RestOfLine(entry.offset), fmt.Sprintf("the key answers question %d, which the quiz does not have", entry.question),
				fmt.Sprintf("the quiz has %d; renumber the key", len(quiz.questions)))
			continue
		}
		if entry.remark != "" {
			entry.explanation = []quizItem{textLine(entry.remark, entry.offset)}
		}
		q.explanation = append(entry.explanation, q.explanation...)
		c.markAnswer(q, entry.keyEntry)
	}
	for _, q := range quiz.questions {
		switch {
		case q.unreadable:
		case len(q.options) == 1:
			c.report(diag.Quiz, c.file.RestOfLine(q.prompt[0].offset), "this question has only one option", "add another, on a line of its own")
		case q.answer() == "" && !keyIsOff:
			c.report(diag.Quiz, c.file.RestOfLine(q.prompt[0].offset), "this question has no right answer", "mark it with [x], or give it right after the quiz in a key such as \"Answer: B\" or \"Réponses : 1-B · 2-A\"")
		}
	}
}

// spreadKey reads a lone "B, A" under two unanswered questions as one letter for each.
func (quiz *draftQuiz) spreadKey() {
	if len(quiz.key) != 1 || quiz.key[0].question != 0 || len(quiz.key[0].letters) != len(quiz.questions) ||
		slices.ContainsFunc(quiz.questions, func(q *draftQuestion) bool { return q.answer() != "" }) {
		return
	}
	whole := quiz.key[0]
	quiz.key = nil
	for i, letter := range whole.letters {
		quiz.key = append(quiz.key, draftKey{keyEntry: keyEntry{letters: []string{letter}, offset: whole.offset}, above: quiz.questions[i]})
	}
	last := &quiz.key[len(quiz.key)-1]
	last.explanation, last.doubtful = whole.explanation, whole.doubtful
}

// numbering goes by the written numbers, unless some are missing or repeated, as in a list of "1." lines.
func (quiz *draftQuiz) numbering() map[int]*draftQuestion {
	written, byPlace := map[int]*draftQuestion{}, map[int]*draftQuestion{}
	for i, q := range quiz.questions {
		byPlace[i+1] = q
		if len(q.prompt) > 0 && q.prompt[0].writtenNumber() > 0 {
			written[q.prompt[0].writtenNumber()] = q
		}
	}
	if len(written) == len(byPlace) {
		return written
	}
	return byPlace
}

func (c *compiler) markAnswer(q *draftQuestion, entry keyEntry) {
	if q.unreadable {
		return
	}
	if entry.doubtful != "" {
		c.report(diag.Quiz, c.file.RestOfLine(entry.offset), fmt.Sprintf("%s may be another right answer, or the start of the explanation", entry.doubtful),
			"put a dash or a full stop between the answers and the explanation")
	}
	earlier := q.answer()
	for _, letter := range entry.letters {
		if !slices.ContainsFunc(q.options, func(o *draftOption) bool { return o.letter == letter }) {
			q.unreadable = true
			c.report(diag.Quiz, c.file.RestOfLine(entry.offset), fmt.Sprintf("the key names option %s, which the question on line %d does not have", letter, c.file.Line(q.prompt[0].offset)),
				fmt.Sprintf("its options go from %s to %s", q.options[0].letter, q.options[len(q.options)-1].letter))
			return
		}
	}
	for _, o := range q.options {
		o.correct = slices.Contains(entry.letters, o.letter)
	}
	if earlier != "" && earlier != q.answer() {
		c.report(diag.Quiz, c.file.RestOfLine(entry.offset), fmt.Sprintf("the question on line %d is given two answers: %s, and here %s", c.file.Line(q.prompt[0].offset), earlier, q.answer()),
			"keep one; for several right options, write them together, as in A, C")
	}
}

func (q *draftQuestion) answer() string {
	var letters []string
	for _, o := range q.options {
		if o.correct {
			letters = append(letters, o.letter)
		}
	}
	return strings.Join(letters, ", ")
}
