package markdown

import (
	"strings"
	"testing"
)

// However it is typed, this is the same quiz.
func TestQuizForms(t *testing.T) {
	const bullets = "**1. One?**\n- A. a\n- B. b\n\n**2. Two?**\n- A. c\n- B. d\n\n"
	keyAnchors := map[string]string{"key as a list": "réponses", "key in its own section": "answer-key", "key in a table": "answers"}
	var examples []example
	for name, body := range map[string]string{
		"boxes":                  "### One?\n- [ ] a\n- [x] b\n### Two?\n- [X] c\n- [ ] d\n",
		"key":                    bullets + "Réponses : 1‑B · 2‑A",
		"bold key":               bullets + "**Answers:** 1-b, 2-a",
		"key in order":           bullets + "Réponses : B, A",
		"key as a sentence":      "**1. One?**\n• A. a\n• B. b\n\nLa bonne réponse est B.\n\n**2. Two?**\n- A - c\n- B – d\n\nThe answer is A",
		"loose boxes and ticks":  "### One?\n- [] a\n- [x ] b\n### Two?\n- A. c ✅\n- B. d\n",
		"terse key":              bullets + "*Corrigé* : 1B 2A",
		"key in a quote":         bullets + "---\n\n> Réponses\u00a0: Q1 → B ; Q2 → A.",
		"key as a list":          bullets + "### Réponses\n1. B\n2. **A**\n",
		"key in its own section": bullets + "## Answer key\n- 1: B\n- 2: A\n",
		"key in a table":         bullets + "### Answers\n| Question | Answer |\n|---|---|\n| 1 | B |\n| 2 | A |\n",
		"key in details":         bullets + "<details><summary>Voir les réponses</summary>\n\n1-B, 2-A\n\n</details>",
		"key in tight details":   bullets + "<details>\n<summary>Réponses</summary>\n1-B, 2-A\n</details>",
		"key in a callout":       bullets + "??? success \"Réponses\"\n    1-B, 2-A",
		"no bullets":             "**1. One?**\nA) a\nB) b\nRéponse : B\n\n**2. Two?**\nA) c\nB) d\nBonne réponse : A\n",
		"no blank lines":         "**Question 1 : One?**\n- A. a\n- B. b\n**Correct Answer**: B\n**Question 2 : Two?**\n- A. c\n- B. d\n**Correct Answer: A**\n",
		"loose":                  "**Q1.** One?\n\n**A.** a\n\n**B.** b\n\nAnswer: B\n\n---\n\n**Q2.** Two?\n\na) c\n\nb) d\n\nAnswer: a\n",
		"numbered":               "1. One?\n   - A. a\n   - B. b\n1. Two?\n   - A. c\n   - B. d\n\nAnswers: 1-B 2-A",
		"numbered, flat":         "1. One?\n- A. a\n- B. b\n\n2. Two?\nA. c\nB. d\n\nAnswers: 1-B / 2-A",
		"numbers as titles":      "### Question 1\nOne?\n- [ ] A. a\n- [x] B. b\n\n### Question 2\nTwo?\n- [x] A. c\n- [ ] B. d\n",
		"in callouts":            "!!! question \"Question 1\"\n    One?\n\n    - A. a\n    - B. b\n\n    ??? success \"Réponse\"\n        B\n\n!!! question \"Question 2\"\n    Two?\n\n    - A. c\n    - B. d\n\n    ??? success \"Réponse\"\n        A\n",
	} {
		want := "<h2>🧠 4. Quiz (2 questions)</h2>One? ( ) a (x) b;Two? (x) c ( ) d;"
		if id := keyAnchors[name]; id != "" {
			want += `<span id="` + id + `"></span>`
		}
		examples = append(examples, example{name, "## 🧠 4. Quiz (2 questions)\n" + body, want, ""})
	}
	runExamples(t, Options{}, examples)
}

func TestQuizParts(t *testing.T) {
	runExamples(t, Options{}, []example{
		{"feedback and explanation", ":::quiz\n### Where does 'a' run?\n- [ ] b\n  > No.\n- [x] c\n\nBecause.\n\n**Note**: this.\n### Next\n- [x] d\n- [x] e\n:::\nafter",
			"Where does <code>a</code> run? ( ) b ~<p>No.</p> (x) c => <p>Because.</p><p><strong>Note</strong>: this.</p>;Next (x) d (x) e;<p>after</p>", ""},
		{"options and feedback that read like a key", ":::quiz\n### Q?\n- [x] The right answer\n  > Correct answer: A plan.\n- [ ] b\n:::\n## Quiz\n**R?**\n- A. a\n  > Bonne réponse\n- B. b\n\nRéponse : A",
			"Q? (x) The right answer ~<p>Correct answer: A plan.</p> ( ) b;<h2>Quiz</h2>R? (x) a ~<p>Bonne réponse</p> ( ) b;", ""},
		{"a bare URL in details", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n<details><summary>Answer</summary>\nAnswer: B — see https://a.example/b\n</details>",
			`<h2>Quiz</h2>Q? ( ) a (x) b => <p>see <a href="https://a.example/b">https://a.example/b</a></p>;`, ""},
		{"a word after the key", "## Quiz\n**1. Q?**\nA. a\nB. b\n\nAnswer: B, a data source only reads.", "<h2>Quiz</h2>Q? ( ) a (x) b => <p>a data source only reads.</p>;", ""},
		{"letters, then words", "## Quiz\n**1. Q?**\nA. a\nB. b\nC. c\n\nRéponses : A, B et C car tout vaut.", "<h2>Quiz</h2>Q? (x) a (x) b (x) c => <p>car tout vaut.</p>;", ""},
		{"remarks in a key", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\nRéponses : 1-B (a raison) · 2-A — voilà",
			"<h2>Quiz</h2>Q? ( ) a (x) b => <p>a raison</p>;R? (x) c ( ) d => <p>voilà</p>;", ""},
		{"several letters", "## Quiz\n**1. Q?**\n- A. a\n- B. b\n- C. c\n\nRéponses : A et C", "<h2>Quiz</h2>Q? (x) a ( ) b (x) c;", ""},
		{"explanation after a key", "## Quiz\n**1. Q?**\n- A. a\n- B. b\n\nAnswer: B — since *so*.\n\n- A) is wrong\n- B) is right",
			"<h2>Quiz</h2>Q? ( ) a (x) b => <p>since <em>so</em>.</p><ul><li>A) is wrong</li><li>B) is right</li></ul>;", ""},
		{"explanations in the key", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\n**Answers**\n\n1. B: x\n2. A: y",
			"<h2>Quiz</h2>Q? ( ) a (x) b => <p>x</p>;R? (x) c ( ) d => <p>y</p>;", ""},
		{"prose around", "## Quiz\nTry.\n\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\nAnswers: 1-A, 2-B\n\nWell done.\n### More\nx",
			"<h2>Quiz</h2><p>Try.</p>Q? (x) a ( ) b;R? ( ) c (x) d;<p>Well done.</p><h3>More</h3><p>x</p>", ""},
		{"text under the key's heading", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\n### Answers\n1-A, 2-B\n\nIt is A.",
			`<h2>Quiz</h2>Q? (x) a ( ) b;R? ( ) c (x) d => <p>It is A.</p>;<span id="answers"></span>`, ""},
		{"explanations under a heading", "## Quiz\n**1. Q?**\nA. a\nB. b\n\n**2. R?**\nA. c\nB. d\n\nAnswers: 1-A, 2-B\n### Explanations\nIt is A.",
			`<h2>Quiz</h2>Q? (x) a ( ) b;R? ( ) c (x) d => <p>It is A.</p>;<span id="explanations"></span>`, ""},
		{"a list in an explanation", ":::quiz\n### Q?\n- [x] a\n- [ ] b\n\nSteps:\n\n1. A plan\n2. An apply\n:::",
			`Q? (x) a ( ) b => <p>Steps:</p><ol><li>A plan</li><li>An apply</li></ol>;`, ""},
		{"no options stays prose", "## Quiz\n**1. Why?**\n\nRéponse : parce que.", "<h2>Quiz</h2><p><strong>1. Why?</strong></p><p>Réponse : parce que.</p>", ""},
		{"a block under the heading", "## Quiz\n:::quiz\n### Q?\n- [x] a\n- [ ] b\n:::\nafter", "<h2>Quiz</h2>Q? (x) a ( ) b;<p>after</p>", ""},
	})
}

func TestQuizMistakes(t *testing.T) {
	const two = "## Quiz\n**1. Q?**\n- A. a\n- B. b\n\n**2. R?**\n- A. c\n- B. d\n\n"
	question := func(right string) string { return "**Q?**\n- A. a\n- B. b\n\nAnswer: " + right + "\n\n" }
	runExamples(t, Options{}, []example{
		{"no answer", two + "Answers: 1-A", "", "quiz:6"},
		{"no such option", two + "Answers: 1-A, 2-E", "", "quiz:10"},
		{"no such question", two + "Answers: 1-A, 3-B", "", "quiz:10"},
		{"two answers", two + "Answers: 1-A, 2-B, 2-A", "", "quiz:10"},
		{"a letter that may start a sentence", "## Quiz\n**Q?**\nA. a\nB. b\nC. c\n\nRéponse : B, C est faux", "", "quiz:7"},
		{"a key with no options", "## Quiz\n**Q?**\nA/ a\nB/ b\n\nRéponse : B", "", "quiz-quality:6"},
		{"one option", ":::quiz\n### Q?\n- [x] a\n:::", "", "quiz:2"},
		{"no question", ":::quiz\n- [x] a\n- [ ] b\n:::", "", "quiz:2"},
		{"a question with no options", ":::quiz\n### Q?\n### R?\n- [x] a\n- [ ] b\n:::", "", "quiz:2"},
		{"empty block", ":::quiz\n### Q?\n- a\n- b\n:::", "", "quiz:1"},
		{"mostly B", "## Quiz\n" + strings.Repeat(question("B"), 3) + question("A"), "", ""},
	})
}

func TestQuestionDigest(t *testing.T) {
	digest := func(text string) string {
		return parse(":::quiz\n"+text+"\n:::", Options{}).Quizzes[0].Questions[0].Digest
	}
	original := digest("### 1. Q?\n- [x] a\n- [ ] b")
	if digest("**7. Q?**\nA. a\nB. b\n\nAnswer: A\n\nExplained.") != original {
		t.Error("the number, the form or the explanation changed the digest")
	}
	for _, changed := range []string{"### R?\n- [x] a\n- [ ] b", "### Q?\n- [x] a\n- [ ] c", "### Q?\n- [ ] a\n- [x] b", "### Q?\n```\nx\n```\n- [x] a\n- [ ] b"} {
		if digest(changed) == original {
			t.Errorf("%q has the digest of the original", changed)
		}
	}
}

// Learners' browsers hold these, from the first release.
func TestReleasedDigests(t *testing.T) {
	for want, text := range map[string]string{
		"ff35d6d31d": "### 1. Where does `x` *run*?\n- [ ] a\n  > No.\n- [x] b &amp; c\n\nSo.",
		"74be940839": "**Question 2 : Lequel ?**\nA) Un\nB) Deux  \nencore\n\nRéponse : B",
		"3e7bb830bb": "### Question 3\nWhich?\n\n```hcl\na = 1\n```\n\n- one\n- two\n\n> quoted\n\n- [x] A. a\n- [x ] B. b",
		"c9e389b585": "1. Which?\n   - A. **a** ✅\n   - B. ![b](https://example.com/b.png)\n\n     more",
		"beed15ca75": "### **Question 5** (3 points)\nWhich\\_one?\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n• A - a\n• B - b\n\n**Correct Answer**: A, B",
		"7b2884d062": "!!! question \"Question 6\"\n    Which?\n\n    - A. a\n    - B. b\n\n    ??? success \"Réponse\"\n        B",
	} {
		if doc := parse(":::quiz\n"+text+"\n:::", Options{}); len(doc.Findings) > 0 || doc.Quizzes[0].Questions[0].Digest != want {
			t.Errorf("%q: digest %s, want %s %v", text, doc.Quizzes[0].Questions[0].Digest, want, doc.Findings)
		}
	}
}
