import { CartCourse } from "./elements/cart-course";
import { CartExercise, CartSample } from "./elements/cart-exercise";
import { CartFigure } from "./elements/cart-figure";
import { CartLesson } from "./elements/cart-lesson";
import { CartProgress } from "./elements/cart-progress";
import { CartQuestion } from "./elements/cart-question";
import { CartSteps } from "./elements/cart-steps";
import { CartStudy } from "./elements/cart-study";
import { python } from "./figure/python";
import { enableNotes } from "./page/notes";
import { SETTLED } from "./page/requests";

python.start();
python.addEventListener("change", () => {
  if (python.status.phase !== "loading") dispatchEvent(new Event(SETTLED));
});
enableNotes();
customElements.define("cart-figure", CartFigure);
customElements.define("cart-steps", CartSteps);
customElements.define("cart-question", CartQuestion);
customElements.define("cart-exercise", CartExercise);
customElements.define("cart-sample", CartSample);
customElements.define("cart-lesson", CartLesson);
customElements.define("cart-course", CartCourse);
customElements.define("cart-progress", CartProgress);
customElements.define("cart-study", CartStudy);
