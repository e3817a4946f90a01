/** Inlined in the head of every page: what cannot wait for the main script. */

import { launch } from "../runtime/launch";
import { standInForBlockedStorage } from "./blocked-storage";
import { isTooOld } from "./build";
import { steerMaterial } from "./requests";

const { base = ".", worker = "", pages = "[]" } = document.currentScript?.dataset ?? {};
const root = new URL(base.replace(/\/?$/, "/"), location.href);
const url = new URL(worker, root).href;

standInForBlockedStorage();
globalThis.cartlabRoot = root;
if (!isTooOld()) {
  globalThis.cartlabWorker = { url, ...launch(url, "figures") };
  steerMaterial(root, JSON.parse(pages));
}
