/** What progress is made of, in storage and in an exported file. `reference/formats` describes it. */

import type { State } from "../scene";

export const VERSION = 2;
const FORMAT = "cartlab-progress";
export const LARGEST_FILE = 10_000_000;

const WHYS = ["reset", "import", "file", "swap"] as const;

/** Code that was once in an editor, and why it no longer is. */
export type Version = { code: string; why: (typeof WHYS)[number] };
/** `starter` is what the reader began from, and `passed` the last code that passed. */
export type Code = { code: string; starter: string; passed: string | null; earlier: Version[] };

export type Entries = {
  lesson: { read: boolean };
  answer: { given: string[]; right: boolean };
  code: Code;
  /** Steps are known by their titles, and tasks by their ids. */
  figure: { tried: string[]; current: string; state: State };
  place: { lesson: string; section: string };
};
export type Kind = keyof Entries;

const isText = (value: unknown) => typeof value === "string";
const isFlag = (value: unknown) => typeof value === "boolean";
const listOf = (holds: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(holds);
const isVersion = (value: unknown) =>
  isObject(value) && isText(value.code) && WHYS.some((why) => why === value.why);
const FIELDS: { [K in Kind]: Record<keyof Entries[K], (value: unknown) => boolean> } = {
  lesson: { read: isFlag },
  answer: { given: listOf(isText), right: isFlag },
  code: {
    code: isText,
    starter: isText,
    passed: (value) => value === null || isText(value),
    earlier: listOf(isVersion),
  },
  figure: { tried: listOf(isText), current: isText, state: isObject },
  place: { lesson: isText, section: isText },
};

/** The entry for a key such as `code:write-gini` in today's form, or null if it is not whole. */
function entryOf(key: string, value: unknown, version: unknown): object | null {
  const kind = /^(\w+):[\w-]+$/.exec(key)?.[1] ?? "";
  if (!Object.hasOwn(FIELDS, kind) || !isObject(value) || !isKnown(version)) return null;
  const entry = version === 1 && kind === "code" ? { ...value, earlier: [] } : value;
  const fields = Object.entries(FIELDS[kind as Kind]);
  return fields.every(([name, holds]) => holds(entry[name as keyof object])) ? entry : null;
}

function isKnown(version: unknown): boolean {
  return version === 1 || version === VERSION;
}

export function toStored(entry: object): string {
  return JSON.stringify({ version: VERSION, entry });
}

/** The entry in some stored text, or null if that is damaged or from a later release. */
export function fromStored(key: string, text: string): object | null {
  const stored = parsed(text);
  return isObject(stored) ? entryOf(key, stored.entry, stored.version) : null;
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
  if (!isKnown(file.version) || !isObject(file.entries)) throw new Error("That file is damaged.");
  const entries = Object.entries(file.entries).map(([key, value]): [string, object] => {
    const entry = entryOf(key, value, file.version);
    if (!entry) throw new Error(`That file is damaged, at “${key.slice(0, 60)}”.`);
    return [key, entry];
  });
  return new Map(entries);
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
