package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cursus/internal/testenv"
)

func question(number int) string {
	return fmt.Sprintf(`.question[data-number="%d"]`, number)
}

// answer picks options, counted from 1, and checks them.
func (b *tab) answer(number int, options ...int) {
	b.t.Helper()
	for _, option := range options {
		b.click(fmt.Sprintf("%s :nth-child(%d of .option) label", question(number), option))
	}
	b.click(question(number) + " .question-foot button")
}

func TestQuizGivesFeedbackScoreAndRetry(t *testing.T) {
	b := newTab(t)
	b.open("premiers-pas/")
	b.expect(reads("xylophone")+" || "+reads("Bonne réponse")+" || "+reads("le rôle"), "false")

	b.answer(1)
	b.expect(text(question(1)+" [role=status]"), "Choisissez d’abord une réponse.")
	b.answer(1, 1)
	b.expect(text(question(1)+" [role=status]"), "Pas tout à fait. Réponse : B. Explication xylophone.")
	b.expect(text(".option-note"), "Mauvaise réponse C’est le rôle d’apply.|Réponse attendue")
	b.answer(2, 1, 3)
	b.expect(text(".quiz-foot [role=status]"), "Score : 1 sur 2")

	b.click(".quiz-foot button")
	b.expect(reads("xylophone")+" || "+reads("Score"), "false")
	b.expect(each(".option input", "e.checked || e.disabled"), "false|false|false|false|false")
	b.answer(2, 1)
	b.expect(text(question(2)+" [role=status]"), "Pas tout à fait. Réponse : A, C.")
}

func TestQuizByKeyboardFinishesTheLesson(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.open("premiers-pas/")
	b.eval(query(".option input") + ".focus()")
	b.press(kb.ArrowDown + kb.Tab + kb.Enter)
	b.expect(text(":focus"), "C’est exact. Explication xylophone.")
	b.press(kb.Tab + " " + kb.Tab + kb.Tab + " " + kb.Enter)
	b.expect(text(".quiz-foot [role=status]"), "Score : 2 sur 2")
	b.expect(text(".finish .button"), "Leçon terminée")
}

func TestQuizCanBeAnsweredWhicheverScriptFailsToLoad(t *testing.T) {
	testenv.Long(t)
	b := newTab(t)
	b.missing = true
	for script, left := range map[string]string{
		"terms.js": ".question-foot button", "search/open.js": ".question-foot button", "question.js": ".answer summary", "main.js": ".answer summary",
	} {
		b.publish()
		b.withhold("/js/" + script)
		b.open("premiers-pas/")
		b.click(question(1) + " .option label")
		b.click(question(1) + " " + left)
		b.expect(reads("xylophone"), "true")
		b.eval("localStorage.clear()")
	}
}
