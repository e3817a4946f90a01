/** Each scene arrives whole, though a drag changes little of it. This finds what need not be redrawn. */

import { useRef } from "preact/hooks";

/** `value`, in which any part that equals the last render's is that very object. */
export function useUnchanged<Value>(value: Value): Value {
  const last = useRef({ given: value, kept: value });
  if (last.current.given !== value) {
    last.current = { given: value, kept: merge(last.current.kept, value) as Value };
  }
  return last.current.kept;
}

type Parts = Record<string, unknown>;

function merge(old: unknown, fresh: unknown): unknown {
  if (old === fresh || !isParts(old) || !isParts(fresh)) return fresh;
  if (Array.isArray(fresh)) {
    if (!Array.isArray(old)) return fresh;
    const items = fresh.map((item, place) => merge(old[place], item));
    return items.length === old.length && items.every((item, i) => item === old[i]) ? old : items;
  }
  const parts: Parts = { ...fresh };
  let isSame = !Array.isArray(old) && Object.keys(old).length === Object.keys(fresh).length;
  for (const key in fresh) {
    parts[key] = merge(old[key], fresh[key]);
    isSame &&= parts[key] === old[key];
  }
  return isSame ? old : parts;
}

function isParts(value: unknown): value is Parts {
  return typeof value === "object" && value !== null;
}
