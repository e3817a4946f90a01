import { computed } from "@preact/signals";
import { offline } from "../offline/copy";
import { CartElement } from "./element";

const state = computed(() =>
  offline.done.value !== null ? "saving" : offline.isSaved.value ? "saved" : "none",
);

/** Saves the course for use with no network. `data-state` is `none`, `saving` or `saved`. */
export class CartOffline extends CartElement {
  protected mount(): void {
    this.follow(state, () => {
      this.dataset.state = state.value;
    });
    this.show(<Offline />);
    void offline.look();
  }
}

function Offline() {
  const [isSaved, done] = [offline.isSaved.value, offline.done.value];
  const [bytes, fault] = [offline.bytes.value, offline.fault.value];
  if (!offline.isPossible)
    return <p>Saving needs HTTPS, and a browser that allows service workers.</p>;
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
