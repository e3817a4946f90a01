/** The code in one editor, which is saved with every change. */

import type { Code, Version } from "../progress/format";
import { keeping } from "../progress/merge";
import { progress } from "../progress/store";

export class Draft {
  constructor(
    readonly id: string,
    readonly starter: string,
  ) {}

  /** Someone who never changed the starter gets today's. */
  get code(): string {
    const saved = progress.get("code", this.id);
    return saved && saved.code !== saved.starter ? saved.code : this.starter;
  }

  set code(code: string) {
    progress.set("code", this.id, this.#holding(code));
  }

  /** Put other code in the editor, and keep what was there. */
  replace(code: string, why: Version["why"]): void {
    progress.set("code", this.id, keeping(this.#holding(code), { code: this.code, why }));
  }

  /** All the code that can be brought back: the last that passed, then the newest first. */
  get versions(): { code: string; why: Version["why"] | "passed" }[] {
    const { passed, earlier } = this.#saved;
    const others = earlier.filter(({ code }) => code !== passed);
    const all = passed === null ? others : [{ code: passed, why: "passed" as const }, ...others];
    return all.filter(({ code }) => code !== this.code);
  }

  /** What the last reset took out of the editor, as long as nothing has been typed since. */
  get beforeReset(): string | null {
    const [last] = this.#saved.earlier;
    return this.code === this.starter && last?.why === "reset" ? last.code : null;
  }

  /** The last code that passed the check. */
  get passed(): string | null {
    return this.#saved.passed;
  }

  set passed(passed: string | null) {
    progress.set("code", this.id, { ...this.#saved, passed });
  }

  get isOutdated(): boolean {
    return this.code !== this.starter && this.#saved.starter !== this.starter;
  }

  get warnings(): string[] {
    const outdated =
      this.isOutdated &&
      this.passed !== this.code &&
      "The starter code has changed since you began. Yours is kept; Reset shows the new one.";
    const damaged =
      progress.isDamaged("code", this.id) &&
      "The code saved here could not be read. An export from the Progress page includes its text.";
    return [this.code !== this.starter && progress.trouble, outdated, damaged].flatMap(
      (w) => w || [],
    );
  }

  #holding(code: string): Code {
    const starter = this.isOutdated && code !== this.starter ? this.#saved.starter : this.starter;
    return { ...this.#saved, code, starter };
  }

  get #saved(): Code {
    const { starter } = this;
    return progress.get("code", this.id) ?? { code: starter, starter, passed: null, earlier: [] };
  }
}
