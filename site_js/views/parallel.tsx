/** Parallel coordinates: an upright axis per feature, and a line across them per row. */

import type { Parallel } from "../scene";
import { Grip, moveTo } from "./chart-parts";
import { dragging, type Place } from "./dragging";
import { Marker } from "./markers";
import { scaleOf, ticksOf } from "./scales";
import { classesFor, colour, type ViewProps } from "./view";

const SIDE = 68;

export function ParallelView({ view, size, input, pointed, point }: ViewProps<Parallel>) {
  const [top, bottom] = [8, size.height - 36];
  const axes = view.axes.map((axis, place) => ({
    axis,
    x: SIDE + (place * (size.width - 2 * SIDE)) / (view.axes.length - 1),
    y: scaleOf(axis, bottom, top),
    side: place === view.axes.length - 1 ? 1 : -1,
  }));
  const { cut } = view;
  const cutAxis = cut && axes[cut.axis];
  const control = cut?.control;
  const move =
    control && cutAxis
      ? ({ y }: Place) => input.set({ [control]: input.snap(control, cutAxis.y.invert(y)) }, true)
      : null;
  const cutAt = cut && cutAxis ? cutAxis.y(cut.value) : Number.NaN;

  return (
    <div class="cart-chart" style={{ cursor: move ? "ns-resize" : "" }} {...dragging(move)}>
      <svg role="img" aria-label={`Parallel axes: ${view.axes.map((a) => a.label).join(", ")}`}>
        {axes.map(({ axis, x, y, side }) => (
          <g key={axis.label} class="cart-axes" transform={`translate(${x})`}>
            <path d={`M0 ${top}V${bottom}`} />
            {ticksOf(axis, y, 44)
              .filter(({ at }) => axis !== cutAxis?.axis || Math.abs(at - cutAt) > 13)
              .map(({ at, text }) => (
                <text
                  key={text}
                  x={side * 10}
                  y={at}
                  dy="0.35em"
                  text-anchor={side > 0 ? "start" : "end"}
                >
                  {text}
                </text>
              ))}
            <text class="is-name" y={bottom + 24} text-anchor="middle">
              {axis.label}
            </text>
          </g>
        ))}
        {view.rows.map((row, place) => {
          const [tone = 0, link = ""] = [view.tone[place], view.link[place]];
          const stops = axes.map(({ x, y }, column) => [x, y(row[column] ?? 0)]);
          return (
            <g
              key={place}
              class={`cart-thread ${classesFor(link, "", pointed)}`}
              style={{ color: colour(tone) }}
              onPointerEnter={() => point(link)}
              onPointerLeave={() => point("")}
            >
              <path class="is-stroke" d={`M${stops.join("L")}`} />
              <path class="is-target" d={`M${stops.join("L")}`} />
              {stops.map(([x = 0, y = 0]) => (
                <g key={x} style={moveTo(x, y)}>
                  <Marker tone={tone} radius={3.6} />
                </g>
              ))}
            </g>
          );
        })}
        {cut && cutAxis && (
          <>
            <Grip x={cutAxis.x} y={cutAt} upright={false} />
            <text
              class="cart-label cart-glide"
              text-anchor={cutAxis.side > 0 ? "start" : "end"}
              style={moveTo(cutAxis.x + cutAxis.side * 18, cutAt + 4)}
            >
              {cut.label}
            </text>
          </>
        )}
      </svg>
      {cutAxis && move && <div class="cart-touch-grip" style={moveTo(cutAxis.x, cutAt)} />}
    </div>
  );
}
