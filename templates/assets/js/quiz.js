import { answerTo, forget, reconcile, record } from "./answers.js";
import { all, element, setText, t } from "./dom.js";
import { lessons } from "./progress.js";
import { Question } from "./question.js";

/**
 * Runs the page's quizzes.
 * @param {string} id what their answers are saved under
 */
export function setUpQuizzes(id) {
  const quizzes = all(".quiz:not([data-print], .review *)").map((quiz) => ({
    quiz,
    questions: all(".question", quiz).map((form) => new Question(form)),
  }));
  const everyQuestion = quizzes.flatMap(({ questions }) => questions);
  reconcile(id, everyQuestion);
  for (const question of everyQuestion) {
    question.ask((chosen) => record(id, everyQuestion, question, chosen));
    lessons.watch(() => question.show(answerTo(id, question)?.chosen));
  }
  for (const { quiz, questions } of quizzes) quiz.append(scoreLine(id, questions));
}

/**
 * @param {string} id
 * @param {Question[]} questions
 */
function scoreLine(id, questions) {
  const score = element("div", { role: "status" });
  const retry = element("button", { type: "button", class: "button" }, t("quiz_retry"));
  retry.addEventListener("click", () => {
    forget(id, questions);
    questions[0].inputs[0].focus();
  });
  lessons.watch(() => {
    const answers = questions.flatMap((question) => answerTo(id, question) ?? []);
    const right = answers.filter((answer) => answer.right).length;
    setText(score, answers.length === questions.length ? t("quiz_score", right, questions.length) : "");
    retry.hidden = !answers.length;
  });
  return element("div", { class: "quiz-foot" }, score, retry);
}
