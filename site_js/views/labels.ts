/** Where the labels of a chart's marks and lines go. */

import { textWidth } from "../page/text";
import type { Points, Series } from "../scene";
import { movesFreely } from "./dragging";
import type { Plot } from "./scales";
import type { Chart } from "./view";

export const LINE = 15;
type Label = { text: string; x: number; y: number; width: number };
type Spots = (width: number) => [left: number, top: number][];
/** A stretch of line in pixels, or with both ends alike, a dot. */
type Piece = [x1: number, y1: number, x2: number, y2: number];

/** Put each label at its first spot that is in the plot and free, and hides the least. */
export function placeLabels(chart: Chart, plot: Plot, points: Points[], series: Series[]): Label[] {
  const placed: Label[] = [];
  let ink: Piece[][] | undefined;
  const place = (text: string, spots: Spots, suits = (_: Label) => true) => {
    if (!text) return;
    const width = textWidth(text, 12, 600);
    const open = spots(width)
      .map(([x, y]) => ({ text, x, y, width }))
      .filter((spot) => inside(spot, plot) && !placed.some((other) => overlap(spot, other)));
    const free = open.some(suits) ? open.filter(suits) : open;
    ink ??= inkOf(chart, plot, points, series);
    const clear = ink.map((pieces) => free.find((own) => !pieces.some((it) => covers(own, it))));
    const spot = clear.find(Boolean) ?? free[0];
    if (spot) placed.push(spot); // anywhere else, it would seem to name something that it does not
  };
  const rows = (y: number) => [
    y - LINE - 3,
    y + 3,
    y + LINE + 5,
    y - 2 * LINE - 5,
    y + 2 * LINE + 7,
  ];

  const reach = movesFreely(chart.drag) ? 14 : 11; // a mark that moves has a ring
  for (const mark of chart.marks) {
    const [x, y] = [plot.x(mark.x), plot.y(mark.y)];
    // A label that is nearer to another mark would seem to name that one.
    const isOwn = (spot: Label) =>
      chart.marks.every(
        (other) => away(spot, plot.x(other.x), plot.y(other.y)) >= away(spot, x, y),
      );
    const spots = (width: number) => [
      ...grid([x + reach, x - reach - width], [...rows(y), y - LINE / 2]),
      ...grid([x - width / 2], [y - reach - LINE + 3, y + reach - 3]),
    ];
    place(mark.label, spots, isOwn);
  }
  // A cut's label says "≤", so it goes on the lower side where it can.
  for (const { label, x1, x2, y1, y2 } of chart.lines) {
    const [x, y] = [plot.x(Math.max(x1, x2)), plot.y(Math.max(y1, y2))];
    place(label, (width) =>
      x1 === x2
        ? [...grid([x - 5 - width], rows(y)), ...grid([x + 5], rows(y))]
        : grid(
            [x - 5 - width, x - 45 - width, plot.x(Math.min(x1, x2)) + 5],
            [y + 3, y - LINE - 3],
          ),
    );
  }
  return placed;
}

/** What a label should keep off: everything, and failing that at least the dots. */
function inkOf({ marks, lines }: Chart, plot: Plot, points: Points[], series: Series[]): Piece[][] {
  const piece = (x1: number, y1: number, x2 = x1, y2 = y1): Piece => [
    plot.x(x1),
    plot.y(y1),
    plot.x(x2),
    plot.y(y2),
  ];
  // Among many dots, a label would jump about.
  const few = [...points, ...series.filter(({ style }) => style === "dots")].filter(
    ({ x }) => x.length <= 30,
  );
  const dots = [
    ...marks.map(({ x, y }) => piece(x, y)),
    ...few.flatMap(({ x, y }) => x.map((across, i) => piece(across, y[i] ?? 0))),
  ];
  const strokes = [
    ...lines.map(({ x1, y1, x2, y2 }) => piece(x1, y1, x2, y2)),
    ...series
      .filter(({ style }) => !["dots", "bars", "steps"].includes(style))
      .flatMap(({ x, y }) => x.slice(1).map((to, i) => piece(x[i] ?? 0, y[i] ?? 0, to, y[i + 1]))),
  ];
  return [[...dots, ...strokes], dots];
}

function covers({ x, y, width }: Label, [x1, y1, x2, y2]: Piece): boolean {
  const margin = x1 === x2 && y1 === y2 ? 3.5 : 1;
  const [left, right] = [
    Math.max(x - margin, Math.min(x1, x2)),
    Math.min(x + width + margin, Math.max(x1, x2)),
  ];
  if (left > right) return false;
  const heightAt = (across: number) => y1 + ((y2 - y1) * (across - x1)) / (x2 - x1);
  const ends = x1 === x2 ? [y1, y2] : [heightAt(left), heightAt(right)];
  return Math.max(...ends) > y - margin && Math.min(...ends) < y + LINE + margin;
}

function away({ x, y, width }: Label, fromX: number, fromY: number): number {
  return Math.hypot(Math.max(0, x - fromX, fromX - x - width), fromY - y - LINE / 2);
}

function grid(lefts: number[], tops: number[]): [number, number][] {
  return tops.flatMap((top) => lefts.map((left): [number, number] => [left, top]));
}

function inside({ x, y, width }: Label, plot: Plot): boolean {
  return x >= plot.left && x + width <= plot.right && y >= plot.top && y + LINE <= plot.bottom;
}

function overlap(a: Label, b: Label): boolean {
  return a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && Math.abs(a.y - b.y) < LINE;
}
