/** Guarding progress against a browser that clears it. */

import { signal } from "@preact/signals";
import { saveFile } from "../page/save-file";
import { toFile } from "./format";
import { progress } from "./store";

const FILE = "decision-trees-progress.json";

/** Whether the browser has promised to keep the site's storage; null until that is known. */
export const isPersistent = signal<boolean | null>(null);

// Some browsers put the question to the reader, so it waits until there is something to keep.
progress.hasWork.subscribe(async (hasWork) => {
  const answer = hasWork ? navigator.storage?.persist?.() : navigator.storage?.persisted?.();
  const isPromised = (await answer?.catch(() => false)) === true;
  isPersistent.value ||= isPromised;
});

/** Returns what to tell the reader. */
export function saveBackup(): string {
  const { entries, unreadable } = progress.all();
  saveFile(FILE, toFile(entries, unreadable), "application/json");
  return `Saved ${FILE}.`;
}
