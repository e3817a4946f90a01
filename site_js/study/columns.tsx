/** What was read, and the reader's say over it. */

import { Picture } from "../figure/scene-view";
import { Headings } from "../views/headings";
import { FileControls, Notes } from "./reading";
import { Select } from "./select";
import type { Column, Kind, Reading, TableRead } from "./types";
import { withChoice, workspace } from "./workspace";

const COUNT = new Intl.NumberFormat("en");

export function Target({ table }: { table: TableRead }) {
  const wanted = workspace.wanted?.fitting;
  const task = wanted?.task ?? table.task;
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
        value={task ?? ""}
        options={[
          ...(task ? [] : [["", "to suit the target"] as [string, string]]),
          "classification",
          "regression",
        ]}
        onPick={(task) => workspace.change(({ fitting }) => Object.assign(fitting, { task }))}
      />
      <TestRows table={table} />
      <FileControls file={table} onChoice={readOtherwise} />
    </div>
  );
}

/** Each option's value is the choices of `fit_table` that it stands for. */
function TestRows({ table }: { table: TableRead }) {
  const { split, group, time } = workspace.wanted?.fitting ?? {};
  const names = table.columns.map(({ name }) => name).filter((name) => name !== table.target);
  const ways: [object, string][] = [
    [{}, "to suit the table"],
    [{ split: "random" }, "at random"],
    [{ split: "time" }, "the latest"],
    ...names.map((name): [object, string] => [{ group: name }, `whole groups of ${name}`]),
    ...names.map((name): [object, string] => [{ time: name }, `the latest by ${name}`]),
  ];
  const none = { split: undefined, group: undefined, time: undefined };
  return (
    <Select
      label="Test rows"
      value={JSON.stringify({ split, group, time })}
      options={ways.map(([way, words]) => [JSON.stringify(way), words])}
      onPick={(way) =>
        workspace.change(({ fitting }) => Object.assign(fitting, none, JSON.parse(way)))
      }
    />
  );
}

/** Another sheet, encoding or header gives other names, so what went by name is forgotten. */
function readOtherwise(way: Reading): void {
  workspace.change((request) => {
    if ("sheet" in way || "encoding" in way || "header" in way) {
      const { sheet, encoding, header, multiline, skip_lines } = request.reading;
      request.reading = { sheet, encoding, header, multiline, skip_lines };
      request.fitting = {};
    }
    request.reading = withChoice(request.reading, way);
  });
}

export function Columns({ table }: { table: TableRead }) {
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
      <Notes file={table} onChoice={readOtherwise} />
    </>
  );
}

function Line({ column, isTarget }: { column: Column; isTarget: boolean }) {
  const { name } = column;
  const { reading, fitting } = workspace.wanted ?? {};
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
