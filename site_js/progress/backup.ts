/** Guarding progress against a browser that clears it. It fires `change`. */

import { saveFile } from "../page/save-file";
import { toFile } from "./format";
import { progress } from "./store";

const FILE = "decision-trees-progress.json";

class Persistence extends EventTarget {
  /** Whether the browser has promised to keep the site's storage; null until that is known. */
  isPromised: boolean | null = null;
  #hasAsked = false;

  constructor() {
    super();
    void this.#learn(navigator.storage?.persisted?.());
    // Some browsers put the question to the reader, so it waits until there is something to keep.
    progress.addEventListener("work", () => {
      if (!this.#hasAsked) void this.#learn(navigator.storage?.persist?.());
      this.#hasAsked = true;
    });
  }

  async #learn(answer: Promise<boolean> | undefined): Promise<void> {
    const isPromised = await answer?.catch(() => false);
    this.isPromised ||= isPromised === true;
    this.dispatchEvent(new Event("change"));
  }
}

export const persistence = new Persistence();

/** Returns what to tell the reader. */
export function saveBackup(): string {
  const { entries, unreadable } = progress.all();
  saveFile(FILE, toFile(entries, unreadable), "application/json");
  return `Saved ${FILE}.`;
}
