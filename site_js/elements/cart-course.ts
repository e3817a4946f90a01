import { progress } from "../progress/store";
import { CartElement } from "./element";

/** The path through the course. It ticks the lessons that were read, and offers the way back in. */
export class CartCourse extends CartElement {
  protected mount(): void {
    this.follow(progress.revision, () => this.#draw());
  }

  #draw(): void {
    const items = [...this.querySelectorAll<HTMLElement>("[data-lesson]")];
    for (const item of items) {
      item.querySelector(".cart-read")?.remove();
      const mark = { className: "cart-read", textContent: " · ✓ read" };
      if (isRead(item)) item.lastElementChild?.append(make("span", mark));
    }

    // Any page with the path may have one more of these, where it is seen sooner.
    const spot = document.querySelector(".cart-continue");
    spot?.replaceChildren();
    const [item, section] = unfinished(items) ?? [];
    const lesson = item?.querySelector("a");
    if (!lesson) return;
    const link = make("a", { className: "md-button md-button--primary", href: lesson.href });
    link.textContent = `Continue where you left off: ${lesson.textContent}`;
    link.hash = section ?? "";
    spot?.append(link);
  }
}

/** In the last lesson: a half-written exercise, or else the place. Once that is done, the next. */
function unfinished(items: HTMLElement[]): [HTMLElement, string] | undefined {
  const place = progress.get("place", "last");
  const start = items.findIndex((item) => item.dataset.lesson === place?.lesson);
  const last = items[start];
  if (!place || !last) return undefined;
  for (const item of [...items.slice(start), ...items.slice(0, start)]) {
    const exercise = item.dataset.exercises?.split(" ").find(isHalfWritten);
    if (exercise) return [item, exercise];
    const { section = "" } = item === last ? place : (placeIn(item) ?? {});
    if (item === last ? section !== "recap" : !isRead(item)) return [item, section];
  }
  return [last, place.section];
}

function isHalfWritten(id: string): boolean {
  const saved = progress.get("code", id);
  return saved !== null && saved.code !== saved.starter && saved.passed === null;
}

const isRead = (item: HTMLElement) => progress.get("lesson", item.dataset.lesson ?? "")?.read;
const placeIn = (item: HTMLElement) => progress.get("place", item.dataset.lesson ?? "");

function make<Tag extends "a" | "span">(tag: Tag, fields: object): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), fields);
}
