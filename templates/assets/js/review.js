import { answerTo, reconcile, record } from "./answers.js";
import { drawQuestion, loadBank } from "./bank.js";
import { element, one, t } from "./dom.js";
import { lessons } from "./progress.js";

/**
 * @import { BankLesson } from "./bank.js"
 * @import { Stop } from "./series.js"
 */

/**
 * Asks a series' missed questions again, as soon as there are any.
 * @param {HTMLElement} series
 * @param {Stop[]} stops
 */
export function setUpReview(series, stops) {
  const review = one(".review", series);
  const url = one("[data-bank]", series)?.dataset.bank;
  if (!review || !url) return;
  /** @type {Promise<BankLesson[]> | undefined} */
  let loading;
  /** @type {Set<string>} */
  const listed = new Set();
  const failure = element("p", { role: "status" }, t("bank_failed"));

  lessons.watch(async () => {
    const missed = stops.filter(({ id }) => !listed.has(id) && Object.values(lessons.get(id).answers).some((answer) => !answer.right));
    if (!missed.length) return;
    for (const { id } of missed) listed.add(id);
    const bank = await (loading ??= loadBank(url)).catch(() => null);
    if (bank) review.append(...missed.flatMap(({ id }) => askAgain(id, bank.find((lesson) => lesson.id === id))));
    else review.append(failure);
    const appears = review.hidden;
    review.hidden = !one(".question, [role=status]", review);
    if (appears && location.hash === "#cursus-review") review.scrollIntoView();
  });
}

/**
 * @param {string} id
 * @param {BankLesson | undefined} lesson absent once it has no questions left
 */
function askAgain(id, lesson) {
  reconcile(id, lesson?.questions ?? []);
  const missed = lesson?.questions.filter((written) => answerTo(id, written)?.right === false);
  if (!lesson || !missed?.length) return [];
  const forms = missed.map((written) => {
    const question = drawQuestion(written, written.number);
    question.ask((chosen) => record(id, lesson.questions, written, chosen));
    lessons.watch(() => {
      const answer = answerTo(id, written);
      if (answer?.right) question.show(answer.chosen); // perhaps in another tab
    });
    return question.form;
  });
  return [element("h3", {}, element("a", { href: lesson.url }, lesson.title)), element("div", { class: "quiz prose" }, ...forms)];
}
