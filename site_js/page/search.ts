/**
 * While search covers a phone's screen, Material pins the page, which sets its scroll position to
 * 0, and scrolls back when search closes. The first loses the place for Back, and the second undoes
 * a result's landing. So the pin is taken out again before anything is drawn.
 */
export function keepPlaceUnderSearch(): void {
  const { body } = document;
  const unpin = () => {
    body.removeAttribute("data-md-scrolllock");
    body.style.top = "";
  };
  new MutationObserver(unpin).observe(body, { attributeFilter: ["data-md-scrolllock"] });
}
