package markdown

import (
	"slices"
	"strings"
	"testing"
)

func TestQuizKeys(t *testing.T) {
	const question = "## Quiz\n**Which?**\n- A) fmt\n- B) init\n- C) plan\n\n"
	for want, keys := range map[string][]string{
		"AC": {
			"Answers: A) and C)", "Réponses : A ; C", "Answers: A C", "Answers: (A) (C)", "Answers: a, c", "Answers: A & C", "Answers: A, and C.", "Answers: A et c",
			"Answers:\n- A\n- C", "Answers:\n\n* **A**\n* **C**", "Answers: A,\nC", "Answers: A\nand C", "Answers: `A`, `C`", "Answers: 1) A ; C",
			"Answers: A and C are right", "Réponses : A et C car B télécharge", "Answers:\n1. A\n   C", "Answers: A, C — B only downloads",
		},
		"B": {
			"Answer: B — A and C write nothing", "Answer: B (A is wrong)", "Answer: B, not A", "Answer: B) init", "Answer: B) A download", "Answer: B. A plan comes later.",
			"Answer: B, e.g. in CI", "Réponse : B, c.-à-d. init", "Réponse : B, y compris en CI", "Answer: B because A formats", "Answer: B, `c` aside", "Answer: B\n\n- A) is wrong",
			"Answer: B. A is wrong. C too.", "Answer: B. C is also wrong.", "Answer: B — C is not correct.", "Answer: B. C is right only after init.", "Answer: B. So B is correct.",
			"Answer: B\nA plan comes later.", "Answer: B\n\nCorrect answer: B", "Answer: B &mdash; so", "Answers:\n1. B\n   A plan comes later",
			"<details><summary>Answer</summary><p><b>B</b></p></details>", "<details>\n  <summary>Click</summary>\n      Answer: **B**\n</details>", "<details><summary>Answer: B</summary>So.</details>",
		},
		"A": {"Answer: A", "Answer: A fmt", "Answer: A is right", "Réponse : a car il formate", "Answer: A — A plan is more"},
		"an error": {
			"Réponse : B et A est fausse", "Answer: A or C", "Answer: A to C", "Answer: A-C", "Answer: AC", "Answer: A. C.", "Answer: A (and C)", "Answer: A as well as C",
			"Answer: A) fmt and C) plan", "Answer: A: fmt, C: plan", "Answer: A and", "Answer: A\nor C", "Answers:\n- A) fmt\n- C) plan", "Answer: A\n\nC) plan", "Answer: A, A", "Answer: A, X",
			"Answer: A plan is only a preview", "<details><summary>Answer</summary>\n\nA plan is only a preview.\n\n</details>", "<details><summary>Answer</summary>\nA plan is only a preview.\n</details>",
			"Answer: B. C is also correct.", "Answer: B — it downloads. Option C is right too.", "Réponse : B. C aussi.", "Réponse : B (C est également juste)", "Answer: B. So is C.",
			"Answer: A etC", "Answer: S3", "Answer: `a = 1`", "Answers:\n1. A plan is only a preview", "Answer: B\n\n**Why not?** Try.\n\n**And this?**\n\nAnswer: B",
		},
	} {
		for _, key := range keys {
			doc := parse(question+key, Options{})
			got := strings.Join(doc.Quizzes[0].Answers(), " ")
			if strings.HasPrefix(findingsOf(doc), "quiz:") && len(doc.Findings) == 1 {
				got = "an error"
			} else if len(doc.Findings) > 0 {
				got = findingsOf(doc)
			}
			if got != want {
				t.Errorf("%q gives %s, want %s %v", key, got, want, doc.Findings)
			}
		}
	}
}

func TestQuizBoundaries(t *testing.T) {
	const first, second = ":::quiz\n**Q?**\n- [x] a\n- [ ] b\n", "- [ ] c\n- [x] d\n:::"
	runExamples(t, Options{}, []example{
		{"no blank line before a bold question", first + "**R?**\n" + second, "Q? (x) a ( ) b;R? ( ) c (x) d;", ""},
		{"nor before one that asks nothing", first + "**Pick one.**\n" + second, "Q? (x) a ( ) b;Pick one. ( ) c (x) d;", ""},
		{"nor before a plain one", first + "R?\n" + second, "Q? (x) a ( ) b;R? ( ) c (x) d;", ""},
		{"nor between lettered ones", ":::quiz\n**Q?**\nA) a ✅\nB) b\n**R?**\nA) c\nB) d ✅\n:::", "Q? (x) a ( ) b;R? ( ) c (x) d;", ""},
		{"an indented line is the option's", first + "  **or more**\n- [ ] c\n:::", "Q? (x) a ( ) b<strong>or more</strong> ( ) c;", ""},
		{"an explanation above a plain question", first + "\n**Explanation:** it is a.\n\nR?\n" + second, "Q? (x) a ( ) b => <p><strong>Explanation:</strong> it is a.</p>;R? ( ) c (x) d;", ""},
		{"an explanation with no blank line", first + "Explanation: it is a.\n:::", "Q? (x) a ( ) b => <p>Explanation: it is a.</p>;", ""},
		{"an explanation's heading", first + "#### Explanation\nIt is a.\n\n**R?**\n" + second, `Q? (x) a ( ) b => <p>It is a.</p>;R? ( ) c (x) d;<span id="explanation"></span>`, ""},
		{"an explanation's one step", first + "\n1. Run a\n\n**R?**\n" + second, "Q? (x) a ( ) b => <ol><li>Run a</li></ol>;R? ( ) c (x) d;", ""},
		{"an explanation in the question's list item", ":::quiz\n1. Q?\n   - [x] a\n   - [ ] b\n\n   It is a.\n:::", "Q? (x) a ( ) b => <p>It is a.</p>;", ""},
		{"a lead-in of either question", first + "\n**Key point:** it is a.\n\nR?\n" + second, "", "quiz:6"},
		{"a lead-in after a rule", first + "\n---\n\n**Scenario:** x.\n\nR?\n" + second, "Q? (x) a ( ) b;<strong>Scenario:</strong> x.<p>R?</p> ( ) c (x) d;", ""},
		{"an instruction under a question", first + "\n**R?**\n\n**Choose one**\n" + second, "Q? (x) a ( ) b;R?<p><strong>Choose one</strong></p> ( ) c (x) d;", ""},
		{"a note under a question", first + "\n**R?**\n\n**Note:** x\n" + second, "Q? (x) a ( ) b;R?<p><strong>Note:</strong> x</p> ( ) c (x) d;", ""},
		{"a wrapped question", first + "\nIn a module,\nwhich?\n" + second, "Q? (x) a ( ) b;In a module,which? ( ) c (x) d;", ""},
		{"a numbered question with no options", ":::quiz\n**Question 1**\nQ?\n- [x] a\n- [ ] b\n\n**Question 2**\nExplain.\n:::", "", "quiz:7"},
		{"points after the number", first + "\n**Question 2** (3 points)\n\nR?\n" + second, "", ""},
		{"a key above the questions", ":::quiz\nAnswer: A\n\n" + first[8:] + ":::", "", "quiz:2"},
		{"a singular key is for one question", "## Quiz\n**Q?**\nA. a\nB. b\n\n**R?**\nA. c\nB. d\n\nAnswer: A, B", "", "quiz:2"},
		{"a key in parts", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\n## Answers\n### One\n1. B\n\nSo.\n\n### Two\n2. **A** - so", "", ""},
		{"text in the key's box", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\n<details><summary>Answers</summary>\n\n1-A, 2-B\n\nIt is d.\n\n</details>\n\nBye.",
			"<h2>Quiz</h2>Q? (x) a ( ) b;R? ( ) c (x) d => <p>It is d.</p>;<p>Bye.</p>", ""},
	})
}

func TestQuizOptions(t *testing.T) {
	boxes := func(last string) string { return ":::quiz\n### Q?\n- [x] One\n- [ ] Two\n" + last + "\n:::" }
	letters := func(last string) string { return ":::quiz\n### Q?\nA) One\nB) Two\n" + last + "\n\nAnswer: A\n:::" }
	var examples []example
	for _, lost := range []string{"-[x] Three", "[x] Three", "- Three", "- [y] Three", "- (x) Three", "- [✓] Three", "- [ ] Validation ✓", "- [ ] Three ✅", "- [ ] Three - [x] Four"} {
		examples = append(examples, example{lost, boxes(lost), "", "quiz:5"})
	}
	for _, lost := range []string{"C Three", "C: Three", "C.Three", "c - Three", "D) Four", "B) Again", "C) Three D) Four"} {
		examples = append(examples, example{lost, letters(lost), "", "quiz:5"})
	}
	runExamples(t, Options{}, append(examples, []example{
		{"a first bullet with no box", ":::quiz\n### Q?\n- One\n- [x] Two\n- [ ] Three\n:::", "", "quiz:3"},
		{"an abbreviation is no option", letters("c.-à-d. deux"), "", ""},
		{"a tick in code", boxes("- [ ] Validation '✓'"), "Q? (x) One ( ) Two ( ) Validation <code>✓</code>;", ""},
		{"a green tick for a box", ":::quiz\n### Q?\n- [ ] One ✅\n- [ ] Two\n:::", "Q? (x) One ( ) Two;", ""},
		{"a tick after a wrapped option", ":::quiz\n### Q?\n- A. One\n  more ✅\n- B. Two ✅\n- C. Three\n:::", "Q? (x) Onemore (x) Two ( ) Three;", ""},
		{"a tick before an option", ":::quiz\n### Q?\n- A. ✅ One\n- B. Two ✅\n:::", "", "quiz:3"},
		{"an option that names others", letters("C) Both A) and B) above"), "Q? (x) One ( ) Two ( ) Both A) and B) above;", ""},
		{"code under each option", ":::quiz\n### Q?\nA)\n'''\none\n'''\nB)\n'''\ntwo\n'''\nAnswer: A\n:::", "", ""},
	}...))
	if q := parse(strings.ReplaceAll(":::quiz\n### Q?\nA)\n'''\none\n'''\nB)\n'''\ntwo\n'''\nAnswer: A\n:::", "'", "`"), Options{}).Quizzes[0].Questions[0]; q.Explanation != nil {
		t.Error("the last option's code is in the explanation")
	}
	for _, text := range []string{"**Q?**\nA) fmt  B) init\n\nAnswer: B", "**Q?** A) fmt  B) init\n\nAnswer: B", "### P?\n- [x] a\n- [ ] b\n\n**Q?** A) fmt  B) init\n\nAnswer: A"} {
		if findings := parse("## Quiz\n"+text, Options{}).Findings; len(findings) != 1 || findings[0].Message != "several options share this line" {
			t.Errorf("%q: %v", text, findings)
		}
	}
}

func TestQuizLosesNothing(t *testing.T) {
	const two = "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\n"
	for _, text := range []string{
		":::quiz\n### Q?\n<img src=\"plan-details.svg\" alt=\"x\">\n\n- [x] a\n- [ ] b\n:::",
		two + "Answers:\n\n| Q | A | Why |\n|-|-|-|\n| 1 | A | [x](plan-details.svg) |\n| 2 | B | |",
		two + "<details><summary>Answers</summary>\n1-A [x](plan-details.svg)\n2-B\n</details>",
		two + "<details><summary>Answers</summary>\n1-A, 2-B <a href=\"plan-details.svg\">x</a>\n</details>",
		two + "Answers: 1-A ([x](plan-details.svg)) · 2-B",
		two + "Answers: 1-A ![x](plan-details.svg) · 2-B",
		":::quiz\n### Question 1 ![x](plan-details.svg)\nQ?\n- [x] a\n- [ ] b\n:::",
	} {
		doc := parse(text, Options{})
		if len(doc.Findings) > 0 || len(doc.Links) != 1 || !strings.Contains(outline(doc, doc.Quizzes[0]), "plan-details.svg") {
			t.Errorf("%q: links %v, findings %v", text, doc.Links, doc.Findings)
		}
	}
	const hint = "<details><summary>Hint</summary>\n\nThink.\n\n</details>\n\n"
	runExamples(t, Options{}, []example{
		{"a hint stays folded", ":::quiz\n### Q?\n" + hint + "- [x] a\n- [ ] b\n:::", "Q?<details><summary>Hint</summary><p>Think.</p></details> (x) a ( ) b;", ""},
		{"so does a solution after the quiz", "## Quiz\n**Q?**\n- [x] a\n- [ ] b\n### More\n" + strings.Replace(hint, "Hint", "Solution", 1),
			"<h2>Quiz</h2>Q? (x) a ( ) b;<h3>More</h3><details><summary>Solution</summary><p>Think.</p></details>", ""},
		{"an answer in words keeps its first", ":::quiz\n### Q?\n- [ ] a\n- [x] b\n\nAnswer: A plan is it.\n:::", "Q? ( ) a (x) b => <p>Answer: A plan is it.</p>;", ""},
	})
}

func TestQuizFootnotes(t *testing.T) {
	doc := parse("Both[^both].\n\n:::quiz\n### Q?[^asked]\n- [x] a\n  > Yes[^fed].\n- [ ] b\n\nSo[^why][^both].\n:::\n\n[^why]: zwhy[^deep]\n[^deep]: zdeep\n[^fed]: zfed\n[^both]: zboth\n[^asked]: zasked", Options{})
	questions := outline(doc, doc.Quizzes[0])
	outside := strings.Replace(fill(doc, doc.Body), questions, "", 1)
	for note, hidden := range map[string]bool{"zwhy": true, "zdeep": true, "zfed": true, "zboth": false, "zasked": false} {
		searched := slices.ContainsFunc(doc.Sections, func(s Section) bool { return strings.Contains(string(s.AppendText(nil)), note) })
		if strings.Contains(questions, note) != hidden || strings.Contains(outside, note) == hidden || searched == hidden {
			t.Errorf("%s: want hidden = %v\n%s\n%s", note, hidden, questions, outside)
		}
	}
	if doc := parse(":::quiz\n### Q?\n- [x] a\n- [ ] b\n\nSo[^1].\n:::\n\n[^1]: why", Options{}); strings.Contains(bodyOf(doc), "<section") {
		t.Error("an empty list of notes ends the page")
	}
}

func TestOutsideQuizzes(t *testing.T) {
	const question = "**Q?**\nA) a\nB) b\n\n"
	runExamples(t, Options{}, []example{
		{"a key in sight", "## Test\n" + question + "Answer: B\n\n" + question + "Answer: A", "", "quiz-quality:6"},
		{"a key further down", "## Test\n" + question + "## Answers\n1. B", "", "quiz-quality:6"},
		{"beside a block", "## Quiz\n:::quiz\n" + question + "Answer: A\n:::\n" + question + "Answer: B", "", "quiz-quality:13"},
		{"a heading that ends the quiz too soon", "## Quiz\n## Q?\n- [ ] a\n- [x] b", "", "quiz-quality:4"},
		{"a checklist", "## Ready?\n- [ ] a\n- [x] b", "", ""},
		{"a folded key", question + "<details><summary>Answer</summary>\n\nB\n\n</details>\n\n??? note\n    Answer: B", "", ""},
		{"an outline and a solution", "A. Plan\nB. Apply\n\n**Solution**: A lock helps.", "", ""},
	})
	const checklist = "\n**Done?**\n- [x] a\n- [ ] b"
	for title, isQuiz := range map[string]bool{"Quizlet cards": false, "Quizzical": false, "Quiz": true, "Quizz final": true, "Quizzes": true, "3. Quiz: state": true} {
		if len(parse("## "+title+checklist, Options{}).Quizzes) == 1 != isQuiz || len(parse(checklist, Options{Title: title}).Quizzes) == 1 != isQuiz {
			t.Errorf("%q: want quiz = %v", title, isQuiz)
		}
	}
}
