package markdown

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"cursus/internal/parse/quiz"
)

func (c *compiler) question(draft *quiz.Question) Question {
	q := Question{Offset: draft.Options[0].Label[0].Offset}
	digest := sha256.New()
	digestOf := func(items []quiz.Item) {
		for _, it := range items {
			if it.Kind >= quiz.Code {
				it.Text = c.plainText(blockOf(it))
			}
			fmt.Fprintln(digest, it.Text)
		}
	}
	if prompt := draft.Prompt; len(prompt) > 0 {
		q.Offset, q.ID = prompt[0].Offset, c.takeID(blockOf(prompt[0]))
		prompt = c.withoutBold(prompt)
		digestOf(prompt)
		lead := leadingLines(prompt)
		q.Prompt = c.capture(func() { c.quizInlines(prompt[:lead]) })
		q.Detail = c.capture(func() { c.quizProse(prompt[lead:]) })
	}
	for _, o := range draft.Options {
		label := o.Label
		label[0] = c.withoutTick(label[0])
		digestOf(label)
		fmt.Fprintln(digest, o.Correct)
		lead := leadingLines(label)
		c.inWrongOption = !o.Correct
		q.Options = append(q.Options, Option{
			Label:    c.capture(func() { c.quizInlines(label[:lead]); c.quizProse(label[lead:]) }),
			Feedback: c.capture(func() { c.quizProse(unquoted(o.Feedback)) }),
			Correct:  o.Correct,
		})
	}
	c.inWrongOption = false
	q.Explanation = c.capture(func() { c.quizProse(draft.Explanation) })
	q.Digest = fmt.Sprintf("%x", digest.Sum(nil)[:5])
	return q
}

// withoutTick drops the tick that would give an option's answer away.
func (c *compiler) withoutTick(option quiz.Item) quiz.Item {
	option.Text = quiz.Tick.ReplaceAllString(option.Text, "")
	if inlines, _ := option.Markup.([]ast.Node); len(inlines) > 0 {
		for n := inlines[len(inlines)-1]; n != nil; n = n.LastChild() {
			if last, ok := n.(*ast.Text); ok {
				last.Segment.Stop -= len(quiz.Tick.FindString(c.textOf(last)))
			}
		}
	}
	return option
}

// withoutBold drops the bold from a prompt, as the theme has its own, and a line that only numbered it.
func (c *compiler) withoutBold(prompt []quiz.Item) []quiz.Item {
	if prompt[0].Text == "" && len(prompt) > 1 && prompt[1].Kind != quiz.Heading && prompt[1].Kind < quiz.Code {
		prompt = prompt[1:]
	}
	line := c.inlinesOf(prompt[0])
	if len(line) > 0 && isBold(line[0]) && c.plainText(line[1:]...) == "" {
		line = append(children(line[0]), line[1:]...)
	}
	prompt[0].Markup, prompt[0].Cut = line, 0
	return prompt
}

// leadingLines counts the items that make the first paragraph.
func leadingLines(items []quiz.Item) int {
	count := 1
	for count < len(items) && items[count].Continues {
		count++
	}
	return count
}

func unquoted(items []quiz.Item) (inner []quiz.Item) {
	for _, it := range items {
		if it.Kind != quiz.Quote {
			inner = append(inner, it)
			continue
		}
		for _, child := range children(blockOf(it)) {
			inner = append(inner, quiz.Item{Kind: quiz.Block, Markup: child})
		}
	}
	return inner
}

func (c *compiler) quizInlines(lines []quiz.Item) {
	for i, line := range lines {
		inlines := c.inlinesOf(line)
		if len(inlines) > 0 && i == len(lines)-1 && endsLine(inlines[len(inlines)-1]) {
			last := inlines[len(inlines)-1].(*ast.Text)
			last.SetSoftLineBreak(false)
			last.SetHardLineBreak(false)
		}
		for _, n := range inlines {
			c.node(n)
		}
	}
}

// quizProse compiles items that are ordinary text after all, and puts numbered lines back in a list.
func (c *compiler) quizProse(items []quiz.Item) {
	for len(items) > 0 {
		first, size := items[0], 1
		switch {
		case first.Number > 0:
			for size < len(items) && items[size].Attached {
				size++
			}
			items[0].Number = 0
			c.write(`<ol start="`, strconv.Itoa(first.Number), `"><li>`)
			c.quizProse(items[:size])
			c.write("</li></ol>\n")
		case first.Kind == quiz.Heading || first.Kind >= quiz.Code:
			c.node(blockOf(first))
		default:
			size = leadingLines(items)
			c.write("<p>")
			c.contained(func() { c.quizInlines(items[:size]) })
			c.write("</p>\n")
		}
		items = items[size:]
	}
}
