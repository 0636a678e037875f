import { all, element, one, reveal, t } from "./dom.js";
import { identify, lessons } from "./progress.js";

/** @typedef {{id: string, url: string, title: string, item: HTMLElement}} Stop */

/** Shows the learner's progress on each series' map, meter, "resume" button and review. */
export function setUpSeries() {
  return Promise.all(all("[data-series]").map(showProgress));
}

/** @param {HTMLElement} series */
async function showProgress(series) {
  const stops = all("li[data-lesson]", series).map((item) => {
    const link = one("a", item);
    const url = link?.getAttribute("href") ?? "";
    return { id: identify(item, url), url, title: link?.textContent ?? "", item };
  });
  if (!stops.length) return;
  stops.forEach(watchStop);

  const meter = one(".meter", series);
  lessons.watch(() => {
    const done = stops.filter(({ id }) => lessons.get(id).done).length;
    meter?.replaceChildren(done < stops.length ? t("progress_count", done, stops.length) : t("progress_complete", done, stops.length));
    meter?.style.setProperty("--done", `${(100 * done) / stops.length}%`);
  });

  const resume = one(".resume", series);
  if (resume) watchResume(resume, one(".exam-link", series), stops);

  const here = one('[aria-current="page"]', series);
  if (here) {
    reveal(series, here);
    series.addEventListener("toggle", () => reveal(series, here));
  }

  const link = one(".review-link", series);
  const review = one(".review", series);
  if (link) watchMissed(link, stops, !!review);
  if (review) await import("./review.js").then((m) => m.setUpReview(series, stops));
}

/** @param {Stop} stop */
function watchStop({ id, item }) {
  const note = element("span", { class: "unseen" }, ` (${t("progress_done")})`);
  const chip = one("[data-score]", item);
  const unanswered = chip?.textContent ?? "";
  lessons.watch(() => {
    const { done, answers } = lessons.get(id);
    item.classList.toggle("done", done);
    if (done) one("a", item)?.append(note);
    else note.remove();

    const count = Number(item.dataset.questions);
    const given = Object.values(answers).slice(0, count);
    const right = given.filter((answer) => answer.right).length;
    chip?.replaceChildren(given.length ? t("quiz_score", right, count) : unanswered);
    chip?.classList.toggle("scored", given.length > 0);
  });
}

/**
 * Leads to the first unfinished lesson from where the learner began, so that a glance ahead skips nothing.
 * Once all are finished, the exam takes the lead.
 * @param {HTMLElement} button
 * @param {HTMLElement | null} exam
 * @param {Stop[]} stops
 */
function watchResume(button, exam, stops) {
  const start = button.textContent;
  lessons.watch(() => {
    const records = stops.map(({ id }) => lessons.get(id));
    const began = records.findIndex(records.some(({ done }) => done) ? ({ done }) => done : ({ seen }) => seen);
    const next = began < 0 ? undefined : [...stops.slice(began), ...stops].find(({ id }) => !lessons.get(id).done);
    const complete = began >= 0 && !next;
    button.textContent = next ? t("progress_resume", next.title) : complete ? t("progress_again") : start;
    button.setAttribute("href", (next ?? stops[0]).url);
    button.classList.toggle("primary", !complete);
    exam?.classList.toggle("primary", complete);
    for (const stop of stops) stop.item.classList.toggle("next-up", stop === next);
  });
}

/**
 * @param {HTMLElement} link
 * @param {Stop[]} stops
 * @param {boolean} reviewed whether the page has the review, which finds out what carries over from another language
 */
function watchMissed(link, stops, reviewed) {
  lessons.watch(() => {
    const answers = stops.flatMap(({ id }) => Object.values(lessons.get(id).answers));
    const missed = answers.filter(({ right, digests }) => !right && (!reviewed || digests[document.documentElement.lang])).length;
    link.textContent = t("review_count", missed);
    link.hidden = !missed;
  });
}
