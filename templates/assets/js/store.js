// What a learner has done, kept in this browser only. docs/progress.md describes the formats.

export const version = 1;

/**
 * Records by id, under one key of localStorage, in step with the other tabs.
 * @template T
 */
export class Store {
  /** @type {Map<string, T>} */
  records = new Map();
  /** False once changes are known to last only as long as the page. */
  lasting = true;
  /** @type {(() => void)[]} */
  #watchers = [];

  /**
   * @param {string} name
   * @param {string} field where the saved object has its records
   * @param {() => T} blank
   * @param {(record: T) => boolean} isSound
   */
  constructor(name, field, blank, isSound) {
    this.key = `cursus:${name}:${document.documentElement.dataset.base}`;
    this.field = field;
    this.blank = blank;
    this.isSound = isSound;
    this.#load();
    const refresh = () => {
      this.#load();
      this.#notify();
    };
    addEventListener("storage", (event) => [this.key, null].includes(event.key) && refresh());
    addEventListener("pageshow", (event) => event.persisted && refresh());
  }

  /** @param {string} id */
  get(id) {
    return this.records.get(id) ?? this.blank();
  }

  /**
   * @param {string} id
   * @param {(record: T) => void} change
   */
  update(id, change) {
    this.updateEach([id], change);
  }

  /**
   * @param {string[]} ids
   * @param {(record: T, id: string) => void} change
   */
  updateEach(ids, change) {
    this.#load(); // another tab may have written since
    for (const id of ids) {
      const record = this.get(id);
      change(record, id);
      this.records.set(id, record);
    }
    this.#save();
    this.#notify();
  }

  /**
   * Calls show now and after each change.
   * @param {() => void} show
   */
  watch(show) {
    this.#watchers.push(show);
    show();
  }

  #notify() {
    this.#watchers.forEach((watcher) => watcher());
  }

  #load() {
    if (!this.lasting) return;
    try {
      const saved = JSON.parse(localStorage.getItem(this.key) ?? "null");
      // What a later release wrote is neither read nor overwritten.
      if (saved?.version > version) this.lasting = false;
      const entries = Object.entries(saved?.version === version ? saved[this.field] : {});
      this.records = new Map(entries.filter(([, record]) => this.isSound(record)));
    } catch {
      // Blocked or damaged: go on with what is in memory.
    }
  }

  #save() {
    try {
      if (this.lasting) localStorage.setItem(this.key, JSON.stringify({ version, [this.field]: Object.fromEntries(this.records) }));
    } catch {
      this.lasting = false; // blocked or full
    }
  }
}
