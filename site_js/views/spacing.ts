/** The centres nearest to `places` at which things this wide fit in order; null if there are none. */
export function spaceOut(places: number[], widths: number[], room: number, gap: number) {
  // Less the room taken to its left, a place must not fall along the row. Runs that break that rule
  // share their mean, which moves them least.
  const runs: { sum: number; count: number }[] = [];
  const offsets: number[] = [];
  let taken = 0;
  places.forEach((place, i) => {
    const width = (widths[i] ?? 0) + gap;
    offsets.push(taken + width / 2);
    const run = { sum: place - taken - width / 2, count: 1 };
    taken += width;
    for (let last = runs.at(-1); last && mean(last) > mean(run); last = runs.at(-1)) {
      runs.pop();
      run.sum += last.sum;
      run.count += last.count;
    }
    runs.push(run);
  });
  if (taken > room) return null;
  const centres: number[] = [];
  for (const run of runs) {
    const start = Math.max(0, Math.min(room - taken, mean(run)));
    for (let n = 0; n < run.count; n++) centres.push(start + (offsets[centres.length] ?? 0));
  }
  return centres;
}

function mean({ sum, count }: { sum: number; count: number }): number {
  return sum / count;
}
