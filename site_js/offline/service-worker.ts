/**
 * Files named by their content come from the cache. Pages always come from the host if it answers,
 * so a new deployment shows at once; and as a page names its own scripts and Python, the two never
 * mix. This script holds nothing of any deployment, so it never needs replacing for one.
 */

import { registerRoute } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import { cachesAt, isNamedByContent, isWorthKeeping } from "./caches";

declare const self: EventTarget & {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
};

const root = new URL(self.registration.scope);
const own = cachesAt(root);
const pathOf = (url: string) => new URL(url).pathname.slice(root.pathname.length);

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", () => self.clients.claim());

registerRoute(
  ({ url }) => url.href.startsWith(root.href) && isNamedByContent(pathOf(url.href)),
  new CacheFirst({
    cacheName: own.files,
    matchOptions: { ignoreVary: true },
    plugins: [
      { cacheWillUpdate: async ({ response }) => (isWorthKeeping(response) ? response : null) },
    ],
  }),
);

// Only the page writes the saved copy, whole. Its own requests must not be answered from the old one.
registerRoute(
  ({ url, request }) => url.href.startsWith(root.href) && request.cache !== "no-store",
  new NetworkFirst({
    networkTimeoutSeconds: 4,
    plugins: [
      {
        requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),
        fetchDidSucceed: async ({ request, response }) =>
          (response.status >= 500 && (await savedAt(pathOf(request.url)))) || response,
        cacheWillUpdate: async () => null,
        cachedResponseWillBeUsed: ({ request }) => savedAt(pathOf(request.url)),
      },
    ],
  }),
);

async function savedAt(path: string): Promise<Response | undefined> {
  const cache = await own.saved();
  const find = (name: string) => cache?.match(root.href + name, { ignoreVary: true });
  const page = await find(path.replace(/(^|\/)index\.html$/, "$1"));
  return page ?? ((await find(`${path}/`)) && Response.redirect(`${root.href}${path}/`));
}
