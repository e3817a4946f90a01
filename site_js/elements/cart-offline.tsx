import { render } from "preact";
import { offline } from "../offline/copy";
import { CartElement } from "./element";

/** Saves the course for use with no network. `data-state` is `none`, `saving` or `saved`. */
export class CartOffline extends CartElement {
  protected mount(signal: AbortSignal): void {
    const draw = () => {
      this.dataset.state = offline.done !== null ? "saving" : offline.isSaved ? "saved" : "none";
      render(<Offline />, this);
    };
    offline.addEventListener("change", draw, { signal });
    signal.addEventListener("abort", () => render(null, this));
    draw();
    void offline.look();
  }
}

function Offline() {
  const { isPossible, isSaved, done, bytes, fault } = offline;
  if (!isPossible) return <p>Saving needs HTTPS, and a browser that allows service workers.</p>;
  const size = bytes ? `${Math.ceil(bytes / 1e6)} MB` : "";
  const status = isSaved
    ? "Saved. The whole course now works here with no network."
    : size && `It takes ${size}.`;
  return (
    <>
      <div class="cart-buttons">
        <button
          type="button"
          class={`cart-button ${isSaved ? "" : "cart-action"}`}
          aria-disabled={done !== null}
          onClick={() => done === null && (isSaved ? offline.remove() : offline.save())}
        >
          {isSaved ? "Remove the saved copy" : "Save for offline"}
        </button>
        <span role="status">{done === null ? status : `Saving ${size}…`}</span>
        {done !== null && <progress value={done} aria-label="Saving" />}
      </div>
      <div role="alert">{fault && <div class="cart-message">{fault}</div>}</div>
    </>
  );
}
