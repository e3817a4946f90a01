import { address } from "../page/address";
import { progress } from "../progress/store";
import { CartElement, watchInView } from "./element";

/** Notes which section of its lesson the reader has got to. Reaching the recap counts as read. */
export class CartLesson extends CartElement {
  protected mount(signal: AbortSignal): void {
    if (address.embedded) return;
    const lesson = this.dataset.slug ?? "";
    const savePlace = (section: string) => {
      for (const id of [lesson, "last"]) progress.set("place", id, { lesson, section });
    };
    const last = progress.get("place", "last");
    if (last) progress.set("place", last.lesson, last); // all that a version 1 record has
    savePlace(progress.get("place", lesson)?.section ?? "");

    const headings = [...(this.closest(".cart-article")?.querySelectorAll("h2[id]") ?? [])];
    watchInView(headings, "0px", signal, (isOnScreen, { id }) => {
      if (!isOnScreen || scrollY === 0) return; // opening a lesson is not getting anywhere
      if (id === "recap") progress.set("lesson", lesson, { read: true });
      savePlace(id);
    });
  }
}
