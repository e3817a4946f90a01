import type { ReadonlySignal } from "@preact/signals";
import { type ComponentChild, render } from "preact";

/** An element whose listeners and observers end when it leaves the page. */
export abstract class CartElement extends HTMLElement {
  #mounted = new AbortController();

  protected abstract mount(signal: AbortSignal): void;

  /** Call `listener` now, and whenever the value changes. */
  protected follow(value: ReadonlySignal<unknown>, listener: () => void): void {
    this.#mounted.signal.addEventListener("abort", value.subscribe(listener));
  }

  /** Show a component, which redraws itself when a signal that it reads changes. */
  protected show(content: ComponentChild, within: Element = this): void {
    render(content, within);
    this.#mounted.signal.addEventListener("abort", () => render(null, within));
  }

  connectedCallback(): void {
    this.#mounted = new AbortController();
    this.mount(this.#mounted.signal);
  }

  disconnectedCallback(): void {
    this.#mounted.abort();
  }
}

/** Tell `listener` each time one of the elements comes within `margin` of the screen, or leaves. */
export function watchInView(
  elements: Iterable<Element>,
  margin: string,
  signal: AbortSignal,
  listener: (isNear: boolean, element: Element) => void,
): void {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) listener(isIntersecting, target);
    },
    { rootMargin: margin },
  );
  for (const element of elements) observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
