import { render } from "preact";
import { Bench, type Button } from "../exercise/bench";
import { Draft } from "../exercise/draft";
import type { Editor } from "../exercise/editor";
import { type Action, type Report, sandbox } from "../exercise/sandbox";
import { Versions } from "../exercise/versions";
import { isStale } from "../page/build";
import { progress } from "../progress/store";
import { CartElement, watchInView } from "./element";

/** Code to edit and run. `data-result` says how the last run ended, if not simply by finishing. */
export class CartSample extends CartElement {
  protected draft!: Draft;
  #editor: Editor | null = null;
  #inEditor = "";
  #editorFault = "";
  #doing: Action | null = null;
  #report: Report | null = null;
  #printed = "";
  #frame = 0;

  get code(): string {
    return this.draft.code;
  }

  set code(code: string) {
    this.draft.code = code;
  }

  protected mount(signal: AbortSignal): void {
    if (isStale(this)) location.reload();
    this.draft ??= new Draft(this.id, this.querySelector(".cart-code code")?.textContent ?? "");
    this.#part("code").addEventListener("focusin", () => sandbox.python.start(), { signal });
    let isOpening = false;
    watchInView([this], "50%", signal, (isNear) => {
      if (isNear && !isOpening) void this.#openEditor(signal);
      isOpening ||= isNear;
    });
    signal.addEventListener("abort", () => {
      if (this.#doing) sandbox.stop();
      this.#editor?.destroy();
      render(null, this.#part("bench"));
    });
    this.#inEditor = this.draft.starter;
    for (const value of [progress.revision, sandbox.python.status])
      this.follow(value, () => this.draw());
  }

  protected get exerciseId(): string {
    return "";
  }

  protected buttons(): Button[] {
    const undo = this.draft.beforeReset;
    const reset = () => this.draft.replace(undo ?? this.draft.starter, "reset");
    return [
      { ...this.buttonFor("run", "Run"), isMain: !this.exerciseId },
      { label: "Stop", press: this.#doing && (() => sandbox.stop()) },
      {
        label: undo === null ? "Reset" : "Undo",
        press: undo === null && this.code === this.draft.starter ? null : reset,
      },
    ];
  }

  protected buttonFor(action: Action, label: string): Button {
    return { label, press: this.#doing ? null : () => void this.submit(action) };
  }

  protected async submit(action: Action): Promise<Report> {
    [this.#doing, this.#printed] = [action, ""];
    delete this.dataset.result;
    this.draw();
    const report = await sandbox.submit(action, this.exerciseId, this.code, (text) => {
      this.#printed += text;
      this.#frame ||= requestAnimationFrame(() => this.draw());
    });
    [this.#doing, this.#report] = [null, report];
    if (report.result) this.dataset.result = report.result;
    this.draw();
    return report;
  }

  protected draw(): void {
    this.#frame = 0;
    if (!this.isConnected) return;
    const { code, draft } = this;
    if (code !== this.#inEditor) {
      // The last run was of the code that has just been replaced.
      [this.#inEditor, this.#report, this.#printed] = [code, null, ""];
      if (this.#editor) this.#editor.show(code);
      else this.#part("code").querySelector("code")?.replaceChildren(code);
    }
    this.setAttribute("aria-busy", String(this.#doing !== null));
    render(
      <Bench
        buttons={this.buttons()}
        doing={this.#doing && (sandbox.python.phase === "ready" ? this.#doing : "start")}
        report={this.#report}
        printed={this.#printed}
        hasPassed={draft.passed !== null}
        warnings={[...draft.warnings, this.#editorFault].filter(Boolean)}
      >
        <Versions draft={draft} />
      </Bench>,
      this.#part("bench"),
    );
  }

  async #openEditor(signal: AbortSignal): Promise<void> {
    const module = await import("../exercise/editor").catch(() => null);
    if (signal.aborted) return;
    if (!module) {
      this.#editorFault = "The editor did not load. Check your connection, and reload the page.";
      this.draw();
      return;
    }
    this.#part("code").replaceChildren();
    this.#editor = module.openEditor(this.#part("code"), {
      code: this.code,
      label: "Python code",
      onType: (code) => {
        this.#inEditor = code;
        this.code = code;
      },
      onRun: () => this.buttonFor("run", "").press?.(),
    });
  }

  #part(name: string): Element {
    return this.querySelector(`.cart-${name}`) as Element;
  }
}

/** The same, with a check, hints and a model solution. */
export class CartExercise extends CartSample {
  protected override get exerciseId(): string {
    return this.id;
  }

  protected override buttons(): Button[] {
    const hints = [...this.querySelectorAll<HTMLElement>(".cart-hint")];
    const next = hints.find((hint) => hint.hidden);
    const reveal = () => {
      next?.toggleAttribute("hidden", false);
      this.draw();
    };
    const label = `Hint ${next ? hints.indexOf(next) + 1 : hints.length} of ${hints.length}`;
    const [run, ...others] = super.buttons();
    const check = { ...this.buttonFor("check", "Check"), isMain: true };
    return [run as Button, check, ...others, { label, press: next ? reveal : null }];
  }

  protected override async submit(action: Action): Promise<Report> {
    const { code } = this;
    const report = await super.submit(action);
    if (report.result === "passed") {
      this.draft.passed = code;
      this.querySelector(".cart-solution")?.toggleAttribute("open", true);
    }
    return report;
  }
}
