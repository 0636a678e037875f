package markdown

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

func (c *compiler) question(draft *draftQuestion) Question {
	q := Question{Offset: draft.options[0].label[0].offset}
	digest := sha256.New()
	digestOf := func(items []quizItem) {
		for _, it := range items {
			if it.inlines == nil && it.block != nil {
				it.text = c.plainText(it.block)
			}
			fmt.Fprintln(digest, it.text)
		}
	}
	if prompt := draft.prompt; len(prompt) > 0 {
		q.Offset, q.ID = prompt[0].offset, c.takeID(prompt[0].block)
		prompt = c.withoutNumber(prompt)
		digestOf(prompt)
		lead := leadingLines(prompt)
		q.Prompt = c.capture(func() { c.quizInlines(prompt[:lead]) })
		q.Detail = c.capture(func() { c.quizProse(prompt[lead:]) })
	}
	for _, o := range draft.options {
		label := o.label
		label[0] = c.withoutMarks(label[0])
		digestOf(label)
		fmt.Fprintln(digest, o.correct)
		lead := leadingLines(label)
		c.inWrongOption = !o.correct
		q.Options = append(q.Options, Option{
			Label:    c.capture(func() { c.quizInlines(label[:lead]); c.quizProse(label[lead:]) }),
			Feedback: c.capture(func() { c.quizProse(unquoted(o.feedback)) }),
			Correct:  o.correct,
		})
	}
	c.inWrongOption = false
	q.Explanation = c.capture(func() { c.quizProse(draft.explanation) })
	q.Digest = fmt.Sprintf("%x", digest.Sum(nil)[:5])
	return q
}

// withoutMarks drops an option's letter, and the box or tick that would give its answer away.
func (c *compiler) withoutMarks(option quizItem) quizItem {
	if option.box != nil && option.box.Parent() == nil { // a loose one, which is still text
		option = c.withoutPrefix(option, len(looseBox.FindString(option.text)))
	}
	if option.letter() != "" {
		option = c.withoutPrefix(option, len(optionMarker.FindString(option.text)))
	}
	if mark := tick.FindString(option.text); mark != "" {
		option.text = strings.TrimSuffix(option.text, mark)
		for n := option.inlines[len(option.inlines)-1]; n != nil; n = n.LastChild() {
			if last, ok := n.(*ast.Text); ok {
				last.Segment.Stop -= len(tick.FindString(c.textOf(last)))
			}
		}
	}
	return option
}

// withoutNumber drops "2." or "Question 2" and the bold from a prompt, as the theme has its own.
func (c *compiler) withoutNumber(prompt []quizItem) []quizItem {
	prompt[0] = c.withoutPrefix(prompt[0], len(questionMarker.FindString(prompt[0].text)))
	if prompt[0].text == "" && len(prompt) > 1 && prompt[1].block == nil {
		prompt = prompt[1:]
	}
	if line := prompt[0].inlines; len(line) > 0 && isBold(line[0]) && c.plainText(line[1:]...) == "" {
		prompt[0].inlines = append(children(line[0]), line[1:]...)
	}
	return prompt
}

// leadingLines counts the items that make the first paragraph.
func leadingLines(items []quizItem) int {
	count := 1
	for count < len(items) && items[count].continues {
		count++
	}
	return count
}

func unquoted(items []quizItem) (inner []quizItem) {
	for _, it := range items {
		if it.block == nil || it.block.Kind() != ast.KindBlockquote {
			inner = append(inner, it)
			continue
		}
		for _, child := range children(it.block) {
			inner = append(inner, quizItem{block: child})
		}
	}
	return inner
}

func (c *compiler) quizInlines(lines []quizItem) {
	for i, line := range lines {
		for _, n := range line.inlines {
			if text, ok := n.(*ast.Text); ok && i == len(lines)-1 && n == line.inlines[len(line.inlines)-1] {
				text.SetSoftLineBreak(false)
				text.SetHardLineBreak(false)
			}
		}
		for _, n := range line.inlines {
			c.node(n)
		}
	}
}

// quizProse compiles items that are ordinary text after all, and puts numbered lines back in a list.
func (c *compiler) quizProse(items []quizItem) {
	for len(items) > 0 {
		first, size := items[0], 1
		switch {
		case first.number > 0:
			for size < len(items) && items[size].attached {
				size++
			}
			items[0].number = 0
			c.write(`<ol start="`, strconv.Itoa(first.number), `"><li>`)
			c.quizProse(items[:size])
			c.write("</li></ol>\n")
		case first.block != nil:
			c.node(first.block)
		default:
			size = leadingLines(items)
			c.write("<p>")
			c.contained(func() { c.quizInlines(items[:size]) })
			c.write("</p>\n")
		}
		items = items[size:]
	}
}
