import { render } from "preact";
import { progress } from "../progress/store";
import { Summary } from "../progress/summary";
import { CartElement } from "./element";

/** The reader's progress through every lesson. */
export class CartProgress extends CartElement {
  protected mount(signal: AbortSignal): void {
    this.classList.add("cart-app");
    const draw = () => render(<Summary lessons={JSON.parse(this.dataset.lessons ?? "[]")} />, this);
    progress.addEventListener("change", draw, { signal });
    signal.addEventListener("abort", () => render(null, this));
    draw();
  }
}
