// Exact minimisers of the hinge risk over linear scorers.
import { multiply, solve, trySolve } from '../exact/matrix.ts';
import { ONE, type Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { combine, dot, least, scale, type Vector } from '../exact/vector.ts';
import type { Distribution } from './distribution.ts';
import { readPositive } from './fields.ts';
import { features, linearScorer } from './linear.ts';
import { hinge } from './losses.ts';
import { minimisers, risk } from './risk.ts';

const MAX_VERTICES = 20_000;

/** The pairs (x, y) of positive probability, as z = yx: the margin of w is ⟨w, z⟩. */
function examples(of: Distribution): { z: Vector; mass: Rational }[] {
  return features(of)
    .flatMap((x, i) => [
      { z: x, mass: of.joint[i].plus },
      { z: scale(x, -1), mass: of.joint[i].minus },
    ])
    .filter(({ mass }) => mass.sign === 1);
}

function* subsets<T>(items: readonly T[], size: number): Generator<T[]> {
  if (size === 0) yield [];
  else
    for (const [i, item] of items.entries())
      for (const rest of subsets(items.slice(i + 1), size - 1)) yield [item, ...rest];
}

/**
 * The optimal vertices of the hinge risk, without a penalty. A vertex is a w at which d margins equal 1, and this
 * tries them all, so it refuses more than 20,000.
 */
export function hingeMinimisers(on: Distribution): Rational[][] {
  const points = examples(on).map(({ z }) => z);
  const ones = points[0].map(() => ONE);
  const count = ones.reduce((product, _, k) => (product * (points.length - k)) / (k + 1), 1);
  if (count > MAX_VERTICES) throw new RangeError(`the hinge risk has ${count} vertices; the limit is ${MAX_VERTICES}`);
  const vertices = new Map<string, Rational[]>();
  for (const chosen of subsets(points, ones.length)) {
    const w = trySolve(chosen, ones);
    if (w) vertices.set(w.join(), w);
  }
  if (vertices.size === 0) throw new UndefinedError('x does not span the space, so the hinge risk has no vertex');
  const candidates = [...vertices.values()];
  return minimisers(candidates, (w) => risk(linearScorer(w, on), on, hinge)).map((i) => candidates[i]);
}

/**
 * The w that minimises λ‖w‖²/2 + hinge risk, by an active-set method on the dual: w = Σ aᵢzᵢ with 0 ≤ aᵢ ≤ massᵢ/λ.
 * It is optimal when no aᵢ can move the way that its slack 1 − ⟨w, zᵢ⟩ points. Each round moves one that can, while
 * the `pinned` examples keep a margin of 1. Each round raises the dual objective, so no active set comes twice.
 */
export function svmMinimiser(on: Distribution, lambda: RationalLike): Rational[] {
  const penalty = readPositive(lambda, 'lambda');
  const all = examples(on);
  const z = all.map((example) => example.z);
  const caps = all.map(({ mass }) => mass.div(penalty));
  const a = caps.map(() => ZERO);
  let w = z[0].map(() => ZERO);
  let pinned: number[] = [];
  const room = (i: number, direction: Rational): Rational =>
    (direction.sign === 1 ? caps[i].sub(a[i]) : a[i].neg()).div(direction);

  // It goes round the examples, and ends when a whole turn finds none that can move.
  for (let moving = 0, settled = 0; settled < z.length; ) {
    const slack = dot(z[moving], w).complement();
    if (slack.sign === 0 || room(moving, slack).sign === 0) {
      [moving, settled] = [(moving + 1) % z.length, settled + 1];
      continue;
    }
    const basis = pinned.map((i) => z[i]);
    const gram = basis.map((row) => multiply(basis, row));
    const active = [...pinned, moving];
    const rates = [...solve(gram, multiply(basis, scale(z[moving], slack.neg()))), slack];
    const direction = combine(rates, [...basis, z[moving]]);
    const gain = dot(z[moving], direction);
    const limits = rates.map((rate, k) => (rate.sign === 0 ? undefined : room(active[k], rate)));
    const untilPinned = gain.sign === 0 ? undefined : slack.div(gain);
    const step = least([...limits, untilPinned].filter((limit) => limit !== undefined));

    for (const [k, i] of active.entries()) a[i] = a[i].add(rates[k].mul(step));
    w = combine([ONE, step], [w, direction]);
    pinned = untilPinned?.eq(step) ? active : pinned.filter((_, k) => !limits[k]?.eq(step));
    settled = 0;
  }
  return w;
}
