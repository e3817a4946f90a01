/** Which nodes of a tree can be pressed, and how a pointer or the arrow keys get to the rest. */

import type { Place } from "./dragging";
import { type Placed, TARGET } from "./tree-layout";

export function targetOf({ x, y, width, height }: Placed) {
  const [across, down] = [Math.max(TARGET, width), Math.max(TARGET, height)];
  return { left: x - across / 2, top: y - down / 2, width: across, height: down };
}

/** As many as have room for a button of their own: the visited one, then from the root down. */
export function pressable(placed: Placed[], visited: string): Placed[] {
  const kept: Placed[] = [];
  const first = placed.filter(({ node }) => node.link === visited);
  for (const own of [...first, ...placed]) {
    if (!kept.some((other) => overlap(own, other))) kept.push(own);
  }
  return kept.sort(inReadingOrder);
}

export function nodeAt(placed: Placed[], { x, y }: Place): Placed | undefined {
  const gap = (own: Placed) =>
    Math.max(Math.abs(x - own.x) - own.width / 2, Math.abs(y - own.y) - own.height / 2);
  return placed.filter((own) => gap(own) < TARGET / 3).sort((a, b) => gap(a) - gap(b))[0];
}

/** Up is the parent and down the first child. Left and right go through every node in turn. */
export function nodeAfter(placed: Placed[], link: string, key: string): Placed | null | undefined {
  const inOrder = placed.toSorted(inReadingOrder);
  const place = inOrder.findIndex(({ node }) => node.link === link);
  const [own, next] = [inOrder[place], inOrder[place + 1]];
  if (key === "ArrowUp") return own?.parent ?? own;
  if (key === "ArrowDown") return next?.parent === own ? next : own;
  if (key === "ArrowLeft") return inOrder[place - 1] ?? own;
  return key === "ArrowRight" ? (next ?? own) : null;
}

function overlap(one: Placed, other: Placed): boolean {
  const [a, b] = [targetOf(one), targetOf(other)];
  const isClose = (from: number, length: number, otherFrom: number, otherLength: number) =>
    from < otherFrom + otherLength && otherFrom < from + length;
  return isClose(a.left, a.width, b.left, b.width) && isClose(a.top, a.height, b.top, b.height);
}

function inReadingOrder(a: Placed, b: Placed): number {
  return a.node.link < b.node.link ? -1 : 1;
}
