import { Index } from "./index.js";
import { rank } from "./rank.js";
import { corrected } from "./typos.js";

/** @import { Query } from "./query.js" */

/** @type {Map<string, Promise<Index>>} */
const opened = new Map();

/** @param {string} base */
function open(base) {
  const index = opened.get(base) ?? Index.open(base);
  opened.set(base, index);
  return index;
}

/**
 * Answers a query with its first results. If it finds nothing as it was typed, the answer is that
 * of its correction, and names the other languages that do better.
 * @param {string} base the search page's address
 * @param {Query} typed
 * @param {number} wanted how many results
 */
export async function find(base, typed, wanted) {
  try {
    const index = await open(base);
    const { query, results } = await lookUp(index, typed, true);
    const pages = results.slice(0, wanted).map(async ({ page, hits }) => ({ page: await index.page(page), hits }));
    const answered = query === typed && results.length > 0;
    const elsewhere = answered ? [] : await inOtherLanguages(index, typed, results.length === 0);
    return { query, count: results.length, first: await Promise.all(pages), elsewhere };
  } catch (error) {
    opened.clear(); // with what failed to load, so that the next query asks again
    throw error;
  }
}

/**
 * @param {Index} index
 * @param {Query} typed
 * @param {boolean} allowTypos
 */
async function lookUp(index, typed, allowTypos) {
  const results = await rank(index, typed);
  const query = allowTypos && !results.length && (await corrected(index, typed));
  return query ? { query, results: await rank(index, query) } : { query: typed, results };
}

/**
 * @param {Index} index
 * @param {Query} typed
 * @param {boolean} allowTypos
 */
async function inOtherLanguages(index, typed, allowTypos) {
  const counted = (index.manifest.neighbours ?? []).map(async ({ lang, url }) => {
    const { results } = await lookUp(await open(url), typed, allowTypos);
    return { lang, url, count: results.length };
  });
  return (await Promise.all(counted)).filter(({ count }) => count);
}
