import { useState } from "preact/hooks";
import { isPersistent, saveBackup } from "../progress/backup";
import { CartElement } from "./element";

/** At the end of a lesson: the offer of a backup, unless the browser has promised to keep work. */
export class CartBackup extends CartElement {
  protected mount(): void {
    this.show(<Backup />);
  }
}

function Backup() {
  const [said, say] = useState("");
  if (isPersistent.value !== false) return null;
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
