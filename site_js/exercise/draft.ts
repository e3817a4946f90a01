/** The code in one editor, which is saved with every change. */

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
    const starter = this.isOutdated && code !== this.starter ? this.#saved.starter : this.starter;
    progress.set("code", this.id, { ...this.#saved, code, starter });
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

  get #saved() {
    const { starter } = this;
    return progress.get("code", this.id) ?? { code: starter, starter, passed: null };
  }
}
