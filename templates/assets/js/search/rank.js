/** @import { Index, Posting } from "./index.js" */

/** @typedef {{page: number, inTitle: number, score: number, sections: number[]}} Result */

// A posting's weight, as internal/emit/search packs it.
const uses = 7;
const inHeading = 8;
const inTitle = 16;

/**
 * Returns the pages that have every term: first by how many are in the title, then by their best sections.
 * @param {Index} index
 * @param {string[]} terms
 * @returns {Promise<Result[]>}
 */
export async function rank(index, terms) {
  const byTerm = (await Promise.all(terms.map((term) => index.postings(term)))).map(byPage);
  const pages = [...(byTerm[0]?.keys() ?? [])].filter((page) => byTerm.every((found) => found.has(page)));
  const results = pages.map((page) => {
    let titled = 0;
    /** @type {Map<number, number>} */
    const scores = new Map();
    for (const found of byTerm) {
      const postings = found.get(page) ?? [];
      const rarity = Math.log(1 + index.pageCount / found.size);
      titled += Math.max(...postings.map(({ weight, closeness }) => (weight & inTitle ? 1 + closeness / 100 : 0)));
      for (const [section, score] of bestBySection(postings)) scores.set(section, (scores.get(section) ?? 0) + rarity * score);
    }
    const sections = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    const score = sections.reduce((sum, [, value], i) => sum + value / 4 ** i, 0);
    return { page, inTitle: titled, score, sections: sections.map(([section]) => section) };
  });
  return results.sort((a, b) => b.inTitle - a.inTitle || b.score - a.score || a.page - b.page);
}

/** @param {Posting[]} postings */
function byPage(postings) {
  return Map.groupBy(postings, ({ page }) => page);
}

/**
 * Having a term at all counts for more than repeating it, so a section with every term comes first.
 * @param {Posting[]} postings
 */
function bestBySection(postings) {
  /** @type {Map<number, number>} */
  const best = new Map();
  for (const { section, weight, closeness } of postings) {
    const score = closeness * (4 + Math.log2(weight & uses) + (weight & inHeading ? 4 : 0) + (weight & inTitle ? 8 : 0));
    best.set(section, Math.max(score, best.get(section) ?? 0));
  }
  return best;
}
