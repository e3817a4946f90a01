import { render } from "preact";
import { useState } from "preact/hooks";
import { persistence, saveBackup } from "../progress/backup";
import { CartElement } from "./element";

/** At the end of a lesson: the offer of a backup, unless the browser has promised to keep work. */
export class CartBackup extends CartElement {
  protected mount(signal: AbortSignal): void {
    const draw = () => render(persistence.isPromised === false ? <Offer /> : null, this);
    persistence.addEventListener("change", draw, { signal });
    signal.addEventListener("abort", () => render(null, this));
    draw();
  }
}

function Offer() {
  const [said, say] = useState("");
  return (
    <div class="cart-backup">
      <p>
        <strong>Keep a backup.</strong> This browser has not promised to keep your work. It may
        clear it when space runs low, and Safari does so after a week without a visit. You can load
        a backup on the <a href={new URL("progress/#move", cartlabRoot).href}>Progress page</a>.
      </p>
      <div class="cart-buttons">
        <button type="button" class="cart-button" onClick={() => say(saveBackup())}>
          Save a backup
        </button>
        <span role="status">{said}</span>
      </div>
    </div>
  );
}
