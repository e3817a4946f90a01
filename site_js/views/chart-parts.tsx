/** What planes and curves share: axes, and the lines and marks drawn over them. */

import { useMemo } from "preact/hooks";
import { textWidth } from "../page/text";
import type { Line, Points, Series } from "../scene";
import { movesFreely } from "./dragging";
import { LINE, placeLabels } from "./labels";
import { type Plot, ticksOf } from "./scales";
import type { Chart } from "./view";
import { colour } from "./view";

type Props = { chart: Chart; plot: Plot };

/** In a layer of their own, so that their text is not laid out again when something else moves. */
export function Axes({ chart, plot, grid = false }: Props & { grid?: boolean }) {
  return useMemo(() => drawAxes(chart, plot, grid), [plot]); // new axes make a new plot
}

function drawAxes(chart: Chart, plot: Plot, grid: boolean) {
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

type Under = { points?: Points[]; series?: Series[] };

export function Overlay({ chart, plot, points = [], series = [] }: Props & Under) {
  const labels = placeLabels(chart, plot, points, series);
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
  const grips = chart.lines.filter((line) => line.style === "handle").map(gripOf);
  return (
    <>
      {[...grips, ...(movesFreely(chart.drag) || chart.drag?.each ? chart.marks : [])].map(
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

function gripOf({ x1, y1, x2, y2, grip }: Line) {
  return { x: x1 + grip * (x2 - x1), y: y1 + grip * (y2 - y1) };
}

function Stroke({ line, plot }: { line: Line; plot: Plot }) {
  const [x1, y1, x2, y2] = [plot.x(line.x1), plot.y(line.y1), plot.x(line.x2), plot.y(line.y2)];
  const grip = gripOf(line);
  return (
    <g>
      <path class={`cart-line is-${line.style}`} d={`M${x1} ${y1}L${x2} ${y2}`} />
      {line.style === "handle" && (
        <Grip x={plot.x(grip.x)} y={plot.y(grip.y)} upright={x1 === x2} />
      )}
    </g>
  );
}
