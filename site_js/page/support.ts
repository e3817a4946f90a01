/**
 * The first script of every page. It is built for browsers far older than the course needs, so that
 * those get the text and a message, and nothing else is started.
 */

const LOOKBEHIND = "(?<=a)b";

function isSupported(): boolean {
  let hasModuleWorkers = false;
  try {
    new RegExp(LOOKBEHIND); // Safari 16.4
    new Worker("about:blank", {
      get type(): never {
        hasModuleWorkers = true; // Firefox 114. Pyodide runs in no other kind of worker.
        throw new Error("No worker is wanted yet.");
      },
    });
  } catch (_) {
    // The getter always ends up here, and so does an older browser.
  }
  return hasModuleWorkers && CSS.supports("color", "color-mix(in srgb, red, blue)"); // Chrome 111
}

export {};

if (!isSupported()) document.documentElement.setAttribute("data-too-old", "");
