/** Measuring labels. */

let ruler: OffscreenCanvasRenderingContext2D | undefined;
const widths = new Map<string, number>();

/** For when a font arrives. */
export function forgetWidths(): void {
  widths.clear();
}

const FIGURE_FONT = '"Inter Variable", system-ui, sans-serif';

export function fontOf(size: number, weight: number, family = FIGURE_FONT): string {
  return `${weight} ${size}px ${family}`;
}

/** The width of a label, by default in the figures' font. */
export function textWidth(text: string, size = 12, weight = 500, family = FIGURE_FONT): number {
  const key = `${size} ${weight} ${family} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    ruler.font = fontOf(size, weight, family);
    width = ruler.measureText(text).width;
    widths.set(key, width);
  }
  return width;
}
