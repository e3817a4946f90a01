/**
 * Files named by their content come from the cache. Pages always come from the host if it answers,
 * so a new deployment shows at once; and as a page names its own scripts and Python, the two never
 * mix. This script holds nothing of any deployment, so it never needs replacing for one.
 */

import { cachesAt, isNamedByContent, isWorthKeeping } from "./caches";

type Lasting = Event & { waitUntil(work: Promise<unknown>): void };
type Fetch = Lasting & { request: Request; respondWith(response: Promise<Response>): void };
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  addEventListener(type: string, listener: (event: Fetch) => void): void;
};

/** How long to wait for a host, where there is a saved copy to show instead. */
const PATIENCE_MS = 4000;

const root = new URL(self.registration.scope);
const own = cachesAt(root);

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(root.href)) return;
  const path = new URL(url).pathname.slice(root.pathname.length);
  event.respondWith(isNamedByContent(path) ? fromCache(event) : fromHost(event.request, path));
});

async function fromCache(event: Fetch): Promise<Response> {
  const { request } = event;
  const cache = await caches.open(own.files).catch(() => null);
  const kept = await cache?.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (cache && isWorthKeeping(response)) {
    event.waitUntil(cache.put(request, response.clone()).catch(() => {}));
  }
  return response;
}

async function fromHost(request: Request, path: string): Promise<Response> {
  const asked = fetch(request, { cache: "no-cache" });
  asked.catch(() => {});
  // A copy that is being saved must not take in parts of the one before it.
  const saved = request.cache === "no-store" ? null : await savedAt(path).catch(() => null);
  if (!saved) return asked;
  const answer = asked.then((response) => (response.status >= 500 ? saved : response));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, saved));
  return Promise.race([answer.catch(() => saved), late]);
}

async function savedAt(path: string): Promise<Response | undefined> {
  const cache = await own.saved();
  const find = (name: string) => cache?.match(root.href + name, { ignoreVary: true });
  const page = await find(path.replace(/(^|\/)index\.html$/, "$1"));
  return page ?? ((await find(`${path}/`)) && Response.redirect(`${root.href}${path}/`));
}
