/** A tree as a picture that stands alone: as wide as its labels need, on white. */

import { tree as tidy } from "d3-hierarchy";
import { render } from "preact";
import type { Tree, TreeNode } from "../scene";
import { paletteOf } from "./canvas";
import { shapeOf } from "./markers";
import { hierarchyOf, rowsIn } from "./tree-layout";
import { textWidth } from "./view";

const [HEIGHT, LEVEL, MARGIN, LONGEST] = [44, 92, 16, 70];
/** A picture that stands alone cannot use the site's own font. */
const FONT = "Inter, system-ui, sans-serif";
/** Safari makes no canvas with more pixels, and no browser a much longer one. */
const [MOST_PIXELS, LONGEST_SIDE] = [16e6, 16_000];

export function svgOf({ nodes }: Tree): string {
  const root = hierarchyOf(nodes);
  const placed = tidy<TreeNode>()
    .nodeSize([1, LEVEL])
    .separation((a, b) => (widthOf(a.data) + widthOf(b.data)) / 2 + 14)(root)
    .descendants();
  const left = Math.min(...placed.map(({ x, data }) => x - widthOf(data) / 2)) - MARGIN;
  const width = Math.ceil(
    Math.max(...placed.map(({ x, data }) => x + widthOf(data) / 2)) + MARGIN - left,
  );
  const height = root.height * LEVEL + HEIGHT + 3 * MARGIN;

  const light = document.body.appendChild(document.createElement("div"));
  light.className = "cart-light";
  const hue = paletteOf(light);
  render(
    <svg
      width={width}
      height={height}
      viewBox={`${left} ${-MARGIN} ${width} ${height}`}
      font-family={FONT}
      font-size={12}
      text-anchor="middle"
      fill={hue("ink")}
    >
      <title>A decision tree</title>
      <rect x={left} y={-MARGIN} width={width} height={height} fill={hue("paper")} />
      {placed.map(({ x, y, parent, data: node }) => {
        const [own, rows] = [widthOf(node), rowsIn(node)];
        let start = -own / 2 + 4;
        return (
          <g key={node.link} transform={`translate(${x} ${y})`}>
            {parent && (
              <path
                d={`M${parent.x - x} ${HEIGHT - LEVEL}C${parent.x - x} -24 0 -44 0 -16`}
                fill="none"
                stroke={hue("muted")}
              />
            )}
            <text y={-4} font-size={11} fill={hue("soft")}>
              {written(node.answer)}
            </text>
            <rect
              x={-own / 2}
              width={own}
              height={HEIGHT}
              rx={6}
              stroke={hue(node.tone ?? "muted")}
              fill={hue(node.tone ?? "paper")}
              fill-opacity={0.14}
            />
            {node.tone !== null && (
              <path
                d={shapeOf(node.tone)}
                transform={`translate(${11 - own / 2} 13) scale(4)`}
                fill={hue(node.tone)}
              />
            )}
            <text y={17} font-weight={node.tone === null ? 400 : 600}>
              {written(node.label)}
            </text>
            <text y={33} font-weight={node.tone === null ? 600 : 400}>
              {written(node.detail)}
            </text>
            {node.mix.map(([tone, count]) => {
              const part = ((own - 8) * count) / (rows || 1);
              start += part;
              return (
                <rect
                  key={tone}
                  x={start - part}
                  y={HEIGHT - 6}
                  width={part}
                  height={3}
                  fill={hue(tone)}
                />
              );
            })}
            {node.hidden > 0 && (
              <text y={HEIGHT + 15} fill={hue("soft")}>{`+${node.hidden} more`}</text>
            )}
          </g>
        );
      })}
    </svg>,
    light,
  );
  const svg = new XMLSerializer().serializeToString(light.firstElementChild as Element);
  render(null, light);
  light.remove();
  return svg;
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  URL.revokeObjectURL(image.src);
  const { width, height } = image;
  const scale = Math.min(2, LONGEST_SIDE / width, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** XML cannot hold control characters, not even escaped. */
function written(text: string): string {
  const letters = [...text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")];
  return letters.slice(0, LONGEST).join("") + (letters.length > LONGEST ? "…" : "");
}

/** With room to spare, since whoever opens the picture may have other fonts. */
function widthOf({ label, detail, tone }: TreeNode): number {
  const marker = tone === null ? 0 : 24;
  const lengthOf = (text: string) => textWidth(written(text), 12, 600, FONT);
  return 1.1 * Math.max(lengthOf(label) + marker, lengthOf(detail)) + 16;
}
