import type { Drag } from "../scene";
import type { Plot } from "./scales";
import type { Chart, FigureInput } from "./view";

/** `from` is where the drag began. */
export type Place = { x: number; y: number; from?: Place };

let pressed: Place | undefined;

export function placeOf(event: PointerEvent): Place {
  const element = event.currentTarget as HTMLElement;
  const box = element.getBoundingClientRect();
  const scale = box.width / element.offsetWidth; // a presented figure is magnified
  const place = { x: (event.clientX - box.left) / scale, y: (event.clientY - box.top) / scale };
  if (event.type === "pointerdown") pressed = place;
  return { ...place, from: pressed };
}

/**
 * Pointer handlers that call `move` on a press and while dragging, and `hover` otherwise.
 * A finger moves things on a tap or a sideways drag, or from a grip; otherwise it scrolls.
 */
export function dragging(move: ((place: Place) => void) | null, hover?: (place: Place) => void) {
  const held = (event: PointerEvent) =>
    (event.currentTarget as Element).hasPointerCapture(event.pointerId);
  return {
    onPointerDown(event: PointerEvent) {
      if (!move || event.button !== 0) return hover?.(placeOf(event));
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const place = placeOf(event);
      if (event.pointerType !== "touch") move(place);
    },
    onPointerMove(event: PointerEvent) {
      if (move && held(event)) move(placeOf(event));
      else hover?.(placeOf(event));
    },
    onPointerUp(event: PointerEvent) {
      if (move && held(event) && event.pointerType === "touch") move(placeOf(event));
    },
  };
}

/** How near to a point a press must be to take it, where the chart also drags sideways. */
const REACH = 22;

/** Which point each press took, or -1. It is settled once, because the point then moves away. */
const taken = new WeakMap<Place, number>();

function pointTaken({ drag, marks }: Chart, plot: Plot, count: number, press: Place): number {
  const away = marks
    .slice(0, count)
    .map(({ x, y }) => Math.hypot(plot.x(x) - press.x, drag?.x ? plot.y(y) - press.y : 0));
  const least = Math.min(...away);
  if (!taken.has(press)) taken.set(press, drag?.x && least > REACH ? -1 : away.indexOf(least));
  return taken.get(press) ?? -1;
}

/** Set the controls that a chart's `drag` names. */
export function moverFor(chart: Chart, plot: Plot, input: FigureInput) {
  const { drag } = chart;
  if (!drag) return null;
  return (place: Place) => {
    const [x, y] = [plot.x.invert(place.x), plot.y.invert(place.y)];
    if (drag.each) {
      const heights = input.value(drag.each) as number[];
      const point = pointTaken(chart, plot, heights.length, place.from ?? place);
      if (point >= 0) {
        return input.set({ [drag.each]: heights.with(point, input.snap(drag.each, y)) }, true);
      }
    }
    const patch = {
      ...(drag.x && { [drag.x]: input.snap(drag.x, x) }),
      ...(drag.y && { [drag.y]: input.snap(drag.y, y) }),
      ...(drag.point && { [drag.point]: [input.snap(drag.point, x), input.snap(drag.point, y)] }),
    };
    input.set(patch, true);
  };
}

export function movesFreely(drag: Drag | null): boolean {
  return Boolean(drag?.point || (drag?.x && drag.y));
}

export function cursorFor(drag: Drag | null): string {
  if (!drag) return "";
  if (drag.each && drag.x) return "move";
  return movesFreely(drag) ? "crosshair" : drag.x ? "ew-resize" : "ns-resize";
}
