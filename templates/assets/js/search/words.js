// Cuts and folds text as internal/emit/search and source.Fold do.

const maxTerm = 64;

/** @type {Record<string, string>} */
const ligatures = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d" };

/**
 * Returns the term under which a word, or a pair of joined words, is indexed.
 * @param {string} word
 */
export function termOf(word) {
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

/**
 * Returns the terms that a page must have. A joined name counts by its pairs alone, and a lone letter,
 * such as that of "l'état", only when there is nothing else.
 * @param {string} query
 */
export function termsOf(query) {
  const words = wordsOf(query);
  const pairs = words.filter(({ term }) => term.includes("_"));
  const loose = words.filter((word) => !pairs.some((pair) => pair.start <= word.start && word.end <= pair.end));
  const terms = [...new Set([...pairs, ...loose].map(({ term }) => term))].filter(Boolean);
  const telling = terms.filter((term) => !/^[a-z]$/.test(term));
  return telling.length ? telling : terms;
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
  return wanted.length > 1 && term.startsWith(wanted) && term.includes("_") === wanted.includes("_") ? 0.5 : 0;
}

/**
 * Drops the "s" of a likely plural.
 * @param {string} term
 */
export function stemOf(term) {
  return term.length > 4 ? term.replace(/s$/, "") : term;
}
