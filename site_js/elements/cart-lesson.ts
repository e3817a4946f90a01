import { address } from "../page/address";
import { progress } from "../progress/store";
import { CartElement, watchInView } from "./element";

/** Notes which section of its lesson the reader has got to. Reaching the recap counts as read. */
export class CartLesson extends CartElement {
  protected mount(signal: AbortSignal): void {
    if (address.embedded) return;
    const lesson = this.dataset.slug ?? "";
    const headings = this.closest(".cart-article")?.querySelectorAll("h1, h2[id]") ?? [];
    watchInView(headings, "0px", signal, (isOnScreen, { id, tagName }) => {
      if (!isOnScreen) return;
      if (id === "recap") progress.set("lesson", lesson, { read: true });
      const section = tagName === "H1" ? "" : id;
      const isReopening = !section && progress.get("place", "last")?.lesson === lesson;
      if (!isReopening) progress.set("place", "last", { lesson, section });
    });
  }
}
