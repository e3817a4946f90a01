/** A Python in a worker. Each outlives instant navigation, so it stays warm across lessons. */

import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { launch, type Role } from "./launch";
import type { Service } from "./worker";

export type Status =
  | { phase: "idle" | "ready" }
  | { phase: "loading"; progress: number }
  | { phase: "failed"; reason: string };

/** What a call is rejected with when its worker is stopped, or dies, before answering. */
export class Interrupted extends Error {}

export class Python {
  readonly status = signal<Status>({ phase: "idle" });
  /** Hears what Python has to say in the middle of a call. */
  onNote = (_note: string) => {};

  #running: { worker: Worker; service: Remote<Service>; started: Promise<void> } | null = null;
  #waiting = new Set<(error: Error) => void>();
  #launches = 0;

  constructor(readonly role: Role) {}

  get phase(): Status["phase"] {
    return this.status.peek().phase;
  }

  /** Start Python, unless it is running or on its way. */
  start(): void {
    if (this.#running) return;
    const { url, ...early } = globalThis.cartlabWorker;
    const isEarly = this.role === "figures" && !this.#launches++;
    const { worker, crashed } = isEarly ? early : launch(url, this.role);
    const isCurrent = () => this.#running?.worker === worker;
    const service = wrap<Service>(worker);
    worker.addEventListener("message", ({ data }) => {
      if ("note" in data && isCurrent()) this.onNote(data.note);
    });
    const report = proxy((progress: number) => {
      if (isCurrent() && this.phase === "loading")
        this.status.value = { phase: "loading", progress };
    });
    const started = Promise.race([service.ready(report), crashed]);
    this.#running = { worker, service, started };
    this.status.value = { phase: "loading", progress: 0 };
    started.then(
      () => {
        if (!isCurrent()) return;
        this.status.value = { phase: "ready" };
        crashed.catch((error) => isCurrent() && this.restart(error.message));
      },
      (error: Error) => isCurrent() && this.#end({ phase: "failed", reason: error.message }, error),
    );
  }

  /** A running call cannot be interrupted, so this ends the worker and starts another. */
  restart(reason = ""): void {
    this.#end({ phase: "idle" }, new Interrupted(reason));
    this.start();
  }

  /** Resolves once Python is ready, starting it if need be. */
  async ready(): Promise<void> {
    this.start();
    await this.#whileAlive(this.#running?.started);
  }

  /** Call a function of the role's service, and parse the JSON that it returns. */
  async call<Result>(name: string, ...inputs: (string | Uint8Array)[]): Promise<Result> {
    if (this.phase !== "ready") await this.ready();
    try {
      return JSON.parse(await this.#whileAlive(this.#running?.service.call(name, inputs)));
    } catch (error) {
      if (!(error instanceof Error) || error.name !== "Fatal") throw error;
      this.restart(error.message);
      throw new Interrupted(error.message);
    }
  }

  /** Resolves when what is being asked of Python right now has been answered. It never rejects. */
  async caughtUp(): Promise<void> {
    await Promise.resolve(); // other listeners to the same change make their calls first
    if (this.phase === "ready")
      await this.#whileAlive(this.#running?.service.caughtUp()).catch(() => {});
  }

  /** Begin to fetch what a figure needs. Its first call reports any failure. */
  load(figure: string): void {
    this.#running?.service.load(figure).catch(() => {});
  }

  keepDownloads(cacheName: string | null): Promise<void> {
    return this.#whileAlive(this.#running?.service.keepDownloads(cacheName));
  }

  hasOutgrown(): Promise<boolean> {
    return this.#whileAlive(this.#running?.service.hasOutgrown());
  }

  #whileAlive<Result>(work: Promise<Result> | undefined): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      (work ?? Promise.reject(new Interrupted()))
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  #end(status: Status, error: Error): void {
    this.#running?.worker.terminate();
    this.#running = null;
    for (const reject of this.#waiting) reject(error);
    this.#waiting.clear();
    this.status.value = status;
  }
}
