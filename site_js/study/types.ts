/** What `cartlab.study.service` takes and gives. */

import type { Scene } from "../scene";

export type Kind = "numeric" | "categorical";
export type Reading = {
  kinds?: Record<string, Kind>;
  decimal?: string;
  header?: boolean;
  sheet?: string;
};
export type Fitting = { target?: string; task?: string; drop?: string[]; keep?: string[] };

export type Request = {
  serial: number;
  name: string;
  origin: "file" | "pasted" | "bundled";
  reading: Reading;
  fitting: Fitting;
};

export type Column = {
  name: string;
  kind: Kind;
  missing: number;
  values: number;
  left_out: string | null;
  gives_target_away: boolean;
};
export type Fitted = {
  target: string;
  task: string;
  rows: { read: number };
  columns: Column[];
  notes: string[];
  warnings: string[];
  header: boolean;
  sheet: string;
  sheets: string[];
  /** The most important first. */
  features: string[];
  preview: Scene;
  score: Scene;
};
export type Field = { name: string; value: string; options: string[] | null };

/** A saved tree comes with no table. */
export type Overview = { tree: Scene; fields: Field[]; table: Fitted | null };

export type Choice = [words: string, options: Reading];

/** Bad input, in words for the reader, with any ways to settle it. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly choices: Choice[] = [],
  ) {
    super(message);
  }
}
