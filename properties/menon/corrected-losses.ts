import {
  atMost,
  type Check,
  type Claim,
  type ClassNoise,
  ccn,
  claim,
  classNoise,
  classProblems,
  corrected,
  equal,
  fractions,
  HALF,
  hinge,
  integers,
  type Loss,
  lessThan,
  logistic,
  losses,
  type Matrix,
  multiply,
  ONE,
  probabilities,
  type Rational,
  rational,
  record,
  regret,
  risk,
  scale,
  scoredProblems,
  scores,
  sln,
  solve,
  symmetricLosses,
  symmetricNoise,
  topic,
  tuples,
  type Vector,
  ZERO,
} from 'noisecheck';
import { eachRateBelowHalf, properRates, smallRates } from './conditions.ts';
import { derivedLoss, keepsOrder, signalLeft } from './notation.ts';

/** The matrix as the talk prints it: the transpose of the transition matrix. */
const printedMatrix = ({ rhoPlus, rhoMinus }: ClassNoise): Matrix => [
  [rhoPlus.complement(), rhoMinus],
  [rhoPlus, rhoMinus.complement()],
];

function printedCorrection(loss: Loss, noise: ClassNoise): Loss {
  return derivedLoss('printed correction', loss, (values) => {
    const [plus, minus] = solve(printedMatrix(noise), [values.plus, values.minus]);
    return { plus, minus };
  });
}

/** The model's correction T⁻¹, applied to a vector (ℓ₊, ℓ₋). */
function inverseOf([plus, minus]: Vector, noise: ClassNoise): Vector {
  const result = corrected({ name: 'constant', at: () => ({ plus, minus }) }, noise).at(ZERO);
  return [result.plus, result.minus];
}

const anyRates = record({ rhoPlus: probabilities, rhoMinus: probabilities }).map(({ rhoPlus, rhoMinus }) =>
  ccn(rhoPlus, rhoMinus),
);
const invertible = ({ noise }: { readonly noise: ClassNoise }): boolean => noise.kappa.sign !== 0;
const symmetricProblems = scoredProblems({ noise: symmetricNoise.unrestricted }).filter(invertible);
const chords = record({ u: scores, v: scores, t: probabilities });

/** (1 − 2ρ)·ℓ̄₊ lies below its chord. The factor keeps rounding from growing as ρ nears ½. */
function belowChord(loss: Loss, rho: Rational, { u, v, t }: Record<'u' | 'v' | 't', Rational>): Check {
  const at = (score: Rational): Rational => corrected(loss, sln(rho)).at(score).plus.mul(signalLeft(rho));
  const mix = (a: Rational, b: Rational): Rational => t.mul(a).add(t.complement().mul(b));
  return atMost(at(mix(u, v)), mix(at(u), at(v)), '(1 − 2ρ)·ℓ̄₊(tu + (1 − t)v) ≤ its chord');
}

export const correctedLosses: Claim[] = topic('corrected-losses', [
  claim({
    id: 'sln-corrected-loss',
    statement: 'L(s; D̄, ℓ̄) = L(s; D, ℓ)',
    forAll: { problem: symmetricProblems, loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(risk(scorer, noisy, corrected(loss, noise)), risk(scorer, clean, loss)),
  }),

  claim({
    id: 'sln-corrected-loss-as-printed',
    statement: 'L(s; D̄, ℓ) = L(s; D, ℓ̄)',
    erratum: { printed: 'L(s; D̄, ℓ) = L(s; D, ℓ̄)', correct: 'L(s; D̄, ℓ̄) = L(s; D, ℓ). The formula for ℓ̄ is right' },
    expected: 'refuted',
    remark: 'the distributions are swapped: see sln-corrected-loss',
    forAll: { problem: scoredProblems({ noise: symmetricNoise }), loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(risk(scorer, noisy, loss), risk(scorer, clean, corrected(loss, noise))),
  }),

  claim({
    id: 'sln-corrected-loss-mixed',
    statement: 'L(s; D̄, ℓ) = L(s; D, (1 − ρ)ℓ(y, ·) + ρℓ(−y, ·))',
    forAll: { problem: scoredProblems({ noise: symmetricNoise.unrestricted }), loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) => {
      const mix = (own: Rational, other: Rational): Rational =>
        noise.rho.complement().mul(own).add(noise.rho.mul(other));
      const mixed = derivedLoss('mixed', loss, ({ plus, minus }) => ({
        plus: mix(plus, minus),
        minus: mix(minus, plus),
      }));
      return equal(risk(scorer, noisy, loss), risk(scorer, clean, mixed));
    },
  }),

  claim({
    id: 'sln-corrected-loss-gap',
    statement: 'L(s; D̄, ℓ) − L(s; D, ℓ̄) = 2ρ(1 − ρ)/(1 − 2ρ) · E[ℓ(−Y, s) − ℓ(Y, s)]',
    forAll: { problem: symmetricProblems, loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) => {
      const gap = derivedLoss('gap', loss, ({ plus, minus }) => ({ plus: minus.sub(plus), minus: plus.sub(minus) }));
      const factor = noise.rho.mul(noise.rho.complement()).mul(2).div(signalLeft(noise.rho));
      return equal(
        risk(scorer, noisy, loss).sub(risk(scorer, clean, corrected(loss, noise))),
        factor.mul(risk(scorer, clean, gap)),
      );
    },
  }),

  claim({
    id: 'corrected-logistic',
    statement: 'the corrected logistic loss is ℓ(y, v) − ρyv/(1 − 2ρ), and so is convex',
    numeric: { tolerance: 1e-12, reason: 'logistic losses up to 100 are rounded to doubles, by at most 2e-14 each' },
    forAll: { rho: properRates, chord: chords },
    check: ({ rho, chord }) => {
      const [plain, bar] = [logistic.at(chord.v), corrected(logistic, sln(rho)).at(chord.v)];
      const shifts = scale([bar.plus.sub(plain.plus), bar.minus.sub(plain.minus)], signalLeft(rho));
      return [
        equal(shifts, scale([chord.v.neg(), chord.v], rho), '(1 − 2ρ)(ℓ̄ − ℓ) = −ρyv'),
        belowChord(logistic, rho, chord),
      ];
    },
  }),

  claim({
    id: 'corrected-logistic-unbounded',
    statement: 'for ρ > 0 and any B, some score has a corrected logistic loss below −B',
    forAll: { rho: properRates, B: integers(0, 1_000_000) },
    construct: ({ rho, B }) =>
      signalLeft(rho)
        .div(rho)
        .mul(B + 1),
    check: ({ rho, B }, v) => lessThan(corrected(logistic, sln(rho)).at(v).plus, -B, 'ℓ̄₊(v) < −B'),
  }),

  claim({
    id: 'corrected-logistic-hinge',
    statement: 'the corrected hinge loss is convex too',
    expected: 'refuted',
    forAll: { rho: properRates, chord: chords },
    check: ({ rho, chord }) => belowChord(hinge, rho, chord),
  }),

  claim({
    id: 'ccn-corrected-loss',
    statement: 'L(s; D̄, T⁻¹ℓ) = L(s; D, ℓ)',
    forAll: { problem: scoredProblems({ noise: classNoise.unrestricted }).filter(invertible), loss: losses },
    nonTrivial: ({ problem: { noise } }) => !noise.rhoPlus.eq(noise.rhoMinus),
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(risk(scorer, noisy, corrected(loss, noise)), risk(scorer, clean, loss)),
  }),

  claim({
    id: 'ccn-corrected-loss-as-printed',
    statement: 'L(s; D̄, (Tᵀ)⁻¹ℓ) = L(s; D, ℓ)',
    erratum: {
      printed: 'Invert [[1 − ρ₊, ρ₋], [ρ₊, 1 − ρ₋]]',
      correct: 'Invert its transpose, T = [[1 − ρ₊, ρ₊], [ρ₋, 1 − ρ₋]]',
    },
    expected: 'refuted',
    remark: 'the matrix is transposed: see ccn-corrected-loss',
    forAll: { problem: scoredProblems({ noise: classNoise }).filter(eachRateBelowHalf), loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(risk(scorer, noisy, printedCorrection(loss, noise)), risk(scorer, clean, loss)),
  }),

  claim({
    id: 'ccn-corrected-loss-regret',
    statement: 'regret(s; D̄, T⁻¹ℓ) = regret(s; D, ℓ)',
    forAll: {
      problem: scoredProblems({ noise: classNoise }),
      loss: losses.filter((loss) => loss.leastRisk !== undefined),
    },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(regret(scorer, noisy, corrected(loss, noise)), regret(scorer, clean, loss)),
  }),

  claim({
    id: 'ccn-eigenvector',
    statement: 'T has the eigenvectors (1, 1), with eigenvalue 1, and (ρ₊, −ρ₋), with eigenvalue κ',
    forAll: { noise: anyRates.filter((noise) => invertible({ noise })) },
    nonTrivial: ({ noise }) => !noise.rhoPlus.eq(noise.rhoMinus),
    check: ({ noise }) => {
      const second = [noise.rhoPlus, noise.rhoMinus.neg()];
      return [
        equal(inverseOf([ONE, ONE], noise), [1, 1], 'T⁻¹(1, 1) = (1, 1)'),
        equal(scale(inverseOf(second, noise), noise.kappa), second, 'κT⁻¹(ρ₊, −ρ₋) = (ρ₊, −ρ₋)'),
      ];
    },
  }),

  claim({
    id: 'ccn-eigenvector-as-printed',
    statement: 'no vector is an eigenvector of the printed matrix Tᵀ at all rates',
    erratum: {
      printed: 'The matrix has no eigenvector free of the rates',
      correct:
        "The printed one has (1, −1), and T has (1, 1). It is T's other eigenvector, (ρ₊, −ρ₋), that depends on them",
    },
    expected: 'refuted',
    remark: 'see ccn-eigenvector-printed-matrix',
    forAll: { v: tuples(fractions({ min: -10, max: 10 }), 2).filter((v) => v.some(({ sign }) => sign !== 0)) },
    check: ({ v }) => {
      // Tᵀ − I is linear in the rates, so an eigenvector at these two pairs is one at all.
      const images = [ccn(HALF, 0), ccn(0, HALF)].map((noise) => multiply(printedMatrix(noise), v));
      const turns = images.map(([a, b]) => a.mul(v[1]).sub(b.mul(v[0])).abs());
      return lessThan(0, turns[0].add(turns[1]), '0 < how far Tᵀ turns v at the rates (½, 0) and (0, ½)');
    },
  }),

  claim({
    id: 'ccn-eigenvector-printed-matrix',
    statement: 'Tᵀ(1, −1) = κ(1, −1)',
    forAll: { noise: anyRates },
    nonTrivial: ({ noise }) => !noise.rhoPlus.eq(noise.rhoMinus),
    check: ({ noise }) => equal(multiply(printedMatrix(noise), [ONE, rational(-1)]), [noise.kappa, noise.kappa.neg()]),
  }),

  claim({
    id: 'ccn-eigenvector-robust',
    statement: 'a loss with ρ₋ℓ₊ + ρ₊ℓ₋ constant has the same order of risks, and so the same minimisers, on D and D̄',
    forAll: { problem: classProblems({ noise: classNoise }), loss: symmetricLosses },
    assuming: { 'κ > 0': smallRates(classProblems({ noise: classNoise.unrestricted })) },
    check: ({ problem, loss }) => {
      const { noise } = problem;
      const tilted = derivedLoss('tilted', loss, ({ plus, minus }) => ({
        plus: plus.mul(noise.rhoPlus),
        minus: minus.mul(noise.rhoMinus),
      }));
      return keepsOrder(problem, tilted);
    },
  }),
]);
