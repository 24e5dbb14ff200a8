// Sums and counts that all parts of this folder use.

/** The sum of a measure of some items. */
export function total<Item>(items: readonly Item[], measure: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, index) => sum + measure(item, index), 0);
}

/** The mean of a measure of some items. */
export function mean<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return total(items, measure) / items.length;
}

/** The middle one of some numbers. */
export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** The items that have the commonest key. A tie goes to the key that comes first. */
export function largestGroup<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return Map.groupBy(items, keyOf).values().reduce((most, group) => group.length > most.length ? group : most, []);
}

/** How many of the keys in two lists pair off. */
export function sharedCount(first: readonly string[], second: readonly string[]): number {
  if (first.length === 1) return second.includes(first[0]) ? 1 : 0;
  const unpaired = new Map<string, number>();
  for (const key of first) unpaired.set(key, (unpaired.get(key) ?? 0) + 1);
  return second.filter((key) => unpaired.set(key, (unpaired.get(key) ?? 0) - 1).get(key)! >= 0).length;
}
