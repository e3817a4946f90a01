/** Random choices that a seed fixes. */
export function seeded(start) {
  let seed = start;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  return { below, pick: (items) => items[below(items.length)] };
}
