import { textWidth } from "../page/text";
import type { Bars } from "../scene";
import { moveTo } from "./chart-parts";
import { classesFor, colour, type ViewProps } from "./view";
import { Worked } from "./worked";

export function BarsView({ view, size, input, pointed, point }: ViewProps<Bars>) {
  const pitch = Math.max(24, Math.min(48, size.height / view.bars.length));
  // The page sets every digit as wide as a zero, which a canvas does not.
  const widest = (texts: string[]) =>
    Math.ceil(Math.max(...texts.map((t) => textWidth(t.replace(/\d/g, "0"), 13, 600))));
  const labels = widest(view.bars.map((bar) => bar.label));
  const values = widest(view.bars.map((bar) => bar.value.text)) + 4;
  const stacked = labels > size.width * 0.45 && pitch >= 34;
  const columns = `${stacked ? "" : `${Math.min(labels + 2, size.width * 0.6)}px`} 1fr ${values}px`;
  // The page keeps them in order of name, so that a change of rank is a glide.
  // `reading-order` gives the keyboard and screen readers the order that is on show.
  const bars = view.bars.map((bar, place) => {
    const namesakes = view.bars.slice(0, place).filter(({ label }) => label === bar.label);
    return { ...bar, place, id: `${bar.label} ${namesakes.length}` };
  });
  return (
    <div class={`cart-bars ${stacked ? "is-stacked" : ""}`} style={{ readingFlow: "source-order" }}>
      {bars
        .toSorted((a, b) => a.label.localeCompare(b.label))
        .map(({ id, label, parts, value, link, look, set, place }) => (
          <div
            key={id}
            class={`cart-bar cart-glide ${classesFor(link, look, pointed)}`}
            style={{
              ...moveTo(0, place * pitch),
              height: `${pitch}px`,
              gridTemplateColumns: columns,
              readingOrder: `${place}`,
            }}
            onPointerEnter={() => point(link)}
          >
            {set ? (
              <button
                type="button"
                class="cart-pick"
                aria-pressed={look === "marked"}
                onClick={() => input.set(set)}
              >
                {label}
              </button>
            ) : (
              <span>{label}</span>
            )}
            <span class="cart-track">
              {parts.map(([tone, length], part) => (
                <i
                  key={part}
                  style={{
                    width: `${(100 * length) / (view.max || 1)}%`,
                    background: colour(tone),
                  }}
                />
              ))}
            </span>
            <span class="cart-bar-value">
              <Worked value={value} title={label} />
            </span>
          </div>
        ))}
    </div>
  );
}
