import { render } from "preact";
import { type Declaration, defaults, find, snap } from "../controls";
import { interpret } from "../figure/commands";
import { Layout, type Tools } from "../figure/layout";
import { python } from "../figure/python";
import { type Prepared, Session } from "../figure/session";
import { Share } from "../figure/share";
import { address } from "../page/address";
import { isEmbedding, showAlone } from "../page/alone";
import { appearance } from "../page/appearance";
import { isStale } from "../page/build";
import type { Scene, State } from "../scene";
import type { Hands } from "../views/view";
import { CartElement, watchInView } from "./element";

type Source = Declaration & { prepared: [Prepared, ...Prepared[]] };

/** A figure. It fires `cart-change` whenever its state, scene or status changes. */
export class CartFigure extends CartElement {
  #source!: Source;
  #session!: Session;
  #written = "";
  /** Drawing competes with Python's start, so a figure far off screen waits for one or the other. */
  #worthDrawing = false;

  get state(): State {
    return structuredClone(this.#session.wanted);
  }

  get opening(): State {
    return defaults(this.#source.controls);
  }

  get scene(): Scene {
    return this.#session.scene;
  }

  /** Change some controls. Resolves once the new scene is drawn; rejects what is not allowed. */
  update(patch: Record<string, unknown>): Promise<void> {
    this.classList.remove("is-sliding");
    this.#worthDrawing = true;
    return this.#session.update(patch);
  }

  shows(state: State): boolean {
    return this.#session.shows(state);
  }

  protected mount(signal: AbortSignal): void {
    if (isStale(this)) location.reload();
    if (address.embedded !== this.id && isEmbedding()) return;
    this.#source = JSON.parse(this.querySelector("template")?.content.textContent ?? "");
    const { controls, prepared } = this.#source;
    this.#session = new Session(this.id, controls, prepared, () => this.#draw());
    this.querySelector("details")?.removeAttribute("open");

    python.addEventListener("change", () => this.#session.sync(), { signal });
    address.addEventListener("change", () => this.#followAddress(), { signal });
    appearance.addEventListener("change", () => this.#draw(), { signal });
    signal.addEventListener("abort", () => this.#unmount());
    this.#drawWhenNear(signal);
    this.#followAddress();
    this.#session.sync();
    if (address.embedded === this.id) showAlone(this, "is-embedding", signal);
    else render(<Share figure={this} declaration={this.#source} />, this.#share);
  }

  #unmount(): void {
    this.#session.close();
    render(null, this.#stage);
    render(null, this.#share);
  }

  get #share(): Element {
    return this.querySelector(".cart-share") as Element;
  }

  get #stage(): Element {
    return this.querySelector(".cart-stage") as Element;
  }

  #drawWhenNear(signal: AbortSignal): void {
    const draw = () => {
      this.#worthDrawing = true;
      this.#draw();
    };
    watchInView([this], "50%", signal, (isNear) => {
      this.#session.setInView(isNear);
      if (isNear && !this.#worthDrawing) draw();
    });
    addEventListener("beforeprint", draw, { signal });
  }

  #followAddress(): void {
    const { state, faults } = address.read(this.id, this.#source.controls);
    this.#written = JSON.stringify(state);
    this.#hands.set(state);
    if (address.embedded && !isEmbedding()) faults.push("There is no such figure to embed here.");
    if (faults.length)
      this.#session.refusal = `Part of this link was ignored. ${faults.slice(0, 3).join(" ")}`;
    this.#draw();
  }

  #draw(): void {
    if (!this.isConnected) return;
    const session = this.#session;
    const failed = python.status.phase === "failed" || session.fault !== "";
    this.#worthDrawing ||= failed || session.live;
    this.dataset.state = failed ? "error" : session.live ? "live" : "preview";
    this.setAttribute("aria-busy", String(session.answerIsDue && !failed));
    const parts = { figure: this.#source, session, hands: this.#hands, tools: this.#tools };
    render(
      <Layout {...parts} look={this.#worthDrawing ? appearance.version : null} />,
      this.#stage,
    );

    const text = this.querySelector("details pre") as Element;
    if (text.textContent !== session.scene.text) text.textContent = session.scene.text;
    if (this.#written !== JSON.stringify(session.wanted)) {
      this.#written = JSON.stringify(session.wanted);
      const sliding = this.classList.contains("is-sliding");
      address.write(this.id, this.#source.controls, session.wanted, sliding);
    }
    this.dispatchEvent(new Event("cart-change", { bubbles: true }));
  }

  #hands: Hands = {
    set: (patch, sliding = false) => {
      this.classList.toggle("is-sliding", sliding);
      this.#session.update(patch).catch(() => {}); // the figure itself shows what went wrong
    },
    snap: (name, value) => {
      const control = find(this.#source.controls, name);
      return "step" in control ? snap(control, value) : value;
    },
    value: (name) => this.#session.wanted[name],
  };

  #tools: Tools = {
    run: (line) => {
      try {
        const change = interpret(this.#source, this.#session.wanted, line);
        this.#hands.set(change === "help" ? {} : change);
        return change === "help" ? "help" : "done";
      } catch (error) {
        this.#session.refuse(error);
        return "refused";
      }
    },
    reset: () => this.#hands.set(this.opening),
    retry: () => {
      this.#session.fault = "";
      python.start();
      this.#session.sync();
    },
    link: () => address.linkTo(this.id, this.#source.controls, this.#session.wanted),
  };
}
