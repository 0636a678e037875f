package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/diag"
	"cursus/internal/parse/quiz"
)

// quizExtent returns a quiz heading's section, with the next one if that is its answer key.
func (c *compiler) quizExtent(heading *ast.Heading, following []ast.Node) []ast.Node {
	size := len(under(heading, following))
	if size < len(following) {
		next, ok := following[size].(*ast.Heading)
		if ok && c.quizItems(following[size : size+1])[0].IsKey() {
			size += 1 + len(under(next, following[size+1:]))
		}
	}
	return following[:size]
}

// quizSection compiles the nodes under a "Quiz" heading, or title if heading is nil, unless they are prose.
func (c *compiler) quizSection(heading *ast.Heading, nodes []ast.Node) bool {
	before := len(c.doc.Quizzes)
	holdsQuizzes := slices.ContainsFunc(nodes, func(n ast.Node) bool {
		block, ok := n.(*callout)
		return ok && block.isQuiz() || n.Kind() == ast.KindHeading && startsWithWord(c.plainText(n), "quiz")
	})
	title, offset := c.Title, 0
	if heading != nil {
		title, offset = c.plainText(heading), heading.Pos()
	}
	if holdsQuizzes {
		c.blocks(nodes, false)
	} else if items := c.quizItems(nodes); slices.ContainsFunc(items, quiz.Item.IsOption) {
		c.quiz(items, offset)
	} else {
		if i := slices.IndexFunc(items, quiz.Item.GivesAnswers); i >= 0 {
			c.report(diag.QuizQuality, c.file.RestOfLine(items[i].Offset), "this quiz has no options that Cursus can read, so it stays prose and readers see this key",
				"write each option on a line of its own, as A. and B., or as - [ ] and - [x]")
		}
		return false
	}
	c.noteTitle(c.doc.Quizzes[before:], title, offset)
	return true
}

func (c *compiler) quizBlock(n *callout) {
	items := c.quizItems(n.content())
	if !slices.ContainsFunc(items, quiz.Item.IsOption) {
		c.report(diag.Quiz, c.file.RestOfLine(n.Pos()), "this quiz has no options", "under each question, list them as - [ ] and - [x]")
		return
	}
	title := ""
	if n.title != nil {
		title = c.plainText(n.title)
		c.write("<p><strong>")
		c.insideLabel(n.title)
		c.write("</strong></p>\n")
	}
	before := len(c.doc.Quizzes)
	c.quiz(items, n.Pos())
	c.noteTitle(c.doc.Quizzes[before:], title, n.Pos())
}

func (c *compiler) quiz(items []quiz.Item, offset int) {
	draft := quiz.Read(c.file, items)
	c.doc.Findings = append(c.doc.Findings, draft.Findings...)
	c.inAside++
	c.quizProse(draft.Before)
	c.inAside--
	compiled := Quiz{Offset: offset}
	c.inQuiz++
	for _, q := range draft.Questions {
		if len(q.Options) > 0 {
			compiled.Questions = append(compiled.Questions, c.question(q))
		}
	}
	c.inQuiz--
	c.slot(QuizSlot, len(c.doc.Quizzes), "")
	c.doc.Quizzes = append(c.doc.Quizzes, compiled)
	c.quizProse(draft.After)
	for _, it := range items { // the heading of a key is not shown, and may still be linked to
		if id := c.takeID(blockOf(it)); id != "" {
			c.writeAnchor(id)
		}
	}
}

// noteTitle records a heading with the quizzes under it, or the title of one :::quiz.
func (c *compiler) noteTitle(quizzes []Quiz, title string, offset int) {
	count := 0
	for _, quiz := range quizzes {
		count += len(quiz.Questions)
	}
	c.doc.QuizTitles = append(c.doc.QuizTitles, QuizTitle{title, c.file.RestOfLine(offset), count})
}

// Answers returns the right options of each question, by position: "B", or "AC".
func (quiz Quiz) Answers() []string {
	answers := make([]string, len(quiz.Questions))
	for i, q := range quiz.Questions {
		for j, o := range q.Options {
			if o.Correct {
				answers[i] += string(rune('A' + j))
			}
		}
	}
	return answers
}
