/** The items that share each key, in order of first appearance. */
export function groups<T>(items: readonly T[], keyOf: (item: T) => string | number): T[][] {
  const byKey = new Map<string | number, T[]>();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return [...byKey.values()];
}
