// The Isotron in fractions, written from its definition. Its weights are a population's, so there is no sampling.
import { type Matrix, multiply, type Rational, sum, type Vector, ZERO } from 'noisecheck';

export interface Targets {
  readonly mass: Vector;
  readonly x: Matrix;
  /** The mean label at each atom. */
  readonly y: Vector;
}

interface Pool {
  readonly atoms: readonly number[];
  readonly mass: Rational;
  /** Σ mass·y. */
  readonly total: Rational;
}

const level = ({ mass, total }: Pool): Rational => total.div(mass);

/** Isotonic regression of y on `scores`, by pooling adjacent violators. Equal scores are pooled first. */
export function isotonic(scores: Vector, { mass, y }: Omit<Targets, 'x'>): Rational[] {
  const pools: Pool[] = [];
  const ascending = [...scores.keys()].sort((a, b) => scores[a].compare(scores[b]));
  for (const atoms of groups(ascending, (i) => `${scores[i]}`)) {
    let pool = { atoms, mass: sum(atoms.map((i) => mass[i])), total: sum(atoms.map((i) => mass[i].mul(y[i]))) };
    while (pools.length > 0 && level(pools[pools.length - 1]).gt(level(pool))) {
      const [last] = pools.splice(-1);
      pool = {
        atoms: [...last.atoms, ...pool.atoms],
        mass: last.mass.add(pool.mass),
        total: last.total.add(pool.total),
      };
    }
    pools.push(pool);
  }
  const fit: Rational[] = [];
  for (const pool of pools) for (const i of pool.atoms) fit[i] = level(pool);
  return fit;
}

/** wₜ and the fitted values uₜ(⟨wₜ, x⟩) for t = 1 … `steps`, from w₀ = 0 and u₀(0) = `start`. With no start, w₁ is 0. */
export function isotronPath(targets: Targets, start: Rational | 'none', steps: number): { w: Vector; u: Vector }[] {
  const { mass, x, y } = targets;
  let w = x[0].map(() => ZERO);
  let u = start === 'none' ? y : y.map(() => start);
  return Array.from({ length: steps }, () => {
    w = w.map((entry, j) => entry.add(sum(x.map((row, i) => mass[i].mul(y[i].sub(u[i])).mul(row[j])))));
    u = isotonic(multiply(x, w), targets);
    return { w, u };
  });
}

/** The items that share each key, in order of first appearance. */
function groups<T>(items: readonly T[], keyOf: (item: T) => string | number): T[][] {
  const byKey = new Map<string | number, T[]>();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return [...byKey.values()];
}
