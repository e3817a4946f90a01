/** The two array methods that the oldest supported Firefox lacks. */

const METHODS = {
  toSorted<Item>(this: Item[], compare?: (a: Item, b: Item) => number): Item[] {
    return [...this].sort(compare);
  },
  with<Item>(this: Item[], place: number, item: Item): Item[] {
    return this.map((own, its) => (its === place ? item : own));
  },
};

for (const [name, value] of Object.entries(METHODS)) {
  if (name in Array.prototype) continue;
  Object.defineProperty(Array.prototype, name, { value, writable: true, configurable: true });
}
