/** What progress is made of, in storage and in an exported file. `reference/formats` describes it. */

export const VERSION = 1;
const FORMAT = "cartlab-progress";
export const LARGEST_FILE = 10_000_000;

export type Entries = {
  lesson: { read: boolean };
  answer: { given: string[]; right: boolean };
  /** `starter` is what the reader began from, and `passed` the last code that passed. */
  code: { code: string; starter: string; passed: string | null };
  place: { lesson: string; section: string };
};
export type Kind = keyof Entries;

const isText = (value: unknown) => typeof value === "string";
const isFlag = (value: unknown) => typeof value === "boolean";
const FIELDS: { [K in Kind]: Record<keyof Entries[K], (value: unknown) => boolean> } = {
  lesson: { read: isFlag },
  answer: { given: (value) => Array.isArray(value) && value.every(isText), right: isFlag },
  code: { code: isText, starter: isText, passed: (value) => value === null || isText(value) },
  place: { lesson: isText, section: isText },
};

/** Whether this is a whole entry for a key such as `code:write-gini`. */
export function isEntry(key: string, value: unknown): boolean {
  const kind = /^(\w+):[\w-]+$/.exec(key)?.[1] ?? "";
  if (!Object.hasOwn(FIELDS, kind) || !isObject(value)) return false;
  return Object.entries(FIELDS[kind as Kind]).every(([name, holds]) => holds(value[name]));
}

export function toStored(entry: object): string {
  return JSON.stringify({ version: VERSION, entry });
}

/** The entry in some stored text, or null if that is damaged or from a later release. */
export function fromStored(key: string, text: string): object | null {
  const stored = parsed(text);
  const isWhole = isObject(stored) && stored.version === VERSION && isEntry(key, stored.entry);
  return isWhole ? (stored.entry as object) : null;
}

export function toFile(entries: Map<string, object>, unreadable: Map<string, string>): string {
  const [format, version] = [FORMAT, VERSION];
  const parts = {
    entries: Object.fromEntries(entries),
    unreadable: Object.fromEntries(unreadable),
  };
  return JSON.stringify({ format, version, ...parts }, null, 1);
}

/** The entries of an exported file. It throws, with words for the reader, unless all are whole. */
export function fromFile(text: string): Map<string, object> {
  const file = parsed(text);
  if (!isObject(file) || file.format !== FORMAT) {
    throw new Error("That is not a progress file from this course, or not all of one.");
  }
  if (typeof file.version === "number" && file.version > VERSION) {
    throw new Error("That file comes from a newer edition of the course.");
  }
  if (file.version !== VERSION || !isObject(file.entries)) throw new Error("That file is damaged.");
  const entries = Object.entries(file.entries);
  const damaged = entries.find(([key, value]) => !isEntry(key, value));
  if (damaged) throw new Error(`That file is damaged, at “${damaged[0].slice(0, 60)}”.`);
  return new Map(entries as [string, object][]);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
