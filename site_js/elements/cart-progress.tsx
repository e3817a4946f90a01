import { render } from "preact";
import { downloadCode } from "../exercise/download";
import { progress } from "../progress/store";
import { Summary } from "../progress/summary";
import { CartElement } from "./element";

/** The reader's progress through every lesson. */
export class CartProgress extends CartElement {
  protected mount(signal: AbortSignal): void {
    this.classList.add("cart-app");
    const lessons = JSON.parse(this.dataset.lessons ?? "[]");
    this.follow(progress.revision, () =>
      render(<Summary lessons={lessons} downloadCode={downloadCode} />, this),
    );
    signal.addEventListener("abort", () => render(null, this));
  }
}
