/** A Python in a worker. Each outlives instant navigation, so it stays warm across lessons. */

import { proxy, type Remote, wrap } from "comlink";
import { launch, type Role } from "./launch";
import type { Service } from "./worker";

type Status =
  | { phase: "idle" | "ready" }
  | { phase: "loading"; progress: number }
  | { phase: "failed"; reason: string };

/** What a call is rejected with when its worker is stopped, or dies, before answering. */
export class Interrupted extends Error {}

/** It fires `change` with each new status. */
export class Python extends EventTarget {
  status: Status = { phase: "idle" };
  /** Hears what Python has to say in the middle of a call. */
  onNote = (_note: string) => {};

  #running: { worker: Worker; service: Remote<Service>; started: Promise<void> } | null = null;
  #waiting = new Set<(error: Error) => void>();
  #launches = 0;

  constructor(readonly role: Role) {
    super();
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
      if (isCurrent() && this.status.phase === "loading") this.#set({ phase: "loading", progress });
    });
    const started = Promise.race([service.ready(report), crashed]);
    this.#running = { worker, service, started };
    this.#set({ phase: "loading", progress: 0 });
    started.then(
      () => {
        if (!isCurrent()) return;
        this.#set({ phase: "ready" });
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
    if (this.status.phase !== "ready") await this.ready();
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
    await Promise.resolve(); // other listeners to the same event make their calls first
    if (this.status.phase === "ready") await this.hasOutgrown().catch(() => {}); // any call joins the queue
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
    this.#set(status);
  }

  #set(status: Status): void {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}
