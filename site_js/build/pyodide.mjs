// Run a Python script in Pyodide: node pyodide.mjs SCRIPT [--mount NAME=DIR]... [ARGUMENT]...
// Each directory appears at /NAME.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { loadPyodide } from "pyodide";

const options = { mount: { type: "string", multiple: true, default: [] } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });

// Without the columns of each instruction, bytecode compresses to three quarters of the size.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
for (const mount of values.mount) {
  const [, name, folder] = /^(\w+)=(.*)$/s.exec(mount);
  pyodide.mountNodeFS(`/${name}`, folder);
}
try {
  const globals = pyodide.toPy({ __name__: "__main__", ARGUMENTS: positionals.slice(1) });
  pyodide.runPython(readFileSync(positionals[0], "utf8"), { globals });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
