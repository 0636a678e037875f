package markdown

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"cursus/internal/testenv"

	"pgregory.net/rapid"
)

// In a drawn quiz each text is a word of its own: ask1, opt1b, why1.
var drawnWord = regexp.MustCompile(`(?:ask|opt|why)\d[a-d]?`)

type drawnQuiz struct {
	text      string
	questions int
	right     map[string]bool // by option
}

func drawQuiz(t *rapid.T) drawnQuiz {
	pick := func(label string, among ...string) string { return rapid.SampledFrom(among).Draw(t, label) }
	prompt := pick("prompt", "### ask#?\n", "**#. ask#?**\n", "**ask#?**\n", "#. ask#?\n", "### Question #\nask#?\n\n", "**Q#.** ask#?\n\n", "ask#?\n")
	option := pick("option", "- [_] opt#@\n", "- %. opt#@\n", "%) opt#@\n", "%) opt#@\n\n", "- @) opt#@\n", "- [_] %. opt#@\n")
	key := "box"
	if !strings.Contains(option, "_") {
		key = pick("key", "tick", "each", "each", "whole", "whole")
	}
	joiner := pick("joiner", ", ", " and ", " et ", " ; ", " + ")
	each := pick("each", "Réponse : %s\n", "**Correct Answer**: %s\n", "> Bonne réponse : %s\n", "<details><summary>Answer</summary>\n\n%s\n\n</details>\n", "??? success \"Réponse\"\n    %s\n")
	explanation := pick("explanation", "", "why#.\n\n", "**Explanation:** why#.\n\n")

	quiz := drawnQuiz{questions: rapid.IntRange(1, 3).Draw(t, "questions"), right: map[string]bool{}}
	var answers []string
	for q := 1; q <= quiz.questions; q++ {
		numbered := strings.NewReplacer("###", "###", "#", fmt.Sprint(q)).Replace
		quiz.text += numbered(prompt)
		count := rapid.IntRange(2, 4).Draw(t, "options")
		set := rapid.IntRange(1, 1<<count-1).Draw(t, "right")
		var letters []string
		for o := range count {
			letter, box, end := string(rune('A'+o)), " ", ""
			right := set>>o&1 == 1
			if right {
				letters, box, end = append(letters, letter), "x", map[string]string{"tick": " ✅"}[key]
			}
			quiz.right[fmt.Sprintf("opt%d%c", q, 'a'+o)] = right
			quiz.text += numbered(strings.NewReplacer("%", letter, "@\n", strings.ToLower(letter)+end+"\n", "@", strings.ToLower(letter), "_", box).Replace(option))
		}
		answers = append(answers, strings.Join(letters, joiner))
		if quiz.text += "\n"; key == "each" {
			quiz.text += fmt.Sprintf(each, answers[q-1]) + "\n"
		}
		quiz.text += numbered(explanation)
	}
	if key == "whole" {
		form := strings.Split(pick("whole", "Réponses : ~%d-%s~ · ~\n", "### Answers\n~%d. %s~\n~\n", "Answers:\n\n| Q | Key |\n|---|---|\n~| %d | %s |~\n~\n",
			"<details><summary>Answers</summary>\n~Q%d: %s~\n~\n</details>\n"), "~")
		for i := range answers {
			answers[i] = fmt.Sprintf(form[1], i+1, answers[i])
		}
		quiz.text += form[0] + strings.Join(answers, form[2]) + form[3]
	}
	return quiz
}

// damage makes one slip of the hand. It leaves alone what would make a sound edit of it: letters,
// digits, ticks and the level of a heading.
func damage(t *rapid.T, text string) string {
	runes := []rune(text)
	at := rapid.IntRange(0, len(runes)-1).Draw(t, "at")
	for runes[at] == '✅' || runes[at] == '#' || at > 0 && runes[at-1] == '#' || unicode.IsLetter(runes[at]) || unicode.IsDigit(runes[at]) {
		at++
	}
	switch rapid.SampledFrom([]string{"delete", "double", "replace", "insert"}).Draw(t, "slip") {
	case "delete":
		return string(slices.Delete(runes, at, at+1))
	case "double":
		return string(slices.Insert(runes, at, runes[at]))
	case "replace":
		runes = slices.Delete(runes, at, at+1)
	}
	return string(slices.Insert(runes, at, rapid.SampledFrom([]rune(" \n.,;:-)")).Draw(t, "sign")))
}

// mismatch says how a compiled quiz differs from the drawn one, or returns "".
func (quiz drawnQuiz) mismatch(doc *Doc) string {
	if len(doc.Quizzes) != 1 || len(doc.Quizzes[0].Questions) != quiz.questions {
		return "the number of questions"
	}
	options := 0
	for i, q := range doc.Quizzes[0].Questions {
		if words := drawnWord.FindAllString(fill(doc, q.Prompt)+fill(doc, q.Detail), -1); !slices.Contains(words, fmt.Sprint("ask", i+1)) ||
			slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "opt") }) {
			return fmt.Sprint("the prompt ", words)
		}
		for j, o := range q.Options {
			word := fmt.Sprintf("opt%d%c", i+1, 'a'+j)
			if options++; drawnWord.FindString(fill(doc, o.Label)) != word || o.Correct != quiz.right[word] {
				return word
			}
		}
	}
	if options != len(quiz.right) {
		return "the number of options"
	}
	if got, want := drawnWord.FindAllString(bodyOf(doc), -1), drawnWord.FindAllString(quiz.text, -1); !slices.Equal(got, want) {
		return fmt.Sprint("the words ", got)
	}
	return ""
}

func TestDamagedQuizIsRightOrReported(t *testing.T) {
	testenv.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		quiz := drawQuiz(t)
		frame := rapid.SampledFrom([]string{"## Quiz\n%s", ":::quiz\n%s\n:::\n"}).Draw(t, "frame")
		doc := parse(fmt.Sprintf(frame, quiz.text), Options{})
		if wrong := quiz.mismatch(doc); wrong != "" || len(doc.Findings) > 0 {
			t.Fatalf("sound, yet wrong in %s %v\n%s", wrong, doc.Findings, quiz.text)
		}
		for i, q := range doc.Quizzes[0].Questions {
			if why := fmt.Sprint("why", i+1); strings.Contains(quiz.text, why) && !strings.Contains(fill(doc, q.Explanation), why) {
				t.Fatalf("%s is not in its explanation\n%s", why, quiz.text)
			}
		}
		for range 10 {
			text := fmt.Sprintf(frame, damage(t, quiz.text))
			makesHeading := strings.Contains(text, "\n-\n") || strings.Contains(text, "\n- \n")
			if doc := parse(text, Options{}); len(doc.Findings) == 0 && !makesHeading && quiz.mismatch(doc) != "" {
				t.Fatalf("no finding, yet wrong in %s\n%s\n%s", quiz.mismatch(doc), text, bodyOf(doc))
			}
		}
	})
}
