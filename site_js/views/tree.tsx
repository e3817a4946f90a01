/** A tree diagram that folds, pans and zooms: a canvas, under a clear button for each node. */

import { select } from "d3-selection";
import { type D3ZoomEvent, zoom as zoomBehaviour, zoomIdentity } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Tree, TreeNode } from "../scene";
import { EASE_MS, freshPen, mayEase, pagePalette, pixelsOf } from "./canvas";
import { moveTo } from "./chart-parts";
import { layOut, type Placed, parentLink, type Zoom } from "./tree-layout";
import { paintTree } from "./tree-paint";
import { classesFor, contains, type Size, type ViewProps } from "./view";

const TRACE_MS = 280;
const PAUSE_MS = 80;

export function TreeView({ view, size, hands, pointed, point }: ViewProps<Tree>) {
  const [folded, setFolded] = useState<string[]>([]);
  const [visited, setVisited] = useState("");
  const { frame, zoom, zoomBy } = useZoom(size);
  const placed = useMemo(
    () => layOut(fold(view.nodes, folded), size, zoom),
    [view, size, zoom, folded],
  );
  const canvas = usePainting(placed, pointed, view.trace, zoom.k === 1);
  const crowded = zoom.k > 1 || placed.some(({ form }) => form === "dot" || form === "brief");
  const hint = placed.find(({ node, form }) => node.link === pointed && form !== "tall")?.node;

  const visit = (link: string) => {
    point(link);
    setVisited(link);
  };
  const nodeButton = ({ node, form, x, y, width, height }: Placed) => (
    <button
      key={node.link}
      type="button"
      class={`cart-node is-${form} ${node.tone === null ? "" : "is-leaf"} ${classesFor(node.link, node.look, pointed)}`}
      style={`translate: ${x - width / 2}px ${y - height / 2}px; width: ${width}px; height: ${height}px`}
      aria-label={`${node.answer} ${node.label} ${node.detail}`.trim()}
      data-link={node.link}
      data-note={(!node.set && node.working) || undefined}
      data-note-title={`${node.label} ${node.tone === null ? node.detail : ""}`}
      onClick={() => node.set && hands.set(node.set)}
      onPointerEnter={() => visit(node.link)}
      onPointerLeave={() => point("")}
      onFocus={() => visit(node.link)}
      onBlur={() => point("")}
    />
  );
  const foldButton = ({ node, depth, x, y, height }: Placed) => {
    const mayFold = (crowded || folded.length > 0) && node.tone === null && depth > 0;
    if (!node.hidden && !(mayFold && node.link === visited)) return null;
    const others = folded.filter((link) => link !== node.link);
    return (
      <button
        key={`fold ${node.link}`}
        type="button"
        class="cart-fold"
        style={moveTo(x, y + height / 2 - 2)}
        disabled={node.hidden > 0 && !folded.includes(node.link)}
        aria-label={node.hidden ? `+${node.hidden} more nodes` : "Fold this branch"}
        onClick={() => setFolded(node.hidden ? others : [...others, node.link])}
      >
        {node.hidden ? `+${node.hidden}` : "−"}
      </button>
    );
  };

  const settled = useSettled(placed, frame.current);
  const buttons = useMemo(
    () =>
      settled
        .toSorted(inReadingOrder)
        .flatMap((own) => [nodeButton(own), foldButton(own) ?? []].flat()),
    [settled, pointed, visited],
  );

  return (
    <div
      class={`cart-tree ${zoom.k > 1 ? "is-zoomed" : ""}`}
      ref={frame}
      onPointerLeave={(event) => event.pointerType === "mouse" && setVisited("")}
    >
      <canvas ref={canvas} {...pixelsOf(size)} />
      {buttons}
      {hint && <div class="cart-tree-hint">{`${hint.label} ${hint.detail}`}</div>}
      {crowded && (
        <div class="cart-zoom">
          <button
            type="button"
            class="cart-button"
            aria-label="Zoom in"
            onClick={() => zoomBy(1.6)}
          >
            +
          </button>
          <button
            type="button"
            class="cart-button"
            aria-label="Zoom out"
            aria-disabled={zoom.k === 1}
            onClick={() => zoomBy(1 / 1.6)}
          >
            −
          </button>
        </div>
      )}
    </div>
  );
}

/** Nobody can press a node in the middle of a drag, so the clear buttons wait for a pause in it. */
function useSettled(placed: Placed[], frame: Element | null): Placed[] {
  const settled = useRef(placed);
  const [, redraw] = useState(placed);
  const hasBadges = [...placed, ...settled.current].some(({ node }) => node.hidden);
  if (hasBadges || !frame?.closest(".is-sliding")) settled.current = placed;
  useLayoutEffect(() => {
    if (settled.current === placed) return;
    const timer = setTimeout(() => {
      settled.current = placed;
      redraw(placed);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [placed]);
  return settled.current;
}

/** Paints now, and on later frames while nodes glide to new places or a new path lights up. */
function usePainting(placed: Placed[], pointed: string, trace: boolean, glides: boolean) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const motion = useRef({ from: placed, to: placed, movedAt: -Infinity, tracedAt: -Infinity });

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const colours = pagePalette();
    const { to: before } = motion.current;
    if (before !== placed) {
      const now = glides && mayEase(element) ? performance.now() : -Infinity;
      const isNewPath = trace && markedIn(before) !== markedIn(placed);
      motion.current = {
        from: before,
        to: placed,
        movedAt: now,
        tracedAt: isNewPath ? now : -Infinity,
      };
    }
    const { from, movedAt, tracedAt } = motion.current;
    let request = 0;
    const paint = () => {
      const moved = Math.min(1, (performance.now() - movedAt) / EASE_MS);
      const reached = (performance.now() - tracedAt) / TRACE_MS;
      const shown = moved < 1 ? between(from, placed, moved * (2 - moved)) : placed;
      paintTree(freshPen(element, colours), colours, shown, pointed, reached);
      const tracing = placed.some(({ node, depth }) => node.look === "marked" && depth > reached);
      if (moved < 1 || tracing) request = requestAnimationFrame(paint);
    };
    paint();
    return () => cancelAnimationFrame(request);
  }, [placed, pointed]);
  return canvas;
}

function markedIn(placed: Placed[]): string {
  return placed.flatMap(({ node }) => (node.look === "marked" ? node.link : [])).join();
}

/** The new nodes, part of the way from where they were. One that is new grows out of its parent. */
function between(before: Placed[], after: Placed[], share: number): Placed[] {
  const starts = new Map(before.map((own) => [own.node.link, own]));
  const moving = new Map<Placed | null, Placed>();
  for (const own of after) {
    const start = starts.get(own.node.link) ?? starts.get(parentLink(own.node.link)) ?? own;
    starts.set(own.node.link, start);
    const [x, y] = [start.x + (own.x - start.x) * share, start.y + (own.y - start.y) * share];
    moving.set(own, { ...own, x, y, parent: moving.get(own.parent) ?? null });
  }
  return [...moving.values()];
}

function inReadingOrder(a: Placed, b: Placed): number {
  return a.node.link < b.node.link ? -1 : 1;
}

function fold(nodes: TreeNode[], folded: string[]): TreeNode[] {
  if (!folded.length) return nodes;
  const under = (link: string) => nodes.filter((node) => contains(link, parentLink(node.link)));
  const gone = new Set(folded.flatMap(under));
  return nodes
    .filter((node) => !gone.has(node))
    .map((node) =>
      folded.includes(node.link) ? { ...node, hidden: under(node.link).length } : node,
    );
}

/** Drag to pan once zoomed; pinch or Ctrl-wheel to zoom. A plain wheel scrolls the page. */
function useZoom({ width, height }: Size) {
  const frame = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState<Zoom>(zoomIdentity);
  const behaviour = useMemo(() => zoomBehaviour<HTMLDivElement, unknown>(), []);
  const selection = () => select(frame.current as HTMLDivElement);
  useLayoutEffect(() => {
    const bounds: [[number, number], [number, number]] = [
      [0, 0],
      [width, height],
    ];
    behaviour
      .scaleExtent([1, 16])
      .extent(bounds)
      .translateExtent(bounds)
      .clickDistance(4)
      .filter((event: MouseEvent & Partial<TouchEvent>) => {
        if (event.type === "wheel") return event.ctrlKey;
        return frame.current?.classList.contains("is-zoomed") || event.touches?.length === 2;
      })
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) =>
        setZoom(transform.k < 1.01 ? zoomIdentity : transform),
      );
    selection().call(behaviour).on("dblclick.zoom", null);
  }, [width, height]);
  const zoomBy = (factor: number) =>
    behaviour.scaleBy(selection(), factor, [width / 2, height / 3]);
  return { frame, zoom, zoomBy };
}
