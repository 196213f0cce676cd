import {
  anyOf,
  type ByLabel,
  type Check,
  type Claim,
  type ClassProblem,
  claim,
  classProblems,
  corrected,
  corrupt,
  type Distribution,
  distribution,
  equal,
  family,
  hinge,
  type Loss,
  lessThan,
  lists,
  losses,
  lossTable,
  not,
  ONE,
  oneOf,
  probabilities,
  type Rational,
  ramp,
  rational,
  record,
  risk,
  type SymmetricNoise,
  sameSet,
  scores,
  sln,
  symmetricLosses,
  symmetricNoise,
  topic,
  unhinged,
  type Vector,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { lossValues, properRates, smallRates, symmetricOnClass } from './conditions.ts';
import { argmin, derivedLoss, keepsOrder, lossSum, signalLeft } from './notation.ts';

const problem = classProblems({ noise: symmetricNoise });
const belowHalf = smallRates(classProblems({ noise: symmetricNoise.unrestricted }));

/** L(s; D̄) = (1 − 2ρ)·L(s; D) + ρC for each scorer, so any two keep their order, and the minimisers agree. */
function affineRisk(of: ClassProblem<SymmetricNoise>, loss: Loss, total: Rational | number): Check {
  const { clean, noisy, noise, scorers } = of;
  const predicted = (scorer: Vector): Rational =>
    signalLeft(noise.rho)
      .mul(risk(scorer, clean, loss))
      .add(noise.rho.mul(total));
  return [
    scorers.map((scorer) => equal(risk(scorer, noisy, loss), predicted(scorer), 'L(s; D̄) = (1 − 2ρ)·L(s; D) + ρC')),
    keepsOrder(of, loss),
  ];
}

const change = (loss: Loss, from: Rational, to: Rational): ByLabel => {
  const [start, end] = [loss.at(from), loss.at(to)];
  return { plus: end.plus.sub(start.plus), minus: end.minus.sub(start.minus) };
};

/** The λ with ℓ̄ = λℓ + offsets on these scores, if there is one. For a constant loss, 1 serves. */
function eigenvalue(loss: Loss, noise: SymmetricNoise, on: Vector): Rational | undefined {
  const changes = (of: Loss): Rational[] => on.flatMap((score) => Object.values(change(of, on[0], score)));
  const [plain, bar] = [changes(loss), changes(corrected(loss, noise))];
  const first = plain.findIndex(({ sign }) => sign !== 0);
  const lambda = first === -1 ? rational(1) : bar[first].div(plain[first]);
  return bar.every((value, i) => value.eq(lambda.mul(plain[i]))) ? lambda : undefined;
}

/** ℓ̄ − λℓ is the same at each score as at 0. By eigen-loss-families, only two values of λ can do that. */
function isEigenLoss(loss: Loss, noise: SymmetricNoise, on: Vector): boolean {
  const bar = corrected(loss, noise);
  const scales = (lambda: Rational, score: Rational): boolean => {
    const [before, after] = [change(loss, ZERO, score), change(bar, ZERO, score)];
    return after.plus.eq(lambda.mul(before.plus)) && after.minus.eq(lambda.mul(before.minus));
  };
  return [signalLeft(noise.rho).pow(-1), ONE].some((lambda) => on.every((score) => scales(lambda, score)));
}

const eigenLosses = family('family', ['symmetric', 'label-blind'], (kind) =>
  kind === 'symmetric'
    ? record({ loss: symmetricLosses }).map(({ loss }) => loss)
    : record({ loss: losses, offset: lossValues }).map(({ loss, offset }) =>
        derivedLoss(`ℓ₊ of ${loss.name}, with ℓ₋ = ℓ₊ + ${offset}`, loss, ({ plus }) => ({
          plus,
          minus: plus.add(offset),
        })),
      ),
).shownAs(({ name }) => name);

/** A loss that changes by (a, b) from score 0 to score 1. */
const stepLoss = (a: Rational, b: Rational): Loss =>
  lossTable([
    { score: 0, plus: 0, minus: 0 },
    { score: 1, plus: a, minus: b },
  ]);

/** A distribution on which two scorers tie under `stepLoss(a, b)`. */
function cleanTie(a: Rational, b: Rational): { clean: Distribution; scorers: number[][] } {
  if (a.eq(b) || a.sign * b.sign > 0) {
    const share = a.eq(b) ? rational(1, 2) : b.div(a.add(b));
    return {
      clean: distribution({ mass: [share, share.complement()], eta: [1, 0] }),
      scorers: [
        [1, 0],
        [0, 1],
      ],
    };
  }
  return { clean: distribution({ mass: [1], eta: [b.div(b.sub(a))] }), scorers: [[1], [0]] };
}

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
    id: 'sln-zero-one',
    statement: 'L(s; D̄) = (1 − 2ρ)·L(s; D) + ρ, so 0-1 loss keeps its minimisers in any class',
    forAll: { problem },
    assuming: { 'ρ < ½': belowHalf },
    reaches: { 'tied minimisers': ({ problem: { clean, scorers } }) => argmin(scorers, clean, zeroOne).length > 1 },
    check: ({ problem }) => affineRisk(problem, zeroOne, 1),
  }),

  claim({
    id: 'eigen-loss',
    statement: 'a loss with ℓ̄ = λℓ + offsets keeps the order of risks, and so its minimisers in any class',
    forAll: { problem, loss: eigenLosses },
    assuming: {
      'ρ < ½': belowHalf,
      'ℓ̄ = λℓ + offsets': {
        holds: ({ problem, loss }) => isEigenLoss(loss, problem.noise, problem.scorers.flat()),
        without: { loss: losses },
      },
    },
    check: ({ problem, loss }) => keepsOrder(problem, loss),
  }),

  claim({
    id: 'eigen-loss-families',
    statement: 'an eigen-loss has ℓ₊ + ℓ₋ constant and λ = 1/(1 − 2ρ), or ℓ₊ − ℓ₋ constant and λ = 1',
    forAll: { rho: properRates, a: lossValues, b: lossValues },
    nonTrivial: ({ a }) => a.sign !== 0,
    reaches: { 'a symmetric loss': ({ a, b }) => a.eq(b.neg()), 'a label-blind loss': ({ a, b }) => a.eq(b) },
    check: ({ rho, a, b }) => {
      const found = eigenvalue(stepLoss(a, b), sln(rho), [ZERO, rational(1)]);
      const predicted = a.eq(b) ? [ONE] : a.eq(b.neg()) ? [signalLeft(rho).pow(-1)] : [];
      return sameSet(found ? [found] : [], predicted, 'λ = that of its family');
    },
  }),

  claim({
    id: 'eigen-loss-converse',
    statement: 'for any other loss, with changes (a, b) between two scores, noise breaks some clean tie',
    forAll: { rho: properRates, a: lossValues, b: lossValues },
    assuming: { '|a| ≠ |b|': ({ a, b }) => !a.abs().eq(b.abs()) },
    construct: ({ a, b }) => cleanTie(a, b),
    check: ({ rho, a, b }, { clean, scorers: [first, second] }) => {
      const tie = (on: Distribution, label: string): Check =>
        equal(risk(first, on, stepLoss(a, b)), risk(second, on, stepLoss(a, b)), label);
      return [tie(clean, 'L(s; D) = L(s′; D)'), not(tie(corrupt(clean, sln(rho)), 'L(s; D̄) = L(s′; D̄)'))];
    },
  }),

  claim({
    id: 'symmetric-loss',
    statement: 'if ℓ₊ + ℓ₋ = C, then ℓ̄ = (ℓ − ρC)/(1 − 2ρ), L(s; D̄) = (1 − 2ρ)·L(s; D) + ρC, and minimisers agree',
    erratum: { condition: 'The ramp is the centred one, not the clipped hinge' },
    forAll: { problem, loss: symmetricLosses },
    assuming: { 'ρ < ½': belowHalf, 'ℓ₊ + ℓ₋ = C': symmetricOnClass },
    check: ({ problem, loss }) => {
      const [{ noise, scorers }, total] = [problem, lossSum(loss)];
      const shifted = (value: Rational): Rational => value.sub(noise.rho.mul(total)).div(signalLeft(noise.rho));
      const predicted = (score: Rational): Vector => Object.values(loss.at(score)).map(shifted);
      const found = (score: Rational): Vector => Object.values(corrected(loss, noise).at(score));
      return [
        affineRisk(problem, loss, total),
        equal(scorers[0].map(found), scorers[0].map(predicted), 'ℓ̄ = (ℓ − ρC)/(1 − 2ρ)'),
      ];
    },
  }),

  claim({
    id: 'symmetric-loss-named',
    statement: '0-1, ramp and unhinged loss are symmetric, with C = 1, 1 and 2',
    forAll: { v: scores },
    check: ({ v }) =>
      equal(
        [zeroOne, ramp, unhinged].map((loss) => lossSum(loss, v)),
        [1, 1, 2],
      ),
  }),

  claim({
    id: 'symmetric-loss-clipped-hinge',
    statement: 'min(1, hinge) is symmetric too',
    expected: 'refuted',
    remark: 'the ramp must be the centred one',
    forAll: { v: scores },
    check: ({ v }) => {
      const clipped = derivedLoss('clipped hinge', hinge, ({ plus, minus }) => ({
        plus: plus.min(1),
        minus: minus.min(1),
      }));
      return equal(lossSum(clipped, v), lossSum(clipped), 'ℓ₊(v) + ℓ₋(v) = ℓ₊(0) + ℓ₋(0)');
    },
  }),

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

  claim({
    id: 'unhinged-robust',
    statement: 'unhinged loss is affine in the score, has L(s; D̄) = (1 − 2ρ)·L(s; D) + 2ρ, and keeps its minimisers',
    forAll: { problem },
    assuming: { 'ρ < ½': belowHalf },
    check: ({ problem }) => {
      const of = (scorer: Vector): Rational => risk(scorer, problem.noisy, unhinged);
      const isAffine = (first: Vector, second: Vector): Check => {
        const midway = first.map((score, i) => score.add(second[i]).div(2));
        return equal(of(midway).mul(2), of(first).add(of(second)), '2L((s + s′)/2) = L(s) + L(s′)');
      };
      return [
        problem.scorers.map((first) => problem.scorers.map((second) => isAffine(first, second))),
        affineRisk(problem, unhinged, 2),
      ];
    },
  }),
]);
