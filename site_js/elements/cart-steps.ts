import { address } from "../page/address";
import type { State } from "../scene";
import type { CartFigure } from "./cart-figure";
import { CartElement } from "./element";

/** Guided steps: a column beside the figure on a wide screen, one card at a time on a phone. */
export class CartSteps extends CartElement {
  get #figure(): CartFigure {
    return document.getElementById(this.getAttribute("for") ?? "") as CartFigure;
  }

  get #cards(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(":scope > .cart-card")];
  }

  protected mount(signal: AbortSignal): void {
    this.addEventListener("click", (event) => this.#onClick(event), { signal });
    this.#figure.addEventListener("cart-change", () => this.#markShown(), { signal });
    // A link to a task must find it on show, even where only one card is.
    const follow = () =>
      this.#turnTo(this.#cards.findIndex(({ id }) => id && `#${id}` === location.hash));
    address.addEventListener("change", follow, { signal });
    this.#turnTo(0);
    follow();
  }

  /** For a talk. Forwards shows a step's question and then its answer; backwards retraces that. */
  walk(by: 1 | -1): void {
    const cards = this.#cards;
    const place = cards.findIndex((card) => card.hasAttribute("data-current"));
    const [card, before] = [cards[place], cards[place - 1]];
    const isTried = card?.hasAttribute("data-tried");
    if (by === 1 && card?.dataset.set && !isTried) this.#try(card);
    else if (by === -1 && isTried) {
      card?.removeAttribute("data-tried");
      this.#figure.update(before ? stateOf(before) : this.#figure.opening).catch(() => {});
    } else this.#turnTo(place + by);
  }

  #try(card: HTMLElement): void {
    card.toggleAttribute("data-tried", true);
    this.#turnTo(this.#cards.indexOf(card));
    this.#figure.update(stateOf(card)).catch(() => {}); // the figure shows any fault
    this.#bringIntoView(card);
  }

  #onClick(event: Event): void {
    const button = (event.target as Element).closest<HTMLElement>("button");
    const card = button?.closest<HTMLElement>(".cart-card");
    if (button?.dataset.turn) {
      const current = this.#cards.findIndex((other) => other.hasAttribute("data-current"));
      this.#turnTo(current + Number(button.dataset.turn));
    } else if (card && button?.classList.contains("cart-try")) {
      this.#try(card);
    }
  }

  #turnTo(place: number): void {
    const cards = this.#cards;
    if (!cards[place]) return;
    for (const card of cards) card.toggleAttribute("data-current", card === cards[place]);
    for (const button of this.querySelectorAll<HTMLElement>("[data-turn]")) {
      button.setAttribute("aria-disabled", String(!cards[place + Number(button.dataset.turn)]));
    }
    const count = this.querySelector(".cart-pager span") as Element;
    count.textContent = `${place + 1} of ${cards.length}`;
  }

  #markShown(): void {
    for (const card of this.#cards.filter((step) => step.dataset.set)) {
      card.toggleAttribute("data-shown", this.#figure.shows(stateOf(card)));
    }
  }

  /** On a phone the figure is taller than the space above the card: show the part that changes. */
  #bringIntoView(card: HTMLElement): void {
    if (getComputedStyle(this).position !== "sticky") return;
    const panel = this.#figure.querySelectorAll(".cart-panel")[Number(card.dataset.panel) - 1];
    (panel ?? this.#figure.querySelector(".cart-headline"))?.scrollIntoView({ block: "start" });
  }
}

function stateOf(card: HTMLElement): State {
  return JSON.parse(card.dataset.set ?? "{}");
}
