/** Bags of dots, filled from the bottom. They stack where the panel is tall and narrow. */

import type { Dots, Patch, Scene } from "../scene";
import { moveTo } from "./chart-parts";
import { Marker } from "./markers";
import { type ViewProps, viewsIn } from "./view";
import { Worked } from "./worked";

const GAP = 10;
const PAD = 8;
const TEXT = 24;

export function DotsView({ view, size, input }: ViewProps<Dots>) {
  const count = view.bags.length;
  const stacked = size.width / count < 190 && size.height / count >= 120;
  const share = (length: number) => (length - GAP * (count - 1)) / count;
  const [width, height] = stacked
    ? [size.width, share(size.height)]
    : [share(size.width), size.height];
  const corner = (bag: number) => (stacked ? [0, bag * (height + GAP)] : [bag * (width + GAP), 0]);
  const { columns, pitch } = grid(view.capacity, width - 2 * PAD, height - 2 * TEXT - PAD);

  const dots = view.bags.flatMap((bag, which) => {
    const [left = 0, top = 0] = corner(which);
    return bag.dots
      .toSorted((a, b) => a.tone - b.tone || a.id - b.id)
      .map((dot, place) => ({
        ...dot,
        x: left + (width - columns * pitch) / 2 + (place % columns) * pitch,
        y: top + height - TEXT - PAD / 2 - (Math.floor(place / columns) + 1) * pitch,
      }));
  });
  return (
    <div class="cart-dots">
      {view.bags.map(({ label, value, value_label }, which) => {
        const [x = 0, y = 0] = corner(which);
        return (
          <div
            key={which}
            class="cart-bag"
            style={{ ...moveTo(x, y), width: `${width}px`, height: `${height}px` }}
          >
            <span>{label}</span>
            <span>
              {value_label} <Worked value={value} title={`${value_label} · ${label}`} />
            </span>
          </div>
        );
      })}
      <svg aria-hidden="true">
        {dots
          .toSorted((a, b) => a.id - b.id)
          .map(({ id, tone, look, set, x, y }) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for what the controls do
            <g
              key={id}
              class={`cart-dot is-${look || "plain"} ${set ? "is-clickable" : ""}`}
              style={moveTo(x + pitch / 2, y + pitch / 2)}
              onClick={() => set && input.press((scene) => moveOf(id, scene))}
            >
              {(set || look === "marked") && <circle r={pitch / 2 - 0.75} />}
              <Marker tone={tone} radius={pitch * (look === "marked" ? 0.27 : 0.34)} />
            </g>
          ))}
      </svg>
    </div>
  );
}

function moveOf(id: number, scene: Scene): Patch {
  const dots = viewsIn(scene, "dots").flatMap(({ bags }) => bags.flatMap((bag) => bag.dots));
  return dots.find((dot) => dot.id === id)?.set ?? null;
}

/** The number of columns that lets the dots be largest, leaning to fives, which count easily. */
function grid(capacity: number, width: number, height: number): { columns: number; pitch: number } {
  let best = { columns: 1, pitch: 0, merit: 0 };
  for (let columns = 1; columns <= capacity; columns++) {
    const pitch = Math.min(40, width / columns, height / Math.ceil(capacity / columns));
    const merit = pitch * (columns % 5 ? 1 : 1.1);
    if (merit >= best.merit) best = { columns, pitch, merit };
  }
  return best;
}
