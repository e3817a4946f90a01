import { textWidth } from "../page/text";
import type { Matrix } from "../scene";
import { classesFor, colour, type ViewProps } from "./view";
import { Worked } from "./worked";

export function MatrixView({ view, pointed, point }: ViewProps<Matrix>) {
  const headings = Math.ceil(Math.max(...view.rows.map((row) => textWidth(row, 12, 600)))) + 6;
  return (
    <table class="cart-plain cart-matrix">
      <thead>
        <tr>
          <td style={{ width: `${headings}px` }} />
          {view.columns.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {view.cells.map((cells, row) => (
          <tr key={row}>
            <th scope="row">{view.rows[row]}</th>
            {cells.map(({ value, note, tone, strength, link }, column) => (
              <td
                key={column}
                class={classesFor(link, "", pointed)}
                style={{
                  background: `color-mix(in srgb, ${colour(tone)} ${6 + 34 * strength}%, transparent)`,
                }}
                onPointerEnter={() => point(link)}
              >
                <strong>
                  <Worked value={value} title={`${view.rows[row]} · ${view.columns[column]}`} />
                </strong>
                {note}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
