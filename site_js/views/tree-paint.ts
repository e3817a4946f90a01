/** Paint a laid-out tree. A canvas redraws a hundred nodes several times faster than elements do. */

import type { Look } from "../scene";
import { type Palette, type Pen, stamp } from "./canvas";
import { briefText, flatText, MARKER, type Placed, rowsIn } from "./tree-layout";
import { fontOf, isLit, textWidth } from "./view";

type Emphasis = "strong" | "plain" | "faded";

/** `reached` is how deep a traced path has lit up so far. */
export function paintTree(
  pen: Pen,
  palette: Palette,
  placed: Placed[],
  pointed: string,
  reached: number,
): void {
  const emphasis = ({ node, depth }: Placed, look: Look): Emphasis => {
    const lit = isLit(node.link, pointed);
    if (lit !== null) return lit ? "strong" : "faded";
    if (look === "marked") return depth <= reached ? "strong" : "faded";
    return look === "muted" ? "faded" : "plain";
  };
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const own of placed) {
    paintBranch(pen, palette, own, emphasis(own, own.node.branch_look ?? own.node.look));
  }
  for (const own of placed) paintBox(pen, palette, own, emphasis(own, own.node.look));

  // Text goes on in one pass per font, since changing font is slow.
  pen.font = fontOf(11, 500);
  for (const own of placed) paintSmallText(pen, palette, own);
  pen.font = fontOf(12, 500);
  for (const own of placed) {
    if (own.form === "dot") continue;
    const faded = emphasis(own, own.node.look) === "faded";
    if (own.form !== "brief") paintLabel(pen, palette, own, faded);
  }
  pen.font = fontOf(12, 600);
  for (const own of placed.filter(({ form, node }) => form === "tall" && node.tone === null)) {
    pen.fillStyle = palette(emphasis(own, own.node.look) === "faded" ? "soft" : "ink");
    pen.fillText(own.node.detail, own.x - textWidth(own.node.detail, 12, 600) / 2, own.y + 7);
  }
}

function paintBranch(pen: Pen, palette: Palette, child: Placed, emphasis: Emphasis): void {
  const { parent } = child;
  if (!parent) return;
  const [from, to] = [parent.y + parent.height / 2, child.y - child.height / 2];
  pen.beginPath();
  pen.moveTo(parent.x, from);
  pen.bezierCurveTo(parent.x, from + (to - from) * 0.45, child.x, from, child.x, to);
  pen.globalAlpha = emphasis === "faded" ? 0.4 : 1;
  pen.strokeStyle = palette(emphasis === "strong" ? "accent" : "muted");
  pen.lineWidth = emphasis === "strong" ? 2.2 : 1.2;
  pen.stroke();
  pen.globalAlpha = 1;
}

function paintBox(pen: Pen, palette: Palette, own: Placed, emphasis: Emphasis): void {
  const { node, form, x, y, width, height } = own;
  const [left, top] = [x - width / 2, y - height / 2];
  const strength = emphasis === "faded" ? 0.5 : 1;
  const fill = (colour: string, alpha: number) => {
    [pen.fillStyle, pen.globalAlpha] = [colour, alpha];
    pen.fill();
  };
  pen.beginPath();
  pen.roundRect(left, top, width, height, 5);
  fill(palette("paper"), 1);
  const isBareLeaf = node.tone !== null && form === "dot";
  if (node.tone !== null && !isBareLeaf) fill(palette(node.tone), 0.14);
  if (emphasis === "strong" || !isBareLeaf) {
    pen.globalAlpha = emphasis === "strong" ? 1 : strength * (node.tone === null ? 1 : 0.6);
    pen.strokeStyle = palette(emphasis === "strong" ? "accent" : (node.tone ?? "muted"));
    pen.lineWidth = emphasis === "strong" ? 2.2 : 1;
    pen.stroke();
  }

  pen.globalAlpha = strength;
  const rows = rowsIn(node);
  let start = left + 3;
  for (const [tone, count] of form === "dot" || !rows ? [] : node.mix) {
    pen.fillStyle = palette(tone);
    pen.fillRect(start, top + height - 4.5, ((width - 6) * count) / rows, 3);
    start += ((width - 6) * count) / rows;
  }
  if (node.tone !== null) {
    const [labelLeft, labelMiddle] = labelPlace(own);
    pen.fillStyle = palette(node.tone);
    const place = form === "dot" ? [x, y] : [labelLeft - MARKER / 2 - 1, labelMiddle - 0.5];
    stamp(pen, node.tone, [place[0] ?? x, place[1] ?? y, 3.9], (shape) => pen.fill(shape));
  }
  pen.globalAlpha = 1;
}

function paintLabel(pen: Pen, palette: Palette, own: Placed, faded: boolean): void {
  pen.fillStyle = palette(faded ? "soft" : "ink");
  pen.fillText(labelOf(own), ...labelPlace(own));
}

function paintSmallText(pen: Pen, palette: Palette, own: Placed): void {
  const { node, form, x, y, height } = own;
  if (own.showsAnswer && node.answer) {
    const [width, middle] = [textWidth(node.answer, 11), y - height / 2 - 7];
    pen.fillStyle = palette("paper");
    pen.fillRect(x - width / 2 - 1, middle - 5, width + 2, 10.5);
    pen.fillStyle = palette("soft");
    pen.fillText(node.answer, x - width / 2, middle);
  }
  if (form === "brief") paintLabel(pen, palette, own, false);
  if (form === "tall" && node.tone !== null) {
    pen.fillStyle = palette("soft");
    pen.fillText(node.detail, x - textWidth(node.detail, 11) / 2, y + 7);
  }
}

function labelOf({ node, form }: Placed): string {
  return form === "tall" ? node.label : form === "flat" ? flatText(node) : briefText(node);
}

/** Where the first line's text starts, after any marker. */
function labelPlace(own: Placed): [number, number] {
  const { node, form, x, y } = own;
  const width = textWidth(labelOf(own), form === "brief" ? 11 : 12);
  const rise = form === "tall" && node.detail ? 8 : node.mix.length ? 1 : -0.5;
  return [x - (width - (node.tone === null ? 0 : MARKER)) / 2, y - rise];
}
