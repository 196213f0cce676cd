import {
  anyOf,
  type ByLabel,
  type Check,
  type Claim,
  claim,
  family,
  hinge,
  type Loss,
  lessThan,
  lists,
  lossTable,
  oneOf,
  probabilities,
  type Rational,
  ramp,
  rational,
  record,
  topic,
  unhinged,
  zeroOne,
} from 'noisecheck';
import { lossSum } from './notation.ts';

const change = (loss: Loss, from: Rational, to: Rational): ByLabel => {
  const [start, end] = [loss.at(from), loss.at(to)];
  return { plus: end.plus.sub(start.plus), minus: end.minus.sub(start.minus) };
};

/** Losses that do all their changing between the scores −1 and 7, or are affine or convex beyond. */
const GRID = [-1, 0, 1, 2, 3, 4, 5, 6, 7].map((score) => rational(score));
const NAMED = [zeroOne, ramp, unhinged, hinge];
const gridLosses = family('kind', ['named', 'table'], (kind) =>
  kind === 'named'
    ? record({ loss: oneOf<Loss>(NAMED) }).map(({ loss }) => loss)
    : record({ values: lists(probabilities) }).map(({ values }) =>
        lossTable(values.map((plus, score) => ({ score, plus, minus: plus.complement() }))),
      ),
).shownAs(({ name }) => name);

/** The first step of the grid over which ℓ₊ changes, or −1. */
const firstChange = (loss: Loss): number =>
  GRID.slice(1).findIndex((to, i) => change(loss, GRID[i], to).plus.sign !== 0);

export const symmetricNoiseClaims: Claim[] = topic('symmetric-noise', [
  claim({
    id: 'symmetric-nonconvex',
    statement: 'a symmetric loss has three scores at which ℓ₊ or ℓ₋ lies above its chord',
    erratum: { condition: 'The loss is not constant, and scores range over all of ℝ' },
    forAll: { loss: gridLosses },
    assuming: {
      'ℓ₊ + ℓ₋ = C': ({ loss }) => GRID.every((score) => lossSum(loss, score).eq(lossSum(loss))),
      'ℓ ≥ 0 on all of ℝ': ({ loss }) => GRID.every((score) => loss.at(score).plus.min(loss.at(score).minus).ge(0)),
      'ℓ is not constant': ({ loss }) => firstChange(loss) !== -1,
    },
    // Follow the line through two unequal values of ℓ₊ until it has left [0, C].
    construct: ({ loss }) => {
      const u = GRID[Math.max(0, firstChange(loss))];
      const slope = change(loss, u, u.add(1)).plus.abs();
      return [u, u.add(1), u.add(2).add(slope.sign === 0 ? 0 : lossSum(loss).div(slope))];
    },
    check: ({ loss }, [u, v, far]) => {
      const [near, whole] = [change(loss, u, v), change(loss, u, far)];
      const above = (label: keyof ByLabel): Check =>
        lessThan(whole[label].div(far.sub(u)), near[label], 'slope of the chord < first slope');
      return anyOf(above('plus'), above('minus'));
    },
  }),
]);
