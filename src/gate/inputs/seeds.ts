import type { Domain } from '../../domains/domain.ts';
import { integers, leafDomain } from '../../domains/scalars.ts';
import type { Leaf } from '../../search/cases/shape.ts';

const MOST_SEED = 2 ** 31 - 1;

/** A leaf that shrinks as `domain` does, but is drawn by `draw`. */
export function drawnBy(domain: Domain<number>, draw: Leaf<number>['draw']): Domain<number> {
  return leafDomain({ ...(domain.shape as Leaf<number>), draw });
}

/** 0 is drawn often: `if (seed)` treats it as none. */
export const seeds = drawnBy(
  integers(0, MOST_SEED),
  ({ int }) => [0, MOST_SEED, int(0, MOST_SEED)][Math.min(2, int(0, 4))],
);
