/** Tell a screen reader of a change, once things have come to rest: a drag says only its end. */

const REST_MS = 500;

const region = Object.assign(document.createElement("div"), { className: "cart-unseen" });
region.setAttribute("aria-live", "polite");
document.body.append(region);

let timer: number | undefined;

export function announce(text: string): void {
  clearTimeout(timer);
  timer = setTimeout(() => region.replaceChildren(text), REST_MS);
}
