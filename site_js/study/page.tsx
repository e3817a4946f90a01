/** The "Your data" page, from top to bottom. */

import type { ComponentChildren } from "preact";
import { Picture } from "../figure/scene-view";
import { Columns, setUsed, Target } from "./columns";
import { CaseForm, PlaneExplorer, TreeExplorer, View } from "./explore";
import { SecondFile } from "./second-file";
import { type Given, Problem, Source, Status } from "./source";
import { TakeAway } from "./take-away";
import type { Fitted, Overview } from "./types";
import { workspace } from "./workspace";

export function Page({ given }: { given: Given }) {
  const [current, unfitted, wanted] = [
    workspace.current.value,
    workspace.unfitted.value,
    workspace.wanted,
  ];
  const table = unfitted?.table ?? current?.overview.table;
  return (
    <>
      <Source given={given} />
      <Status />
      {table && (
        <Part
          title={wanted?.name ?? ""}
          note={`${table.rows.toLocaleString("en")} rows and ${table.columns.length} columns. Choose what to predict, and from what.`}
        >
          <Target table={table} />
          <Columns table={table} />
        </Part>
      )}
      {current && unfitted && (
        <p class="cart-earlier">What follows is your last result, from {current.request.name}.</p>
      )}
      {current && (
        <Result
          key={current.attempt}
          name={current.request.name}
          given={given}
          {...current.overview}
        />
      )}
    </>
  );
}

function Result({ name, given, table, tree, fields }: Overview & { name: string; given: Given }) {
  return (
    <>
      {table && <Score table={table} />}
      <Part title={table ? "The tree" : name} note="Press a node to see what leads to it.">
        <TreeExplorer first={tree} />
      </Part>
      {table && (
        <>
          {table.features.length > 1 && (
            <Part title="Two features at a time">
              <PlaneExplorer features={table.features} />
            </Part>
          )}
          <div class="cart-pair">
            <Part title="Why not deeper?">
              <View state={{ view: "depth" }} />
            </Part>
            <Part title="Its mistakes on the test rows">
              <View state={{ view: "errors" }} />
            </Part>
          </div>
          <Part title="What it relies on">
            <View state={{ view: "importances" }} />
          </Part>
        </>
      )}
      {fields.length > 0 && (
        <Part title="Predict one case" note="These are the only features that the tree asks about.">
          <CaseForm fields={fields} />
        </Part>
      )}
      <Part
        title="Predict a whole file"
        note="It needs the columns that the tree asks about, in any order. It is read as the first was."
      >
        <SecondFile given={given} />
      </Part>
      <Part title="Take it away" note="The JSON file opens again here, and in cartlab.">
        <TakeAway name={name} hasTable={Boolean(table)} />
      </Part>
    </>
  );
}

function Score({ table }: { table: Fitted }) {
  const suspects = table.columns.filter((column) => column.gives_target_away && !column.left_out);
  return (
    <Part title={`How well it predicts ${table.target}`} note={table.split.reason}>
      <Picture scene={table.score} />
      {table.warnings.length > 0 && (
        <Problem
          message={table.warnings.join("\n")}
          choices={suspects.map(({ name }) => [`leave out ${name}`, () => setUsed(name, false)])}
        />
      )}
    </Part>
  );
}

type PartProps = { title: string; note?: string; children: ComponentChildren };

function Part({ title, note, children }: PartProps) {
  return (
    <section class="cart-part">
      <h2>{title}</h2>
      {note && <p>{note}</p>}
      {children}
    </section>
  );
}
