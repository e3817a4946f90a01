/**
 * Anything with `data-note` opens it in a small box when clicked: a number's arithmetic, or a
 * glossary term's definition. There is one box for the whole page.
 */

import { autoUpdate, computePosition, flip, offset, shift } from "@floating-ui/dom";

const GAP = 8;

const box = Object.assign(document.createElement("div"), { className: "cart-note", tabIndex: -1 });
let opener: HTMLElement | null = null;
let detach = () => {};

export function enableNotes(): void {
  box.setAttribute("role", "dialog");
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("focusin", ({ target }) => isInside(target) || close());
  addEventListener("popstate", close);
  addEventListener("cart-change", refresh);
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  if (!isInside(target) || target.closest("a")) close();
  const source = target.closest<HTMLElement>("[data-note]");
  if (!source || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  event.stopPropagation();
  opener = source;
  fill(source);
  box.hidden = false;
  if (!box.isConnected) document.body.append(box);
  detach();
  detach = attachTo(source);
  box.focus({ preventScroll: true });
}

/** Escape closes the note and nothing else. */
function onKey(event: KeyboardEvent): void {
  if (event.key !== "Escape" || !opener) return;
  event.stopPropagation();
  opener.focus({ preventScroll: true });
  close();
}

function isInside(target: EventTarget | null): boolean {
  return target instanceof Node && box.contains(target);
}

/** The box stays in the page, so that a click on its link is still followed. */
function close(): void {
  detach();
  [opener, box.hidden] = [null, true];
}

/** Keep open arithmetic true of the number that it belongs to. */
function refresh(): void {
  if (opener?.isConnected && opener.hasAttribute("data-note")) fill(opener);
  else close();
}

function fill(source: Element): void {
  const title = source.getAttribute("data-note-title") ?? "The arithmetic";
  const lines = (source.getAttribute("data-note") ?? "").split("\n");
  box.setAttribute("aria-label", title);
  box.replaceChildren(element("strong", title), ...lines.map((line) => element("p", line)));
  if (source instanceof HTMLAnchorElement) {
    box.append(Object.assign(element("a", "Open the glossary"), { href: source.href }));
  }
}

/** The box follows its number as the page, or a table in it, scrolls. */
function attachTo(source: Element): () => void {
  const middleware = [offset(GAP), flip(), shift({ padding: GAP })];
  return autoUpdate(source, box, async () => {
    const { x, y } = await computePosition(source, box, { middleware });
    Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
  });
}

function element(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}
