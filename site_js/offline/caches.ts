/** The caches that the page fills and the service worker reads. */

export const MANIFEST = "offline.json";

/** The site's path is in every name, to keep two copies of the course on one host apart. */
export function cachesAt(root: URL) {
  const prefix = `cartlab:${root.pathname}#`;
  const pageCaches = async () =>
    (await caches.keys()).filter((n) => n.startsWith(`${prefix}pages`));
  return {
    /** Files that are named by their content, and so never go stale. */
    files: `${prefix}files`,
    /** Everything else, for one deployment. */
    pages: (version: string) => `${prefix}pages ${version}`,
    pageCaches,
    /** The newest of those that is whole: its manifest is the last thing to go in. */
    async saved(): Promise<Cache | null> {
      for (const cacheName of (await pageCaches()).reverse()) {
        if (await caches.match(new URL(MANIFEST, root), { cacheName }))
          return caches.open(cacheName);
      }
      return null;
    },
  };
}

export function isNamedByContent(path: string): boolean {
  return /(^|\/)assets\/.*\.([0-9a-f]{8,12}|[0-9A-Z]{8})[./]/.test(path);
}

/** Some hosts answer for a missing file with a page, and call that success. */
export function isWorthKeeping(response: Response): boolean {
  return response.status === 200 && !response.headers.get("Content-Type")?.includes("text/html");
}
