/** What planes and curves share: axes, and the lines and marks drawn over them. */

import type { Chart, Line, Points } from "../scene";
import { movesFreely } from "./dragging";
import { type Plot, ticksOf } from "./scales";
import { colour, textWidth } from "./view";

type Props = { chart: Chart; plot: Plot };

/** In a layer of their own, so that their text is not laid out again when something else moves. */
export function Axes({ chart, plot, grid = false }: Props & { grid?: boolean }) {
  const { left, right, top, bottom } = plot;
  const frame = <path d={`M${left} ${top}V${bottom}H${right}${grid ? "" : `V${top}Z`}`} />;
  if (chart.bare) {
    return (
      <svg class="cart-axes" aria-hidden="true">
        {frame}
      </svg>
    );
  }
  return (
    <svg class="cart-axes" aria-hidden="true">
      {ticksOf(chart.y, plot.y, 40).map(({ at, text }) => (
        <g key={text} transform={`translate(${left} ${at})`}>
          <line x1={-3} x2={grid ? right - left : 0} class={grid ? "is-grid" : ""} />
          <text x={-6} dy="0.35em" text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {ticksOf(chart.x, plot.x, 64).map(({ at, text }) => (
        <g key={text} transform={`translate(${at} ${bottom})`}>
          <line y2={3} />
          <text
            x={Math.min(0, plot.width - at - textWidth(text, 11) / 2)}
            y={15}
            text-anchor="middle"
          >
            {text}
          </text>
        </g>
      ))}
      {frame}
      <text class="is-name" x={(left + right) / 2} y={bottom + 31} text-anchor="middle">
        {chart.x.label}
      </text>
      <text
        class="is-name"
        transform={`translate(11 ${(top + bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
      >
        {chart.y.label}
      </text>
    </svg>
  );
}

export function Overlay({ chart, plot, points = [] }: Props & { points?: Points[] }) {
  const few = points.every((set) => set.x.length <= 30); // among many, a label would jump about
  const labels = placeLabels(chart, plot, few ? points : []);
  return (
    <g>
      {chart.lines.map((line, place) => (
        <Stroke key={place} line={line} plot={plot} />
      ))}
      {chart.marks.map(({ x, y, tone }, place) => (
        <g key={place} class="cart-mark cart-glide" style={moveTo(plot.x(x), plot.y(y))}>
          <circle r={6.5} style={{ fill: colour(tone) }} />
          {movesFreely(chart.drag) && <circle r={11} class="is-ring" />}
        </g>
      ))}
      {labels.map(({ text, x, y }, place) => (
        <text key={place} class="cart-label cart-glide" style={moveTo(x, y + LINE - 3)}>
          {text}
        </text>
      ))}
    </g>
  );
}

/** Browsers honour `touch-action` only on HTML elements, so these lie over the grips. */
export function TouchGrips({ chart, plot }: Props) {
  const middles = chart.lines
    .filter((line) => line.style === "handle")
    .map((line) => ({ x: (line.x1 + line.x2) / 2, y: (line.y1 + line.y2) / 2 }));
  return (
    <>
      {[...middles, ...(movesFreely(chart.drag) || chart.drag?.each ? chart.marks : [])].map(
        ({ x, y }, place) => (
          <div key={place} class="cart-touch-grip" style={moveTo(plot.x(x), plot.y(y))} />
        ),
      )}
    </>
  );
}

export function moveTo(x: number, y: number) {
  return { transform: `translate(${x}px, ${y}px)` };
}

export function Grip({ x, y, upright }: { x: number; y: number; upright: boolean }) {
  return (
    <g class="cart-grip cart-glide" style={moveTo(x, y)}>
      <g transform={upright ? "" : "rotate(90)"}>
        <rect x={-6} y={-13} width={12} height={26} rx={6} />
        <path d="M-1.5 -5V5M1.5 -5V5" />
      </g>
    </g>
  );
}

function Stroke({ line, plot }: { line: Line; plot: Plot }) {
  const [x1, y1, x2, y2] = [plot.x(line.x1), plot.y(line.y1), plot.x(line.x2), plot.y(line.y2)];
  return (
    <g>
      <path class={`cart-line is-${line.style}`} d={`M${x1} ${y1}L${x2} ${y2}`} />
      {line.style === "handle" && <Grip x={(x1 + x2) / 2} y={(y1 + y2) / 2} upright={x1 === x2} />}
    </g>
  );
}

const LINE = 15;
type Label = { text: string; x: number; y: number; width: number };

/** Put each label at its first spot that is in the plot and free, and if it can, off any dot. */
function placeLabels(chart: Chart, plot: Plot, points: Points[]): Label[] {
  const placed: Label[] = [];
  const marks = { x: chart.marks.map(({ x }) => x), y: chart.marks.map(({ y }) => y) };
  const covers = ({ x, y, width }: Label) =>
    [marks, ...points].some((set) =>
      set.x.some((across, row) => {
        const [left, top] = [plot.x(across) - x, plot.y(set.y[row] ?? 0) - y];
        return left > -4 && left < width + 4 && top > -3 && top < LINE + 3;
      }),
    );
  const place = (text: string, spots: (width: number) => [number, number][]) => {
    if (!text) return;
    const width = textWidth(text, 12, 600);
    const free = spots(width)
      .map(([x, y]) => ({ text, x, y, width }))
      .filter((spot) => inside(spot, plot) && !placed.some((other) => overlap(spot, other)));
    const spot = free.find((own) => !covers(own)) ?? free[0];
    if (spot) placed.push(spot); // anywhere else, it would seem to name something that it does not
  };
  const rows = (y: number) => [
    y - LINE - 3,
    y + 3,
    y + LINE + 5,
    y - 2 * LINE - 5,
    y + 2 * LINE + 7,
  ];

  for (const mark of chart.marks) {
    const [x, y] = [plot.x(mark.x), plot.y(mark.y)];
    place(mark.label, (width) => grid([x + 11, x - 11 - width], rows(y)));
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

function grid(lefts: number[], tops: number[]): [number, number][] {
  return tops.flatMap((top) => lefts.map((left): [number, number] => [left, top]));
}

function inside({ x, y, width }: Label, plot: Plot): boolean {
  return x >= plot.left && x + width <= plot.right && y >= plot.top && y + LINE <= plot.bottom;
}

function overlap(a: Label, b: Label): boolean {
  return a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && Math.abs(a.y - b.y) < LINE;
}
