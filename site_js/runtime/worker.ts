/** Python's own thread. It starts loading at once, then answers calls to its role's service. */

import { expose } from "comlink";
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { type FileSystem, type Pack, readPack, writePack } from "./pack";

/** The runtime's files, relative to this script. The build fills this in. */
declare const FILES: {
  pyodide: string;
  /** The parts of the standard library and NumPy that figures import, and `cartlab` itself. */
  packs: string[];
  /** The rest of the wheels. The rest of the standard library is in Pyodide's folder. */
  rest: string;
  /** What reads .xlsx files. */
  excel: string;
  /** The package that each role besides the figures' needs too. */
  roles: Record<string, string>;
  /** The size of the packs, for the progress bar. */
  bytes: number;
  /** The `info` of `pyodide-lock.json`. */
  info: object;
};

const STANDARD_LIBRARY = "stdlib.zip";
/** The WebAssembly comes alongside the packs, uncounted, and takes about a quarter longer. */
const PACKS_SHARE = 0.8;
const network = fetch;
const role = self.name;
/** Code and tables that readers bring must not take the tab down with them. */
const MOST_BYTES = (role === "exercises" ? 512 : 2048) * 2 ** 20;

let report = (_progress: number) => {};
let [received, reported] = [0, 0];
let sitePackages = "";
let adding: Promise<void> | undefined;
let hasOutgrown = false;
const downloaded: Response[] = [];

limitMemory();
const booted = boot();
const ownPacks =
  role === "figures" ? null : Promise.all([fetchRest(), fetchPack(FILES.roles[role])]);
const started = Promise.all([booted, ownPacks]).then(([pyodide, packs]) => {
  const collector = pyodide.pyimport("gc"); // importing makes many objects and no garbage
  collector.disable();
  if (packs) {
    pyodide.pyimport("cartlab.figures.service"); // while imports still come from bytecode
    addRest(pyodide, new Map(packs.flatMap((pack) => [...pack])));
  }
  const functions = pyodide.pyimport(`cartlab.${role}.service`);
  collector.freeze();
  collector.enable();
  return { pyodide, functions };
});
started.catch(() => {}); // the page hears of it when it calls `ready`

const service = {
  async ready(onProgress: typeof report): Promise<void> {
    report = onProgress;
    await started;
  },

  async call(name: string, given: (string | Uint8Array)[]): Promise<string> {
    const { pyodide, functions } = await started;
    const inputs = given.map((input) => (typeof input === "string" ? input : pyodide.toPy(input)));
    // The other roles' functions take a way to tell the page something while they work.
    if (ownPacks) inputs.unshift((note: string) => postMessage({ note }));
    const attempt = () => textOf(functions[name](...inputs));
    try {
      try {
        return attempt();
      } catch (error) {
        if (!String(error).includes("ModuleNotFoundError")) throw error;
      }
      await addExtras(pyodide);
      return attempt();
    } catch (error) {
      throw lastLine(error);
    } finally {
      for (const input of inputs) input.destroy?.();
    }
  },

  /** On a first visit these came before there was a service worker to keep them. */
  async keepDownloads(cacheName: string | null): Promise<void> {
    for (const response of downloaded.splice(0)) {
      const cache = cacheName && (await caches.open(cacheName));
      if (cache && !(await cache.match(response.url))) await cache.put(response.url, response);
    }
  },

  /** WebAssembly never gives memory back, so a worker that took a lot is best replaced. */
  hasOutgrown: () => hasOutgrown,
};

/** Emscripten turns a refusal to grow into a failed `malloc`, and Python that into MemoryError. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const bytes = this.buffer.byteLength + pages * 2 ** 16;
    if (bytes > MOST_BYTES) throw new RangeError("out of memory");
    hasOutgrown ||= bytes > MOST_BYTES / 2;
    return grow.call(this, pages);
  };
}

/**
 * Pyodide fetches its parts one after another, and only logs a failure before it hangs. So they
 * are all fetched here, together, and handed over when it asks for them.
 */
async function boot(): Promise<PyodideAPI> {
  const indexURL = new URL(FILES.pyodide, import.meta.url).href;
  const script = (name: string) => naming(name, import(indexURL + name));
  const compiled = download(`${FILES.pyodide}pyodide.asm.wasm`, (response) =>
    WebAssembly.compileStreaming(asWasm(response)),
  );
  const [loader, engine] = [script("pyodide.js"), script("pyodide.asm.js")];
  const packs = FILES.packs.map((name) => download(name, (got) => readPack(counted(got))));

  const stdLibURL = new URL(STANDARD_LIBRARY, import.meta.url).href;
  self.fetch = async (url, options) => {
    if (String(url) === stdLibURL) {
      const pack = await packs[0]?.catch(() => failed); // left waiting, Pyodide logs nothing
      return new Response(pack?.get(STANDARD_LIBRARY));
    }
    return String(url).endsWith("/pyodide.asm.wasm") ? new Response() : network(url, options);
  };
  let fail = (_error: unknown) => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(fail);
    return { module, instance: await instance };
  };

  const start = async ({ loadPyodide: load }: { loadPyodide: typeof loadPyodide }) =>
    load({
      indexURL,
      stdLibURL,
      lockFileContents: JSON.stringify({ info: FILES.info, packages: {} }),
      packageBaseUrl: indexURL,
      createPyodideModule: async (settings) => (await engine).default(settings),
      fsInit: async (_, paths) => {
        sitePackages = paths.sitePackages;
      },
    });
  const loaded = Promise.all([loader.then(start), Promise.all(packs), engine, compiled]);
  const [pyodide, [, ...packages]] = await Promise.race([loaded, failed]);
  for (const pack of packages) writePack(pack, pyodide.FS as FileSystem, sitePackages);
  return pyodide;
}

/** Fetch what this role needs only now and then. */
function addExtras(pyodide: PyodideAPI): Promise<void> {
  const add = async () => {
    if (!ownPacks) return addRest(pyodide, await fetchRest());
    writePack(await fetchPack(FILES.excel), pyodide.FS as FileSystem, sitePackages);
    pyodide.pyimport("importlib").invalidate_caches();
  };
  adding ??= add().catch((failure: Error) => {
    adding = undefined;
    throw Object.assign(failure, { name: "NetworkError" });
  });
  return adding;
}

/** Fetch what the packs left out, for code that imports something the build did not see. */
async function fetchRest(): Promise<Pack> {
  const [numpy, library] = await Promise.all([
    fetchPack(FILES.rest),
    download(`${FILES.pyodide}python_stdlib.zip`, (response) => response.arrayBuffer()),
  ]);
  return numpy.set("whole-stdlib.zip", new Uint8Array(library));
}

function addRest(pyodide: PyodideAPI, pack: Pack): void {
  writePack(pack, pyodide.FS as FileSystem, sitePackages);
  pyodide.pyimport("cartlab.figures.whole_library").add(`${sitePackages}/whole-stdlib.zip`);
}

/** Whatever type the host gave it. Only an untouched response gets the browser's code cache. */
function asWasm(response: Response): Response {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

function fetchPack(name = ""): Promise<Pack> {
  return download(name, (response) => readPack(response.body as ReadableStream));
}

function download<Result>(name: string, read: (response: Response) => Promise<Result>) {
  const reading = network(new URL(name, import.meta.url)).then((response) => {
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (role === "figures") downloaded.push(response.clone());
    return read(response);
  });
  return naming(name.replace(FILES.pyodide, ""), reading);
}

function naming<Result>(file: string, loading: Promise<Result>): Promise<Result> {
  return loading.catch((error: Error) => {
    throw new Error(`${file} did not load (${error.message}).`);
  });
}

/** A response's bytes, reporting progress at every twentieth of the packs. */
function counted(response: Response): ReadableStream {
  const transform = (chunk: Uint8Array, out: TransformStreamDefaultController) => {
    received += chunk.length;
    if (received - reported > FILES.bytes / 20) {
      reported = received;
      report((PACKS_SHARE * received) / FILES.bytes);
    }
    out.enqueue(chunk);
  };
  return (response.body as ReadableStream).pipeThrough(new TransformStream({ transform }));
}

function textOf(bytes: PyBuffer): string {
  const text = new TextDecoder().decode(bytes.toJs());
  bytes.destroy();
  return text;
}

/** Anything but an exception in Python, such as a stack overflow, leaves Pyodide unusable. */
function lastLine(error: unknown): Error {
  const fault = new Error(String(error).trim().split("\n").at(-1));
  const isOrdinary = ["PythonError", "NetworkError"].includes((error as Error)?.name);
  return Object.assign(fault, { name: isOrdinary ? "Error" : "Fatal" });
}

export type Service = typeof service;
expose(service);
