/** What was read, and the reader's say over it. */

import { Picture } from "../figure/scene-view";
import { Headings } from "../views/headings";
import { Select } from "./select";
import type { Column, Fitted, Kind } from "./types";
import { withChoice, workspace } from "./workspace";

const COUNT = new Intl.NumberFormat("en");
const FIRST_ROW = ["names the columns", "is data"];

export function Target({ table }: { table: Fitted }) {
  const wanted = workspace.pending?.fitting;
  return (
    <div class="cart-controls">
      <Select
        label="Target"
        value={wanted?.target ?? table.target}
        options={table.columns.map(({ name }) => name)}
        onPick={(target) =>
          workspace.change(({ fitting }) => Object.assign(fitting, { target, task: undefined }))
        }
      />
      <Select
        label="Task"
        value={wanted?.task ?? table.task}
        options={["classification", "regression"]}
        onPick={(task) => workspace.change(({ fitting }) => Object.assign(fitting, { task }))}
      />
      {table.sheets.length > 1 && (
        <Select
          label="Sheet"
          value={table.sheet}
          options={table.sheets}
          onPick={(sheet) =>
            workspace.change((all) => Object.assign(all, { reading: { sheet }, fitting: {} }))
          }
        />
      )}
      <Select
        label="The first row"
        value={FIRST_ROW[Number(!table.header)] ?? ""}
        options={FIRST_ROW}
        onPick={(words) =>
          workspace.change((all) => {
            all.reading = { ...all.reading, kinds: {}, header: words === FIRST_ROW[0] };
            all.fitting = {};
          })
        }
      />
    </div>
  );
}

export function Columns({ table }: { table: Fitted }) {
  return (
    <>
      <Picture scene={table.preview} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keyboards must be able to scroll it */}
      <section class="cart-columns" tabIndex={0} aria-label="Columns">
        <table class="cart-plain">
          <Headings names={["Use", "Kind", "Missing", "Values"]} />
          <tbody>
            {table.columns.map((column) => (
              <Line key={column.name} column={column} isTarget={column.name === table.target} />
            ))}
          </tbody>
        </table>
      </section>
      {table.notes.length > 0 && (
        <ul class="cart-notes" aria-label="Left out or assumed">
          {table.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </>
  );
}

function Line({ column, isTarget }: { column: Column; isTarget: boolean }) {
  const { name } = column;
  const { reading, fitting } = workspace.pending ?? {};
  const isUsed =
    !fitting?.drop?.includes(name) && (fitting?.keep?.includes(name) || !column.left_out);
  const kinds = new Map(Object.entries(reading?.kinds ?? {}));
  const tag = isTarget ? "target" : column.gives_target_away && "gives the target away";
  return (
    <tr>
      <th scope="row">
        <label>
          <input
            type="checkbox"
            checked={isUsed && !isTarget}
            disabled={isTarget}
            onChange={(event) => setUsed(name, event.currentTarget.checked)}
          />
          <span>
            {name} {tag && <em>{tag}</em>}
          </span>
        </label>
      </th>
      <td>
        <select
          aria-label={`Kind of ${name}`}
          value={kinds.get(name) ?? column.kind}
          onChange={({ currentTarget: { value } }) =>
            workspace.change((all) => {
              all.reading = withChoice(all.reading, { kinds: { [name]: value as Kind } });
              if (isTarget) all.fitting.task = undefined;
            })
          }
        >
          <option>numeric</option>
          <option>categorical</option>
        </select>
      </td>
      <td>{COUNT.format(column.missing)}</td>
      <td>{COUNT.format(column.values)}</td>
    </tr>
  );
}

export function setUsed(name: string, isUsed: boolean): void {
  workspace.change(({ fitting }) => {
    const others = (names: string[] = []) => names.filter((other) => other !== name);
    [fitting.drop, fitting.keep] = [others(fitting.drop), others(fitting.keep)];
    (isUsed ? fitting.keep : fitting.drop).push(name);
  });
}
