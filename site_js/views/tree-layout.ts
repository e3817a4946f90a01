/**
 * Where a tree's nodes go, and how much of each fits.
 *
 * The tree is always spread over its panel, and zooming spreads it further; text never shrinks.
 * Every node starts as a dot and is given the fullest form that clears its neighbours, so labels
 * cannot overlap.
 */

import { stratify, tree as tidy } from "d3-hierarchy";
import { textWidth } from "../page/text";
import type { TreeNode } from "../scene";
import { spaceOut } from "./spacing";
import type { Size } from "./view";

export type Form = "tall" | "flat" | "brief" | "dot";
export type Placed = {
  node: TreeNode;
  parent: Placed | null;
  depth: number;
  x: number;
  y: number;
  form: Form;
  width: number;
  height: number;
  showsAnswer: boolean;
  /** Under a node whose branches are not drawn: how many nodes they hold, if there is room. */
  badge: string;
};
type Widths = Map<Placed, number>;
export type Zoom = { k: number; x: number; y: number };

const HEIGHT: Record<Form, number> = { tall: 40, flat: 22, brief: 18, dot: 9 };
export const MARKER = 13;
/** The least width and height of anything that is to be pressed. */
export const TARGET = 24;
const GAP = 4;
const LEVEL = 84;
const ANSWER = 14;
/** How far a badge reaches below its node, and how much wider it is than its text. */
const BADGE = 12;
/** In a tree of more nodes, moving one further than a nudge to make room tangles the branches. */
const [SMALL_TREE, NUDGE] = [31, 20];
const COUNT = new Intl.NumberFormat("en");

export function parentLink(link: string): string {
  return link.slice(0, Math.max(0, link.lastIndexOf("/")));
}

export function layOut(nodes: TreeNode[], size: Size, zoom: Zoom): Placed[] {
  const root = hierarchyOf(nodes);
  const badge = nodes.some((node) => node.hidden) ? BADGE : 0;
  const level = Math.min(LEVEL, (size.height - HEIGHT.tall - 4 - badge) / Math.max(1, root.height));
  const spread = (roomy: boolean) => {
    const widthOf = (node: TreeNode) => footprint(node, formsFor(node, level), roomy);
    const laid = tidy<TreeNode>()
      .nodeSize([1, 1])
      .separation((a, b) => (widthOf(a.data) + widthOf(b.data)) / 2 + (roomy ? 12 : GAP + 1))(root)
      .descendants();
    return {
      laid,
      ...fit(
        laid.map(({ x, data }) => [x, atEdge(widthOf(data)) / 2]),
        size.width,
      ),
    };
  };
  const roomy = spread(true);
  const { laid, scale, shift } = roomy.scale > 0.9 ? roomy : spread(false);

  const byLink = new Map<string, Placed>();
  for (const { data: node, x, depth } of laid) {
    byLink.set(node.link, {
      node,
      parent: byLink.get(parentLink(node.link)) ?? null,
      depth,
      x: (x * scale + shift) * zoom.k + zoom.x,
      y: (HEIGHT.tall / 2 + 2 + depth * level) * zoom.k + zoom.y,
      form: "dot",
      width: HEIGHT.dot,
      height: HEIGHT.dot,
      showsAnswer: false,
      badge: "",
    });
  }
  const placed = [...byLink.values()];
  for (let depth = 0; depth <= root.height; depth++) {
    const row = placed.filter((other) => other.depth === depth);
    if (zoom.k === 1) makeRoom(row, level, size.width, nodes.length <= SMALL_TREE);
    const edge = zoom.k === 1 ? size.width : null;
    chooseForms(row, level * zoom.k, edge);
    addBadges(row, edge);
    addAnswers(row, level * zoom.k, edge);
  }
  return placed;
}

/** All that the smallest label has room for: by default, how many rows a leaf holds. */
export function briefText(node: TreeNode): string {
  return node.brief || COUNT.format(rowsIn(node));
}

export function rowsIn(node: TreeNode): number {
  return node.mix.reduce((sum, [, count]) => sum + count, 0);
}

export function hierarchyOf(nodes: TreeNode[]) {
  return stratify<TreeNode>()
    .id((node) => node.link)
    .parentId((node) => (node === nodes[0] ? null : parentLink(node.link)))(nodes);
}

/** The largest scale, up to a little over natural size, at which every [centre, half] fits. */
function fit(spans: [number, number][], width: number): { scale: number; shift: number } {
  const extent = (scale: number) => [
    Math.min(...spans.map(([x, half]) => x * scale - half)),
    Math.max(...spans.map(([x, half]) => x * scale + half)),
  ];
  let [low, high] = [0, 1.5];
  for (let step = 0; step < 14; step++) {
    const [left = 0, right = 0] = extent((low + high) / 2);
    if (right - left <= width - GAP) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  const [left = 0, right = 0] = extent(low);
  return { scale: low, shift: (width - left - right) / 2 };
}

/** The room that a node takes beside the panel's edge, where its button must fit too. */
function atEdge(width: number): number {
  return Math.max(width, TARGET - GAP);
}

/** The forms that a level of this height has room for, fullest first. */
function formsFor(node: TreeNode, level: number): Form[] {
  const full: Form[] = level >= HEIGHT.tall + ANSWER + 4 ? ["tall"] : ["flat"];
  if (level < HEIGHT.flat + 4) return [];
  return node.tone === null || !(node.mix.length || node.brief) ? full : [...full, "brief"];
}

function footprint(node: TreeNode, forms: Form[], roomy: boolean): number {
  const form = (roomy ? forms[0] : forms.at(-1)) ?? "dot";
  return Math.max(widthIn(node, form), roomy ? textWidth(node.answer, 11) : 0);
}

function widthIn(node: TreeNode, form: Form): number {
  const marker = node.tone === null ? 0 : MARKER;
  if (form === "dot") return HEIGHT.dot;
  if (form === "brief") return textWidth(briefText(node), 11) + marker + 7;
  if (form === "tall") {
    return Math.max(textWidth(node.label) + marker, textWidth(node.detail, 12, 600), 24) + 14;
  }
  return textWidth(flatText(node)) + marker + 10;
}

export function flatText(node: TreeNode): string {
  return node.tone === null ? `${node.label} ${node.detail}`.trim() : node.label;
}

/**
 * Move one level's nodes apart to make room for labels. In a small tree they may go any distance,
 * if that labels them all or the marked ones. Otherwise only nodes near the root get a nudge.
 */
function makeRoom(row: Placed[], level: number, edge: number, isSmall: boolean): void {
  const nodes = row.toSorted((a, b) => a.x - b.x);
  const places = nodes.map(({ x }) => x);
  const labelled = ({ node }: Placed) => footprint(node, formsFor(node, level), false);
  const bare = ({ node, width }: Placed) => (node.hidden ? badgeWidth("+") : width);
  const spaced = (widths: number[]) => {
    const padded = widths.map((own, i) => (i === 0 || i === nodes.length - 1 ? atEdge(own) : own));
    return spaceOut(places, padded, edge, GAP);
  };
  let best = isSmall ? spaced(nodes.map(labelled)) : null;
  if (!best) {
    const widths = nodes.map(bare);
    for (const placed of byImportance(row)) {
      const [i, isMarked] = [nodes.indexOf(placed), placed.node.look === "marked"];
      if (!isMarked && (placed.depth > 2 || isFan(row))) break;
      const furthest = isMarked && isSmall ? edge : NUDGE;
      const moved = spaced(widths.with(i, labelled(placed)));
      const before: number[] = best ?? places;
      if (!moved?.every((x, j) => Math.abs(x - (before[j] ?? x)) <= furthest)) continue;
      [best, widths[i]] = [moved, labelled(placed)];
    }
  }
  nodes.forEach((placed, i) => {
    placed.x = best?.[i] ?? placed.x;
  });
}

/** Whether something this wide, centred on a node, clears the panel's edges and the others. */
function clears(placed: Placed, width: number, widths: Widths, edge: number | null): boolean {
  if (edge !== null && (placed.x < width / 2 || placed.x + width / 2 > edge)) return false;
  for (const [other, own] of widths) {
    if (other !== placed && Math.abs(other.x - placed.x) < (own + width + GAP) / 2) return false;
  }
  return true;
}

/** Who gets room first: marked nodes, then questions, then the largest. */
function byImportance(row: Placed[]): Placed[] {
  const rank = ({ node }: Placed) =>
    (node.look === "marked" ? 2e9 : node.tone === null ? 1e9 : 0) + rowsIn(node);
  return row.toSorted((a, b) => rank(b) - rank(a));
}

/** Among many branches of one question, labels on just some would suggest that those differ. */
function isFan(row: Placed[]): boolean {
  return row.length > 2 && row.every(({ parent }) => parent === row[0]?.parent);
}

/** Give one level's nodes their forms. */
function chooseForms(row: Placed[], level: number, edge: number | null): void {
  const taken: Widths = new Map(row.map((placed) => [placed, placed.width]));
  const give = (placed: Placed, form: Form) => {
    Object.assign(placed, { form, width: widthIn(placed.node, form), height: HEIGHT[form] });
    taken.set(placed, placed.width);
  };
  for (const placed of byImportance(row)) {
    const modest = formsFor(placed.node, level).at(-1);
    if (modest && clears(placed, widthIn(placed.node, modest), taken, edge)) give(placed, modest);
  }
  if (isFan(row) && row.some(({ form }) => form === "dot")) {
    for (const placed of row) if (placed.node.look !== "marked") give(placed, "dot");
  }
  // Brief leaves are written out together or not at all: a mix would suggest that they differ.
  const brief = row.filter(({ form }) => form === "brief");
  const fullForm = ({ node }: Placed) => formsFor(node, level)[0] ?? "brief";
  const full = new Map(taken);
  for (const placed of brief) full.set(placed, widthIn(placed.node, fullForm(placed)));
  if (brief.every((placed) => clears(placed, full.get(placed) ?? 0, full, edge))) {
    for (const placed of brief) give(placed, fullForm(placed));
  }
}

/** Nodes with a badge stand on the level's floor, so that badges can only run into each other. */
function addBadges(row: Placed[], edge: number | null): void {
  const folded = byImportance(row.filter(({ node }) => node.hidden));
  const tallest = Math.max(...row.map(({ height }) => height));
  const taken: Widths = new Map(folded.map((placed) => [placed, badgeWidth("+")]));
  for (const placed of folded) {
    const count = `+${placed.node.hidden}`;
    placed.badge = clears(placed, badgeWidth(count), taken, edge) ? count : "+";
    placed.y += (tallest - placed.height) / 2;
    taken.set(placed, badgeWidth(placed.badge));
  }
}

function badgeWidth(badge: string): number {
  return textWidth(badge, 11) + BADGE - GAP;
}

/** An answer is written where it clears its neighbours, and only if its question can be read. */
function addAnswers(row: Placed[], level: number, edge: number | null): void {
  const answers: Widths = new Map();
  for (const placed of byImportance(row)) {
    const { parent, height, node } = placed;
    if (!parent || parent.form === "dot" || level - (height + parent.height) / 2 < ANSWER) continue;
    const width = textWidth(node.answer, 11) + GAP / 2;
    const taller = row.filter((other) => other.height > height + GAP);
    const boxes: Widths = new Map(taller.map((other) => [other, other.width - 1.5 * GAP]));
    placed.showsAnswer = clears(placed, width, answers, edge) && clears(placed, width, boxes, edge);
    if (placed.showsAnswer) answers.set(placed, width);
  }
}
