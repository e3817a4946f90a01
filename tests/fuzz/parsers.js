// Feeds damaged text to the browser's parsers. Any error but a refusal in words ends the run.

import { readFileSync } from "node:fs";
import { defaults, format, parse, Refusal } from "../../site_js/controls";
import { interpret } from "../../site_js/figure/commands";
import { fromFile, fromStored, toStored } from "../../site_js/progress/format";
import { seeded } from "../scripts/lib/seeded";

const { runs, figures, progress } = JSON.parse(readFileSync(0, "utf8"));
const PIECES = [
  ...' ,.-−/"{}[]:e019\n\0é',
  "1e999",
  "NaN",
  "null",
  "__proto__",
  "constructor",
  "<b>",
];

const { below, pick } = seeded(1);

function damaged(text) {
  let result = text;
  for (let edits = below(4); edits > 0; edits--) {
    const start = below(result.length + 1);
    const added = pick(PIECES).repeat(pick([0, 1, 1, 1, 2, 3000]));
    result = result.slice(0, start) + added + result.slice(start + pick([0, 0, 1, 9]));
  }
  return result;
}

const [ends, accepted] = [{}, new Map()];
function attempt(parser, input, isRefusal, read) {
  let end = `${parser} read`;
  try {
    read();
  } catch (error) {
    if (!isRefusal(error) || error.message.length > 400) throw new Error(input, { cause: error });
    end = `${parser} refused`;
  }
  ends[end] = (ends[end] ?? 0) + 1;
}
const accept = (...pair) => accepted.set(JSON.stringify(pair), pair);

for (let run = 0; run < runs; run++) {
  const [id, { controls }] = pick(Object.entries(figures));
  const control = pick(controls);
  const text = damaged(format(pick([control.default, control.example, control.max, [1, 1]])));
  const isRefusal = (error) => error instanceof Refusal;
  attempt("link", text, isRefusal, () => accept(id, { [control.name]: parse(control, text) }));

  const { playground } = figures;
  const line = damaged(`/${pick(playground.help).name} ${pick(["", "3", "0.2", "gini", "1 -1"])}`);
  attempt("command", line, isRefusal, () => {
    const change = interpret(playground, defaults(playground.controls), line);
    if (change !== "help") accept("playground", change);
  });

  const file = damaged(progress);
  const isInWords = (error) => error.constructor === Error && error.message.startsWith("That ");
  attempt("progress", file, isInWords, () => {
    for (const [key, entry] of fromFile(file)) {
      if (!fromStored(key, toStored(entry))) throw new TypeError(`${key} was lost in storage`);
    }
  });
}
console.log(JSON.stringify({ ends, accepted: [...accepted.values()] }));
