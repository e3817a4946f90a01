/** Full screen, for a projector. The arrow keys, or a clicker's, walk the guided steps. */

import { showAlone } from "../page/alone";

type Steps = Element & { walk(by: 1 | -1): void };

const KEYS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Returns the way to stop. */
export function present(figure: HTMLElement, onEnd: () => void): () => void {
  const talk = new AbortController();
  const { signal } = talk;
  const stop = () => talk.abort();
  showAlone(figure, "is-presenting", signal);
  // An iPhone has no full screen, and a frame may not be allowed it. The figure still fills the page.
  document.documentElement.requestFullscreen?.().catch(() => {});
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stop(), {
    signal,
  });

  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Escape") stop();
    const needsArrows = (event.target as Element).closest("input, select, .cart-table, .cart-tree");
    const by = KEYS[event.key];
    if (!by || event.altKey || (needsArrows && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    figure.parentElement?.querySelector<Steps>("cart-steps")?.walk(by);
  };
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => {
    if (document.fullscreenElement) void document.exitFullscreen();
    onEnd();
  });
  return stop;
}
