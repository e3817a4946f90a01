/**
 * The reader's table and its tree. It lives in memory alone, for as long as the tab does: nothing
 * of it goes into storage, an address or a request. It fires `change`.
 */

import { Interrupted, Python } from "../runtime/python";
import {
  type Choice,
  Fault,
  type Overview,
  type Reading,
  type Request,
  type TableRead,
} from "./types";

type Opened = { request: Request; bytes: Uint8Array };
type Progress = { doing: string; done: number | null };

class Workspace extends EventTarget {
  readonly python = new Python("study");
  /** The last result. A failed or cancelled attempt leaves it be. */
  current: (Opened & { overview: Overview; turn: number }) | null = null;
  /** A table that was read since, but gave no tree. Its columns are shown, to choose again. */
  unfitted: (Opened & { table: TableRead }) | null = null;
  /** The choices being worked on. */
  pending: Request | null = null;
  progress: Progress | null = null;
  failure: { message: string; choices: [string, () => void][] } | null = null;

  #turn = 0;
  #inWorker: Request | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor() {
    super();
    this.python.onNote = (note) => this.#show(JSON.parse(note));
    this.python.addEventListener("change", () => {
      if (this.python.status.phase !== "ready") this.#inWorker = null;
      else if (!this.pending && !this.current) this.#call("rehearse", null).catch(() => {});
    });
  }

  /** Open a new table, or a saved tree. */
  async open(content: Blob, name: string, origin: Request["origin"], target?: string) {
    const request = { serial: ++this.#turn, name, origin, reading: {}, fitting: { target } };
    [this.pending, this.failure] = [request, null];
    this.#show({ doing: "Opening", done: null });
    const bytes = new Uint8Array(await content.arrayBuffer());
    if (this.pending === request) await this.#fit({ request, bytes });
  }

  /** Fit the same file with other choices. */
  change(edit: (request: Request) => void): void {
    const shown = this.unfitted ?? this.current;
    if (!shown || !this.wanted) return;
    const request = structuredClone(this.wanted);
    edit(request);
    void this.#fit({ request, bytes: shown.bytes });
  }

  /** The latest choices for the table that is on show. */
  get wanted(): Request | undefined {
    const shown = (this.unfitted ?? this.current)?.request;
    return this.pending?.serial === shown?.serial ? (this.pending ?? shown) : shown;
  }

  fail(message: string, choices: Choice[] = [], retry = (_: Reading) => {}): void {
    this.pending = null;
    this.failure = { message, choices: choices.map(([words, way]) => [words, () => retry(way)]) };
    this.#show(null);
  }

  dismiss(): void {
    this.failure = null;
    if (this.current) this.unfitted = null;
    this.#show(this.progress);
  }

  cancel(): void {
    this.#turn += 1;
    this.python.restart();
    this.fail(this.pending ? `Work on ${this.pending.name} was cancelled.` : "Cancelled.");
  }

  /** Ask about the current result. After a cancel, the new worker must first fit it again. */
  ask<Answer>(name: string, given: unknown, bytes?: Uint8Array): Promise<Answer> {
    return this.#inTurn(async () => {
      const { current } = this;
      try {
        if (current && this.#inWorker !== current.request) await this.#load(current);
        return await this.#call<Answer>(name, given, bytes);
      } finally {
        if (!this.pending && this.progress) this.#show(null);
      }
    });
  }

  async #fit(opened: Opened): Promise<void> {
    const turn = ++this.#turn;
    [this.pending, this.failure] = [opened.request, null];
    this.#show({
      doing: this.python.status.phase === "ready" ? "Reading" : "Starting Python",
      done: null,
    });
    try {
      const overview = await this.#inTurn(async () => turn === this.#turn && this.#load(opened));
      if (turn !== this.#turn || !overview) return;
      [this.current, this.unfitted] = [{ ...opened, overview, turn }, null];
    } catch (error) {
      if (turn !== this.#turn) return;
      const retry = (way: Reading) => {
        const reading = withChoice(opened.request.reading, way);
        void this.#fit({ ...opened, request: { ...opened.request, reading } });
      };
      const { choices = [], table = undefined } = error instanceof Fault ? error : {};
      if (table) {
        opened.request.fitting.target = table.target;
        this.unfitted = { ...opened, table };
      }
      this.fail(`${opened.request.name}: ${wordsFor(error)}`, choices, retry);
    }
    this.pending = null;
    this.#show(null);
  }

  async #load({ request, bytes }: Opened): Promise<Overview> {
    const overview = await this.#call<Overview>("fit", request, bytes);
    request.fitting.target = overview.table?.target;
    this.#inWorker = request;
    return overview;
  }

  async #call<Answer>(name: string, given: unknown, bytes: Uint8Array = new Uint8Array()) {
    type Reply = { answer: Answer } | { fault: string; choices: Choice[]; table?: TableRead };
    const reply = await this.python.call<Reply>(name, JSON.stringify(given), bytes);
    if ("fault" in reply) throw new Fault(reply.fault, reply.choices, reply.table);
    return reply.answer;
  }

  /** One job at a time. A cancel also drops those that were waiting. */
  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const turn = this.#turn;
    const done = this.#queue.then(() => {
      if (turn !== this.#turn) throw new Interrupted();
      return job();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #show(progress: Progress | null): void {
    this.progress = progress;
    this.dispatchEvent(new Event("change"));
  }
}

/** Lists and options by column add up. Those of one sheet do not hold for another. */
export function withChoice(reading: Reading, way: Reading): Reading {
  if (way.sheet) return way;
  const merged = { ...reading };
  for (const [name, value] of Object.entries(way)) {
    const before = reading[name];
    if (!before || typeof value !== "object") merged[name] = value;
    else merged[name] = Array.isArray(value) ? [before, value].flat() : { ...before, ...value };
  }
  return merged;
}

export function wordsFor(error: unknown): string {
  if (error instanceof Fault) return error.message;
  const { message } = error as Error;
  return message ? `Python could not finish: ${message}` : "The work was interrupted.";
}

export const workspace = new Workspace();
