// Bundle the scripts and styles: node bundle.mjs OUT_DIR RUNTIME_JSON. Prints the files' names.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const [outdir, runtime] = process.argv.slice(2);
const { info } = JSON.parse(readFileSync("pyodide-lock.json", "utf8"));
const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };

async function emit(entry, define = {}) {
  const { metafile } = await build({
    ...shared,
    entryPoints: [entry],
    format: "esm",
    splitting: true,
    chunkNames: "[name].[hash]",
    outdir,
    entryNames: "[name].[hash]",
    assetNames: "[name].[hash]",
    loader: { ".woff2": "file" },
    metafile: true,
    define,
  });
  const outputs = Object.entries(metafile.outputs);
  return basename(outputs.find(([, output]) => output.entryPoint === entry)[0]);
}

const FILES = JSON.stringify({ ...JSON.parse(runtime), info });

async function text(entry) {
  const { outputFiles } = await build({ ...shared, entryPoints: [entry], write: false });
  return outputFiles[0].text.trim();
}

console.log(
  JSON.stringify({
    script: await emit("site_js/main.ts"),
    worker: await emit("site_js/runtime/worker.ts", { FILES }),
    styles: await emit("site_js/styles/main.css"),
    inline: await text("site_js/page/early.ts"),
    serviceWorker: await text("site_js/offline/service-worker.ts"),
  }),
);
