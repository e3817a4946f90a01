import { useLayoutEffect, useRef } from "preact/hooks";
import type { Table } from "../scene";
import { Swatch } from "./markers";
import { classesFor, type ViewProps } from "./view";
import { Worked } from "./worked";

export function TableView({ view, input, pointed, point }: ViewProps<Table>) {
  const box = useRef<HTMLElement>(null);
  const marked = view.rows.findIndex((row) => row.look === "marked");
  useLayoutEffect(() => {
    const frame = box.current as HTMLElement;
    const row = frame.querySelector<HTMLElement>("tr.is-marked");
    if (!row) return;
    const top = row.offsetTop - frame.scrollTop;
    if (top < row.offsetHeight || top + row.offsetHeight > frame.clientHeight) {
      frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
    }
  }, [marked, view.rows.length]);

  const align = (column: number) => (view.align[column] === "r" ? "is-right" : "");
  const name = Math.max(0, view.align.indexOf("l"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: keyboards must be able to scroll it
    <section class="cart-table" ref={box} tabIndex={0} aria-label={view.columns.join(", ")}>
      <table class="cart-plain">
        <thead>
          <tr>
            {view.columns.map((heading, column) => (
              <th key={column} scope="col" class={align(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.rows.map(({ cells, tone, link, look, set }, place) => (
            <tr
              key={place}
              class={classesFor(link, look, pointed)}
              onPointerEnter={() => point(link)}
            >
              {cells.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {tone !== null && column === cells.length - 1 && <Swatch tone={tone} />}
                  {set && column === name ? (
                    <button
                      type="button"
                      class="cart-pick"
                      aria-pressed={look === "marked"}
                      onClick={() => input.set(set)}
                    >
                      {cell.text}
                    </button>
                  ) : (
                    <Worked value={cell} title={`${view.columns[column]} · ${cells[name]?.text}`} />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
