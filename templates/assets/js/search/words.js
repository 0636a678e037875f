// Cuts and folds text as internal/emit/search and source.Fold do.

/** @typedef {{start: number, end: number}} Span */
/** @typedef {Span & {term: string}} Word */

const maxTerm = 64;

/** @type {Record<string, string>} */
const ligatures = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d" };

/**
 * Returns the term under which a word, or a pair of joined words, is indexed.
 * @param {string} word
 */
export function termOf(word) {
  if (/^\w+$/.test(word)) return word.toLowerCase().slice(0, maxTerm); // most words, and much quicker
  const folded = [...word]
    .map((letter) => letter.toLowerCase()) // one at a time, as Go has no rule for a final sigma
    .join("")
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[œæßøłđ]/g, (letter) => ligatures[letter])
    .normalize("NFC")
    .replace(/[.-]/g, "_");
  return [...folded].slice(0, maxTerm).join("");
}

/**
 * Lists the words of a text, and each pair of words joined by one of "_.-".
 * @param {string} text
 */
export function wordsOf(text) {
  /** @type {Word[]} */
  const words = [];
  let previous = { start: 0, end: -2 };
  for (const { 0: word, index: start } of text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)) {
    const end = start + word.length;
    const joined = previous.end === start - 1 && "_.-".includes(text[previous.end]);
    if (joined) words.push({ start: previous.start, end, term: termOf(text.slice(previous.start, end)) });
    words.push({ start, end, term: termOf(word) });
    previous = { start, end };
  }
  return words;
}

/** @param {string} term */
export function isPair(term) {
  return term.includes("_");
}

/**
 * Says how well an indexed term answers a term of the query, from 0 to 1.
 * @param {string} term
 * @param {string} wanted
 */
export function closeness(term, wanted) {
  if (term === wanted) return 1;
  if (term === stemOf(wanted) || term === `${wanted}s`) return 0.8;
  // A pair adds nothing to a plain word: its first word is indexed too.
  return wanted.length > 1 && term.startsWith(wanted) && isPair(term) === isPair(wanted) ? 0.5 : 0;
}

/**
 * Drops the "s" of a likely plural.
 * @param {string} term
 */
export function stemOf(term) {
  return term.length > 4 ? term.replace(/s$/, "") : term;
}
