/** One figure's conversation with Python: which state is wanted, and which scene is on show. */

import { type Control, check, defaults, find, Refusal } from "../controls";
import { Interrupted } from "../runtime/python";
import type { Answer, Scene, State } from "../scene";
import { python } from "./python";

export type Prepared = { state: State; scene: Scene };
type Waiter = { resolve(): void; reject(error: Error): void };

export class Session {
  /** The state that the reader last asked for. */
  wanted: State;
  /** The scene on show, which may be partial. */
  scene: Scene;
  /** Whether Python has answered this figure yet. */
  live = false;
  /** What went wrong inside Python, if anything did. */
  fault = "";
  /** Why the last input was turned down. */
  refusal = "";

  #whole: Prepared;
  #prepared: Map<string, Scene>;
  #waiters: Waiter[] = [];
  #asking = false;
  #closed = false;
  #inView = false;
  #hasLostWorker = false;
  /** The next state to rehearse, or null once there are none left. */
  #turn: number | null = 0;

  constructor(
    readonly id: string,
    readonly controls: Control[],
    prepared: [Prepared, ...Prepared[]],
    readonly onChange: () => void,
  ) {
    this.#prepared = new Map(prepared.map(({ state, scene }) => [this.#key(state), scene]));
    this.wanted = defaults(controls);
    this.scene = prepared[0].scene;
    this.#whole = { state: this.wanted, scene: this.scene };
  }

  get answerIsDue(): boolean {
    return this.#key(this.wanted) !== this.#key(this.#whole.state);
  }

  shows(state: State): boolean {
    return this.#key(state) === this.#key(this.wanted);
  }

  /** Change some controls. Resolves once that state, or a later one, is drawn. */
  async update(patch: Record<string, unknown>): Promise<void> {
    const next = { ...this.wanted };
    try {
      for (const [name, value] of Object.entries(patch)) {
        next[name] = check(find(this.controls, name), value);
      }
    } catch (error) {
      this.refuse(error);
      throw error;
    }
    this.wanted = next;
    this.refusal = this.fault = "";
    const drawn = new Promise<void>((resolve, reject) => this.#waiters.push({ resolve, reject }));
    const known = this.answerIsDue ? this.#prepared.get(this.#key(next)) : this.#whole.scene;
    if (known) this.#show(next, known);
    else {
      if (this.live) this.#turn = null; // the reader has begun, and must not be kept waiting
      this.sync();
    }
    return drawn;
  }

  refuse(error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    this.refusal = error.message;
    this.onChange();
  }

  /** Catch up with the runtime: ask for what is due if it is ready, and give up if it failed. */
  sync(): void {
    if (python.status.phase === "ready") void this.#ask();
    else this.live = false;
    if (python.status.phase === "failed") this.#settle(new Error(python.status.reason));
    this.onChange();
  }

  /** A figure rehearses only while it is on or near the screen, where the reader may be about to use it. */
  setInView(inView: boolean): void {
    this.#inView = inView;
    if (python.status.phase === "ready") void this.#ask();
  }

  close(): void {
    this.#closed = true;
    this.#settle();
  }

  /** One request at a time, always for the newest state, so dragging never builds a queue. */
  async #ask(): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    try {
      while (!this.#closed && !this.fault && python.status.phase === "ready") {
        if (this.answerIsDue || !this.live) await this.#fetch(this.wanted);
        else if (this.#inView && this.#turn !== null) await this.#rehearse(this.#turn);
        else break;
      }
      this.#hasLostWorker = false;
    } catch (error) {
      // A worker that died is replaced, and `sync` then asks again; but not for ever.
      const mayRetry = error instanceof Interrupted && !this.#hasLostWorker;
      this.#hasLostWorker = mayRetry;
      if (!mayRetry) {
        this.fault = error instanceof Error ? error.message : String(error);
        this.onChange();
        this.#settle(new Error(this.fault));
      }
    }
    this.#asking = false;
  }

  async #rehearse(turn: number): Promise<void> {
    const more = await python.rehearse(this.id, this.wanted, turn).catch(() => false);
    if (this.#turn !== null) this.#turn = more ? turn + 1 : null;
  }

  async #fetch(state: State): Promise<void> {
    const settledBefore = this.#whole;
    let answer: Answer = await python.render(this.id, state);
    this.live = true;
    while ("scene" in answer && answer.scene.progress !== null) {
      if (this.#closed || !this.shows(state)) return;
      if (this.answerIsDue) this.scene = answer.scene;
      this.onChange();
      answer = await python.resume(this.id);
    }
    if (this.#whole !== settledBefore && !this.shows(state)) {
      this.onChange(); // a prepared scene overtook this one
    } else if ("scene" in answer) {
      this.#show(state, answer.scene);
    } else if (this.shows(state)) {
      [this.wanted, this.scene] = [this.#whole.state, this.#whole.scene];
      this.refuse(new Refusal(answer.refusal));
      this.#settle(new Refusal(answer.refusal));
    }
  }

  #show(state: State, scene: Scene): void {
    this.#whole = { state, scene };
    this.scene = scene;
    this.onChange();
    if (!this.answerIsDue) this.#settle();
  }

  #settle(error?: Error): void {
    for (const { resolve, reject } of this.#waiters.splice(0)) error ? reject(error) : resolve();
  }

  #key(state: State): string {
    return JSON.stringify(this.controls.map(({ name }) => state[name]));
  }
}
