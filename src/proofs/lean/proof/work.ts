// The work of one proof. It is counted and not timed, so that a result is the same on every machine.

export class Spent extends Error {}

let left = 0;
const tables: Map<unknown, unknown>[] = [];

export function spend(amount: number): void {
  left -= amount;
  if (left < 0) throw new Spent();
}

/** Gives up after this much. It throws only if the work around it is spent too. */
export function within<T>(most: number, search: () => T | undefined): T | undefined {
  const reserve = Math.max(0, left - most);
  left -= reserve;
  try {
    return search();
  } catch (thrown) {
    if (thrown instanceof Spent && reserve > 0) return undefined;
    throw thrown;
  } finally {
    left = Math.max(0, left) + reserve;
  }
}

/** A table that lasts for one proof. */
export function table<K, V>(): Map<K, V> {
  const made = new Map<K, V>();
  tables.push(made);
  return made;
}

export function startProof(work: number): void {
  left = work;
  for (const each of tables) each.clear();
}

export function remember<K, V>(known: Map<K, V>, key: K, make: () => V): V {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as V;
}
