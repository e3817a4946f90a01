import { progress } from "../progress/store";
import { CartElement } from "./element";

/** The path through the course. It ticks the lessons that were read, and offers the way back in. */
export class CartCourse extends CartElement {
  protected mount(signal: AbortSignal): void {
    progress.addEventListener("change", () => this.#draw(), { signal });
    this.#draw();
  }

  #draw(): void {
    const items = [...this.querySelectorAll<HTMLElement>("[data-lesson]")];
    const isRead = (item: HTMLElement) => progress.get("lesson", item.dataset.lesson ?? "")?.read;
    for (const item of items) {
      item.querySelector(".cart-read")?.remove();
      const mark = { className: "cart-read", textContent: " · ✓ read" };
      if (isRead(item)) item.lastElementChild?.append(make("span", mark));
    }

    const place = progress.get("place", "last");
    const last = items.findIndex((item) => item.dataset.lesson === place?.lesson);
    const next = place?.section === "recap" && items[last + 1];
    const lesson = (next || items[last])?.querySelector("a");
    // Any page with the path may have one more of these, where it is seen sooner.
    const spot = document.querySelector(".cart-continue");
    spot?.replaceChildren();
    if (!lesson || !place) return;
    const link = make("a", { className: "md-button md-button--primary", href: lesson.href });
    link.textContent = `Continue where you left off: ${lesson.textContent}`;
    if (!next) link.hash = place.section;
    spot?.append(link);
  }
}

function make<Tag extends "a" | "span">(tag: Tag, fields: object): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), fields);
}
