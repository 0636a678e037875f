// Which questions an attempt has.

/**
 * @import { BankLesson, BankQuestion } from "../bank.js"
 * @import { Asked, Attempt } from "./attempts.js"
 */

/**
 * Draws questions at random, each time for the objective that has the fewest so far.
 * A lesson that names no objective stands for one.
 * @param {BankLesson[]} bank
 * @param {number} count
 * @returns {Asked[]}
 */
export function drawPaper(bank, count) {
  const aimsOf = (/** @type {BankQuestion} */ { lesson }) => lesson.objectives ?? [lesson.id];
  const left = shuffled(bank.flatMap((lesson) => lesson.questions));
  /** @type {Map<string, number>} */
  const tally = new Map();
  const need = (/** @type {BankQuestion} */ question) => Math.min(...aimsOf(question).map((aim) => tally.get(aim) ?? 0));
  const drawn = [];
  while (drawn.length < count && left.length) {
    const next = left.reduce((best, question) => (need(question) < need(best) ? question : best));
    drawn.push(...left.splice(left.indexOf(next), 1));
    for (const aim of aimsOf(next)) tally.set(aim, (tally.get(aim) ?? 0) + 1);
  }
  return shuffled(drawn).map((question) => {
    const { lesson, number, digest, key } = question;
    return { lesson: lesson.id, number, digest, objectives: lesson.objectives ?? [], order: orderOf(question), key, chosen: [], flagged: false };
  });
}

// "All of the above", "Aucune des réponses précédentes", "A and C".
const namesPlace = /\b(above|below|previous|preceding|ci-dessus|ci-dessous|précédent|(all|none|both|neither) of|ces réponses|(les|des) (réponses|deux))/i;
const namesLetters = /\b[A-F](,| (and|or|nor|et|ou|ni|&amp;)) [A-F]\b/;

/**
 * Shuffles options, unless they are a pair such as "true" and "false" or one of them points at others.
 * @param {BankQuestion} question
 */
function orderOf({ options }) {
  const fixed = options.length <= 2 || options.some(({ label }) => namesPlace.test(label) || namesLetters.test(label));
  return fixed ? [...options.keys()] : shuffled([...options.keys()]);
}

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  return items.map((item) => ({ item, rank: Math.random() })).sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/**
 * Finds an attempt's question in the bank as it now stands, or its translation if that has the same key.
 * @param {BankLesson[]} bank
 * @param {Attempt} attempt
 * @param {Asked} asked
 */
export function lookUp(bank, attempt, asked) {
  const translated = attempt.lang !== document.documentElement.lang;
  const candidates = bank.find(({ id }) => id === asked.lesson)?.questions;
  const found = candidates?.find(({ number, digest }) => (translated ? number === asked.number : digest === asked.digest));
  return found?.options.length === asked.order.length && String(found.key) === String(asked.key) ? found : undefined;
}
