import type { Tone } from "../scene";
import type { PointStyle } from "./view";
import { colour } from "./view";

/** Circle, triangle, square and diamond, each looking as large as a circle of radius 1. */
const SHAPES = [
  "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z",
  "M0 -1.3L1.22 0.88L-1.22 0.88Z",
  "M-0.9 -0.9H0.9V0.9H-0.9Z",
  "M0 -1.28L1.28 0L0 1.28L-1.28 0Z",
];

export function shapeOf(tone: Tone): string {
  return SHAPES[typeof tone === "number" ? tone % SHAPES.length : 0] as string;
}

export function Marker({ tone, radius, x = 0 }: { tone: Tone; radius: number; x?: number }) {
  const transform = `translate(${x}) scale(${radius})`;
  return <path d={shapeOf(tone)} transform={transform} style={{ fill: colour(tone) }} />;
}

export function Swatch({ tone, style = "solid" }: { tone: Tone; style?: PointStyle }) {
  return (
    <svg
      class={`cart-swatch is-${style}`}
      style={{ color: colour(tone) }}
      viewBox="-8 -8 16 16"
      aria-hidden="true"
    >
      <Marker tone={tone} radius={style === "solid" ? 5 : 3.8} />
      {style === "ringed" && <circle r="7" />}
    </svg>
  );
}
