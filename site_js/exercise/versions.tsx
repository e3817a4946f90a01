/** An exercise's earlier code, with a way to bring each version back. */

import { Block } from "../figure/scene-view";
import type { Draft } from "./draft";

const LABELS = {
  passed: "The last that passed",
  reset: "Before a reset",
  import: "Before an import",
  file: "From an imported file",
  swap: "Before you brought another back",
};

export function Versions({ draft }: { draft: Draft }) {
  const { versions } = draft;
  if (!versions.length) return null;
  return (
    <details class="cart-as-text cart-versions">
      <summary>Earlier versions ({versions.length})</summary>
      {versions.map(({ code, why }) => (
        <section key={code}>
          <div class="cart-buttons">
            <strong>{LABELS[why]}</strong>
            <button type="button" class="cart-button" onClick={() => draft.replace(code, "swap")}>
              Bring back
            </button>
          </div>
          <Block text={code} />
        </section>
      ))}
    </details>
  );
}
