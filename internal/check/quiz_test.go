package check

import (
	"strings"
	"testing"
)

func TestRulesInQuizzes(t *testing.T) {
	runExamples(t, []example{
		{"a misspelling may be a wrong option", ":::quiz\n### Q?\n- [ ] 'prevent-destroy'\n- [x] 'depend_on'\n:::", "hcl-term:4"},
		{"code is checked", ":::quiz\n### Q?\n'''hcl\na = = 1\n'''\n- [x] a\n- [ ] b\n:::", "hcl-syntax:4"},
		{"wrong count", "## Quiz (3 questions)\n" + question("A"), "quiz-quality:1"},
		{"wrong count above a block", "## Quiz (3 questions)\n:::quiz\n" + question("A") + ":::", "quiz-quality:1"},
		{"always B", "## Quiz\n" + strings.Repeat(question("B"), 4), "quiz-quality:1"},
	})
}

func question(answer string) string { return "**Q?**\nA. a\nB. b\n\nAnswer: " + answer + "\n\n" }
