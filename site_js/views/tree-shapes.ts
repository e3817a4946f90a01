/** What a laid-out tree looks like, as shapes for a canvas or an SVG file. */

import { textWidth } from "../page/text";
import type { Look } from "../scene";
import type { Shape } from "./shapes";
import { briefText, flatText, MARKER, type Placed, rowsIn } from "./tree-layout";
import { isLit } from "./view";

type Emphasis = "strong" | "plain" | "faded";
type Options = {
  pointed?: string;
  /** How deep a traced path has lit up so far. */
  reached?: number;
  measure?: typeof textWidth;
};

export function shapesOf(
  placed: Placed[],
  { pointed = "", reached = Infinity, measure = textWidth }: Options,
): Shape[] {
  const emphasis = ({ node, depth }: Placed, look: Look): Emphasis => {
    const lit = isLit(node.link, pointed);
    if (lit !== null) return lit ? "strong" : "faded";
    if (look === "marked") return depth <= reached ? "strong" : "faded";
    return look === "muted" ? "faded" : "plain";
  };
  return [
    ...placed.flatMap((own) => branch(own, emphasis(own, own.node.branch_look ?? own.node.look))),
    ...placed.flatMap((own) => box(own, emphasis(own, own.node.look))),
    ...placed.flatMap((own) => words(own, emphasis(own, own.node.look) === "faded", measure)),
  ];
}

function branch({ parent, x, y, height }: Placed, emphasis: Emphasis): Shape[] {
  if (!parent) return [];
  const [from, to] = [parent.y + parent.height / 2, y - height / 2];
  const curve = [parent.x, from, parent.x, from + (to - from) * 0.45, x, from, x, to] as const;
  const isStrong = emphasis === "strong";
  return [
    {
      curve,
      ink: isStrong ? "accent" : "muted",
      line: isStrong ? 2.2 : 1.2,
      alpha: emphasis === "faded" ? 0.4 : 1,
    },
  ];
}

function box({ node, form, x, y, width, height }: Placed, emphasis: Emphasis): Shape[] {
  const [left, top, alpha] = [x - width / 2, y - height / 2, emphasis === "faded" ? 0.5 : 1];
  const rect = [left, top, width, height, 5] as const;
  const isBareLeaf = node.tone !== null && form === "dot";
  const shapes: Shape[] = [{ rect, ink: "paper" }];
  if (node.tone !== null && !isBareLeaf) shapes.push({ rect, ink: node.tone, alpha: 0.14 });
  if (emphasis === "strong") shapes.push({ rect, ink: "accent", line: 2.2 });
  else if (!isBareLeaf) {
    shapes.push({
      rect,
      ink: node.tone ?? "muted",
      line: 1,
      alpha: alpha * (node.tone === null ? 1 : 0.6),
    });
  }
  const rows = rowsIn(node);
  let start = left + 3;
  for (const [ink, count] of form === "dot" || !rows ? [] : node.mix) {
    const share = ((width - 6) * count) / rows;
    shapes.push({ rect: [start, top + height - 4.5, share, 3, 0], ink, alpha });
    start += share;
  }
  return shapes;
}

/** The answer above a node, its label with any marker, and its detail. */
function words(own: Placed, isFaded: boolean, measure: typeof textWidth): Shape[] {
  const { node, form, x, y, height } = own;
  const [shapes, ink] = [[] as Shape[], isFaded ? "soft" : "ink"] as const;
  if (own.showsAnswer && node.answer) {
    const [width, middle] = [measure(node.answer, 11), y - height / 2 - 7];
    shapes.push({ rect: [x - width / 2 - 1, middle - 5, width + 2, 10.5, 0], ink: "paper" });
    shapes.push({ text: node.answer, x, y: middle, size: 11, weight: 500, ink: "soft" });
  }
  const marker = { ink: node.tone ?? "ink", alpha: isFaded ? 0.5 : 1 };
  if (form === "dot")
    return node.tone === null ? shapes : [...shapes, { marker: [x, y, 3.9], ...marker }];

  const text = form === "tall" ? node.label : form === "flat" ? flatText(node) : briefText(node);
  const [size, middle] = [
    form === "brief" ? 11 : 12,
    y - (form === "tall" && node.detail ? 8 : node.mix.length ? 1 : -0.5),
  ];
  const centre = node.tone === null ? x : x + MARKER / 2;
  shapes.push({
    text,
    x: centre,
    y: middle,
    size,
    weight: 500,
    ink: form === "brief" ? "ink" : ink,
  });
  if (node.tone !== null)
    shapes.push({ marker: [x - measure(text, size) / 2 - 1, middle - 0.5, 3.9], ...marker });
  if (form === "tall") {
    const detail =
      node.tone === null
        ? { size: 12, weight: 600, ink }
        : { size: 11, weight: 500, ink: "soft" as const };
    shapes.push({ text: node.detail, x, y: y + 7, ...detail });
  }
  return shapes;
}
