// Fetches the pieces of the index that internal/emit/search writes.
import { closeness, stemOf } from "./words.js";

/**
 * @typedef {object} Manifest
 * @property {number[]} sections
 * @property {{first: string, name: string}[]} terms
 * @property {{first: number, name: string}[]} texts
 *
 * @typedef {[id: string, heading: string, text: string]} Section
 * @typedef {[title: string, url: string, context: string, description: string, ...Section[]]} Page
 * @typedef {{page: number, section: number, weight: number, closeness: number}} Posting
 */

// A short prefix on a large site could span dozens of files.
const maxShards = 3;

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
async function fetchJSON(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

export class Index {
  /** @param {string} base the search page's address */
  static async open(base) {
    return new Index(base, await fetchJSON(`${base}index.json`, "no-cache"));
  }

  /**
   * @param {string} base
   * @param {Manifest} manifest
   */
  constructor(base, manifest) {
    this.base = base;
    this.manifest = manifest;
    this.pageCount = manifest.sections.length;
    this.places = manifest.sections.flatMap((count, page) => Array.from({ length: count }, (_, section) => ({ page, section })));
    /** @type {Map<string, Promise<any>>} */
    this.pieces = new Map();
  }

  /** @param {string} name */
  piece(name) {
    if (!this.pieces.has(name)) this.pieces.set(name, fetchJSON(this.base + name, "default"));
    return this.pieces.get(name);
  }

  /**
   * @param {string} wanted
   * @returns {Promise<Posting[]>}
   */
  async postings(wanted) {
    const { terms } = this.manifest;
    /** @param {string} term */
    const shardOf = (term) => Math.max(0, terms.findLastIndex(({ first }) => first <= term));
    const from = shardOf(wanted);
    const to = wanted.length > 1 ? Math.min(shardOf(`${wanted}\uffff`), from + maxShards - 1) : from;
    const shards = terms.filter((_, i) => (from <= i && i <= to) || i === shardOf(stemOf(wanted)));
    /** @type {[string, ...number[]][][]} */
    const loaded = await Promise.all(shards.map(({ name }) => this.piece(name)));
    const postings = [];
    for (const entry of loaded.flat()) {
      const close = closeness(entry[0], wanted);
      if (!close) continue;
      const [, ...numbers] = entry;
      for (let i = 0, place = 0; i < numbers.length; i += 2) {
        place += numbers[i];
        postings.push({ ...this.places[place], weight: numbers[i + 1], closeness: close });
      }
    }
    return postings;
  }

  /**
   * @param {number} number
   * @returns {Promise<Page>}
   */
  async page(number) {
    const { texts } = this.manifest;
    const { first, name } = texts[texts.findLastIndex((text) => text.first <= number)];
    return (await this.piece(name))[number - first];
  }
}
