/**
 * The reader's progress, in `localStorage`. Each entry has a key of its own and is written at once,
 * so neither a reload nor a second tab can lose one.
 */

import { signal } from "@preact/signals";
import { type Entries, fromStored, type Kind, toStored } from "./format";

/** The path keeps two copies of the course on one host apart. */
const PREFIX = `cartlab:${globalThis.cartlabRoot.pathname}#`;

class Store {
  /** It rises with every change, here or in another tab. */
  readonly revision = signal(0);
  /** Whether anything worth keeping has been saved in this tab. */
  readonly hasWork = signal(false);
  /** Why progress is not being saved, in words for the reader; nothing while it is. */
  trouble = "";
  /** What storage would not take. It lasts as long as the tab, and can be exported. */
  #unsaved = new Map<string, string>();

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(PREFIX)) this.revision.value = this.revision.peek() + 1;
    });
  }

  get<K extends Kind>(kind: K, id: string): Entries[K] | null {
    const key = `${kind}:${id}`;
    return fromStored(key, this.#read(key) ?? "") as Entries[K] | null;
  }

  set<K extends Kind>(kind: K, id: string, entry: Entries[K]): void {
    this.put(new Map([[`${kind}:${id}`, entry]]));
  }

  /** Whether something is stored here that this release cannot read. */
  isDamaged(kind: Kind, id: string): boolean {
    return this.#read(`${kind}:${id}`) !== null && !this.get(kind, id);
  }

  put(entries: Map<string, object>): void {
    for (const [key, entry] of entries) {
      const old = this.#read(key);
      if (old !== null && !fromStored(key, old)) this.#unsaved.set(`${key}:${Date.now()}`, old);
      this.#unsaved.set(key, toStored(entry));
    }
    this.#flush();
    const isWork = [...entries.keys()].some((key) => /^(code|answer|lesson):/.test(key));
    if (isWork) this.hasWork.value = true;
  }

  /** Everything: the entries, and the text of any that cannot be read. */
  all(): { entries: Map<string, object>; unreadable: Map<string, string> } {
    const [entries, unreadable] = [new Map<string, object>(), new Map<string, string>()];
    for (const key of [...this.#storedKeys(), ...this.#unsaved.keys()].sort()) {
      const text = this.#read(key) ?? "";
      const entry = fromStored(key, text);
      if (entry) entries.set(key, entry);
      else unreadable.set(key, text);
    }
    return { entries, unreadable };
  }

  clear(): void {
    for (const key of this.#storedKeys()) localStorage.removeItem(PREFIX + key);
    this.#unsaved.clear();
    this.#flush();
  }

  /** In order, so that unreadable text is safely set aside before anything takes its place. */
  #flush(): void {
    this.trouble = "";
    try {
      for (const [key, text] of this.#unsaved) {
        localStorage.setItem(PREFIX + key, text);
        this.#unsaved.delete(key);
      }
    } catch (error) {
      const why = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
      this.trouble = `Your work is not being saved: this browser’s storage is ${why}. Export it from the Progress page before you reload or close this tab.`;
    }
    this.revision.value = this.revision.peek() + 1;
  }

  #read(key: string): string | null {
    return this.#unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  }

  #storedKeys(): string[] {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  }
}

export const progress = new Store();
