/** One figure by itself, filling the window: in a frame, or on a projector. */

import { address } from "./address";
import { appearance } from "./appearance";

/** A presented figure is laid out at about this size, and then magnified. */
const SLIDE = { width: 1080, height: 620 };
const STRETCH = { least: 0.5, most: 1.6 };

export function isEmbedding(): boolean {
  return document.getElementById(address.embedded ?? "")?.localName === "cart-figure";
}

export function showAlone(
  figure: HTMLElement,
  mode: "is-embedding" | "is-presenting",
  signal: AbortSignal,
): void {
  const story = figure.parentElement as HTMLElement;
  const { scrollY: before } = window;
  document.body.classList.add("is-alone", mode);
  story.classList.add("is-shown-alone");

  const fit = () => {
    const room = Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height);
    const scale = mode === "is-presenting" ? Math.max(1, room) : 1;
    story.style.setProperty("--scale", String(scale));
    appearance.magnify(scale);
    stretch(figure, innerHeight / scale - 2 * figure.offsetTop);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || fit()));
  observer.observe(figure);
  addEventListener("resize", fit, { signal });
  fit();

  signal.addEventListener("abort", () => {
    observer.disconnect();
    document.body.classList.remove("is-alone", mode);
    story.classList.remove("is-shown-alone");
    figure.style.removeProperty("--stretch");
    appearance.magnify(1);
    if (figure.isConnected) scrollTo(0, before);
  });
}

/** Make the panels taller or shorter, so that the whole figure is as high as there is room for. */
function stretch(figure: HTMLElement, room: number): void {
  const panels = figure.querySelector<HTMLElement>(".cart-panels")?.offsetHeight || 1;
  const now = Number(figure.style.getPropertyValue("--stretch") || 1);
  const spare = room - figure.offsetHeight;
  if (spare >= 0 && spare < 4) return;
  const wanted = (now * (panels + spare - 2)) / panels;
  figure.style.setProperty(
    "--stretch",
    String(Math.max(STRETCH.least, Math.min(STRETCH.most, wanted))),
  );
}
