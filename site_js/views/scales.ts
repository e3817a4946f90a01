import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { useMemo } from "preact/hooks";
import { textWidth } from "../page/text";
import type { Axis } from "../scene";
import type { Chart, Size } from "./view";

export type Scale = ScaleContinuousNumeric<number, number>;
export type Tick = { at: number; text: string };

/** Where a chart's plot area is, and how values map into it. */
export type Plot = Size & {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
};

export function scaleOf(axis: Axis, from: number, to: number): Scale {
  return (axis.log ? scaleLog() : scaleLinear()).domain([axis.min, axis.max]).range([from, to]);
}

export function usePlot(chart: Chart, size: Size, top = 8): Plot {
  return useMemo(() => plotOf(chart, size, top), [chart.x, chart.y, chart.bare, size, top]);
}

function plotOf(chart: Chart, size: Size, top: number): Plot {
  if (chart.bare) {
    const [right, bottom] = [size.width - 1, size.height - 1];
    const [x, y] = [scaleOf(chart.x, 1, right), scaleOf(chart.y, bottom, 1)];
    return { ...size, x, y, left: 1, right, top: 1, bottom };
  }
  const [right, bottom] = [size.width - 12, size.height - 36];
  const y = scaleOf(chart.y, bottom, top);
  const widest = Math.max(...ticksOf(chart.y, y, 40).map(({ text }) => textWidth(text, 11)));
  const left = Math.max(48, widest + 24); // stacked charts line up unless their ticks are long
  return { ...size, x: scaleOf(chart.x, left, right), y, left, right, top, bottom };
}

/** Ticks about `gap` pixels apart, or further. */
export function ticksOf(axis: Axis, scale: Scale, gap: number): Tick[] {
  const count = Math.max(2, Math.abs(scale(axis.max) - scale(axis.min)) / gap);
  const round = axis.log
    ? scale.ticks().filter((value) => /^[125]e/.test(value.toExponential()))
    : scale.ticks(count);
  const isWhole = axis.format === "whole" || axis.format === "year";
  const values = axis.ticks ?? round.filter((v) => !isWhole || Number.isInteger(v));
  const ticks: Tick[] = [];
  for (const value of values) {
    const at = scale(value);
    const last = ticks.at(-1);
    const text = write(axis, value);
    const isAcross = scale(axis.max) > scale(axis.min);
    const halves = isAcross && last ? (textWidth(text, 11) + textWidth(last.text, 11)) / 2 + 4 : 0;
    if (!last || Math.abs(at - last.at) >= Math.max(gap * 0.45, halves)) ticks.push({ at, text });
  }
  return ticks;
}

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 8 });

function write(axis: Axis, value: number): string {
  if (axis.names) return axis.names[axis.ticks?.indexOf(value) ?? 0] ?? "";
  if (axis.format === "year") return String(value);
  const text = axis.format === "percent" ? `${NUMBER.format(value * 100)}%` : NUMBER.format(value);
  return text.replace("-", "−");
}
