/** A tree diagram that folds, pans and zooms: a canvas, under a clear button for each node. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Patch, Scene, Tree, TreeNode } from "../scene";
import { pixelsOf } from "./canvas";
import { moveTo } from "./chart-parts";
import { placeOf } from "./dragging";
import { layOut, type Placed, parentLink } from "./tree-layout";
import { usePainting, useZoom } from "./tree-motion";
import { nodeAfter, nodeAt, pressable, targetOf } from "./tree-targets";
import { classesFor, contains, sliding, type ViewProps, viewsIn } from "./view";

const PAUSE_MS = 80;
/** In a larger tree, Tab stops at just one node. */
const MOST_TAB_STOPS = 31;

export function TreeView({ view, size, input, pointed, point }: ViewProps<Tree>) {
  const [folded, setFolded] = useState<string[]>([]);
  const [visited, setVisited] = useState("");
  const { frame, zoom, zoomBy, bringIntoView } = useZoom(size);
  const placed = useMemo(
    () => layOut(fold(view.nodes, folded), size, zoom),
    [view, size, zoom, folded],
  );
  const canvas = usePainting(placed, pointed, view.trace, zoom.k === 1);
  const crowded = zoom.k > 1 || placed.some(({ form }) => form === "dot" || form === "brief");
  const hint = placed.find(({ node, form }) => node.link === pointed && form !== "tall")?.node;
  const settled = useSettled(placed);
  const targets = useMemo(() => pressable(settled, visited), [settled, visited]);

  const visit = (link: string) => {
    point(link);
    setVisited(link);
  };
  const toFocus = useRef("");
  useLayoutEffect(() => {
    if (toFocus.current)
      frame.current?.querySelector<HTMLElement>(`[data-link="${toFocus.current}"]`)?.focus();
    toFocus.current = "";
  }, [visited]);

  const nodeButton = (own: Placed) => {
    const { node, form } = own;
    const { left, top, width, height } = targetOf(own);
    const isStop = settled.length <= MOST_TAB_STOPS || !own.parent || node.link === visited;
    return (
      <button
        key={node.link}
        type="button"
        tabIndex={isStop ? 0 : -1}
        class={`cart-node is-${form} ${node.tone === null ? "" : "is-leaf"} ${classesFor(node.link, node.look, pointed)}`}
        style={`translate: ${left}px ${top}px; width: ${width}px; height: ${height}px`}
        aria-label={`${node.answer} ${node.label} ${node.detail}`.trim()}
        data-link={node.link}
        data-note={(!node.set && node.working) || undefined}
        data-note-title={`${node.label} ${node.tone === null ? node.detail : ""}`}
        onClick={() => node.set && input.press((scene) => moveOf(node.link, scene))}
        onFocus={() => {
          visit(node.link);
          bringIntoView(own);
        }}
        onBlur={() => point("")}
        onKeyDown={(event) => {
          const next = event.altKey ? null : nodeAfter(settled, node.link, event.key);
          if (!next) return;
          event.preventDefault();
          toFocus.current = next.node.link;
          visit(next.node.link);
        }}
      />
    );
  };
  const foldButton = ({ node, depth, x, y, height, badge }: Placed) => {
    const mayFold = (crowded || folded.length > 0) && node.tone === null && depth > 0;
    if (!node.hidden && !(mayFold && node.link === visited)) return [];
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
        <span>{badge || "−"}</span>
      </button>
    );
  };
  const buttons = useMemo(() => {
    const badges = settled.filter((own) => own.node.hidden && !targets.includes(own));
    return [
      ...targets.flatMap((own) => [nodeButton(own), foldButton(own)].flat()),
      ...badges.flatMap(foldButton),
    ];
  }, [targets, pointed]);

  // A mouse gives a button to whichever node it is over. A finger is too blunt for that, so a tap
  // among nodes that are too close to tell apart zooms in.
  const hasZoomed = useRef(false);
  const onPointerMove = (event: PointerEvent) => {
    if (event.pointerType === "touch" || (event.target as Element).closest(".cart-fold")) return;
    const link = nodeAt(settled, placeOf(event))?.node.link;
    if (link) visit(link);
    else point("");
  };
  const onPointerUp = (event: PointerEvent) => {
    const place = placeOf(event);
    const isTap = Math.hypot(place.x - (place.from?.x ?? 0), place.y - (place.from?.y ?? 0)) < 6;
    const unpressable = settled.filter((own) => !targets.includes(own));
    const isOnTree = !(event.target as Element).closest(".cart-zoom, .cart-fold");
    hasZoomed.current =
      event.pointerType === "touch" && isTap && isOnTree && !!nodeAt(unpressable, place);
    if (hasZoomed.current) zoomBy(2, place);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset would be announced as part of a form
    <div
      class={`cart-tree ${zoom.k > 1 ? "is-zoomed" : ""}`}
      ref={frame}
      role="group"
      aria-label="Tree. The arrow keys move between its nodes."
      onPointerDown={placeOf}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onTouchEndCapture={(event) => hasZoomed.current && event.preventDefault()} // so no click follows
      onPointerLeave={(event) => {
        const hasFocus = frame.current?.contains(document.activeElement);
        if (event.pointerType === "mouse" && !hasFocus) setVisited("");
      }}
    >
      <canvas ref={canvas} {...pixelsOf(size)} />
      {buttons}
      {hint && <div class="cart-tree-hint">{`${hint.label} ${hint.detail}`}</div>}
      {(crowded || targets.length < settled.length) && (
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

function moveOf(link: string, scene: Scene): Patch {
  const nodes = viewsIn(scene, "tree").flatMap((tree) => tree.nodes);
  return nodes.find((node) => node.link === link)?.set ?? null;
}

/** Nobody can press a node in the middle of a drag, so the clear buttons wait for a pause in it. */
function useSettled(placed: Placed[]): Placed[] {
  const settled = useRef(placed);
  const [, redraw] = useState(placed);
  const hasBadges = [...placed, ...settled.current].some(({ node }) => node.hidden);
  if (hasBadges || !sliding.isOn) settled.current = placed;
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
