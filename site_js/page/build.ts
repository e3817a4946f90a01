declare global {
  /** Where this copy of the course is served from. */
  var cartlabRoot: URL;
}

const BUILD = document.querySelector<HTMLMetaElement>("meta[name=cartlab-build]")?.content;

/** Whether instant navigation fetched this element from a newer deployment than this script. */
export function isStale(element: HTMLElement): boolean {
  return element.dataset.build !== BUILD;
}
