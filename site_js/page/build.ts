declare global {
  /** Where this copy of the course is served from. */
  var cartlabRoot: URL;
}

const BUILD = document.querySelector<HTMLMetaElement>("meta[name=cartlab-build]")?.content;

/** Whether `support` found that this browser cannot run the course. */
export function isTooOld(): boolean {
  return document.documentElement.hasAttribute("data-too-old");
}

/** Whether instant navigation fetched this element from a newer deployment than this script. */
export function isStale(element: HTMLElement): boolean {
  return element.dataset.build !== BUILD;
}
