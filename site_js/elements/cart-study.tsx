import { render } from "preact";
import { isStale } from "../page/build";
import { Page } from "../study/page";
import { openFile } from "../study/source";
import { workspace } from "../study/workspace";
import { CartElement } from "./element";

/**
 * The reader's own table. `data-state` is `empty`, `ready` or, after a failed attempt, `error`;
 * `aria-busy` is true while a tree is being grown.
 */
export class CartStudy extends CartElement {
  protected mount(signal: AbortSignal): void {
    if (isStale(this)) location.reload();
    const given = JSON.parse(this.dataset.given ?? "");
    const draw = () => {
      this.dataset.state = workspace.failure ? "error" : workspace.current ? "ready" : "empty";
      this.setAttribute("aria-busy", String(workspace.pending !== null));
      render(<Page given={given} />, this);
    };
    this.className = "cart-app";
    this.replaceChildren();
    workspace.python.start();
    workspace.addEventListener("change", draw, { signal });
    signal.addEventListener("abort", () => render(null, this));
    draw();

    // Anywhere on the page: a file that just missed would replace the page, and the result with it.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.classList.toggle("is-dropping", event.type === "dragover");
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) openFile(file, given);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal });
    }
  }
}
