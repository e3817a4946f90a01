import { signal } from "@preact/signals";
import { forgetWidths } from "./text";

class Appearance {
  /** It rises when the colour scheme, the figures' font or the screen's density change. */
  readonly version = signal(0);
  #magnification = 1;

  constructor() {
    const observer = new MutationObserver(() => this.#changed());
    observer.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
    const font = '12px "Inter Variable"';
    if (!document.fonts.check(font))
      document.fonts.load(font).then(
        () => this.#changed(),
        () => {},
      );
    this.#watchDensity();
    this.#printInLight();
  }

  /** Screen pixels to a CSS pixel of a figure. */
  get density(): number {
    return devicePixelRatio * this.#magnification;
  }

  /** Returns the factor from before. */
  magnify(factor: number): number {
    const before = this.#magnification;
    this.#magnification = factor;
    if (factor !== before) this.#changed();
    return before;
  }

  /** Canvases are not redrawn for the paper, so figures take its width and colours beforehand. */
  #printInLight(): void {
    const { dataset, classList } = document.body;
    let scheme: string | undefined;
    addEventListener("beforeprint", () => {
      scheme ??= dataset.mdColorScheme;
      dataset.mdColorScheme = "default";
      classList.add("is-printing");
      this.#magnification = 2;
    });
    addEventListener("afterprint", () => {
      dataset.mdColorScheme = scheme ?? dataset.mdColorScheme;
      scheme = undefined;
      classList.remove("is-printing");
      this.#magnification = 1;
    });
  }

  #watchDensity(): void {
    const onChange = () => {
      this.#changed();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", onChange, { once: true });
  }

  #changed(): void {
    forgetWidths();
    this.version.value += 1;
  }
}

export const appearance = new Appearance();
