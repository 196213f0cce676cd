import {
  atMost,
  type Claim,
  claim,
  consistency,
  consistentNoise,
  corrupt,
  distribution,
  equal,
  features,
  fractions,
  HALF,
  iff,
  iln,
  implies,
  instanceLabelNoise,
  linearProblems,
  linearScorer,
  type Noise,
  type NoiseDomain,
  oneOf,
  pcn,
  probabilities,
  problems,
  type Rational,
  rational,
  record,
  topic,
} from 'noisecheck';
import { isFunctionOfEta } from './conditions.ts';
import { indicator, kappaOf, labelMean, overPairs } from './notation.ts';

/** Any rates on a few atoms. On many, those would break every condition, so all but the first atom's are consistent. */
const nearlyConsistent: NoiseDomain<Noise> = {
  ...instanceLabelNoise.unrestricted,
  make(shared, atoms, clean) {
    const drawn = instanceLabelNoise.unrestricted.make(shared, atoms, clean);
    if (atoms.length <= 4) return drawn;
    const mended = consistentNoise.make(shared, atoms, clean);
    const rates = atoms.map((_, i) => (i === 0 ? drawn : mended).at(i));
    return iln(
      rates.map(({ plus }) => plus),
      rates.map(({ minus }) => minus),
    );
  },
};

const heights = fractions({ min: 0, max: '1/5' });

/** Flip functions: a tent and a jump that both labels share, and one slope for each label. */
const flipFunctions = record({ tent: heights, jump: heights, fall: heights, rise: heights }).map(
  ({ tent, jump, fall, rise }) => {
    const shared = (eta: Rational): Rational =>
      tent.mul(eta.min(eta.complement())).add(jump.mul(indicator(labelMean(eta).abs().lt(HALF))));
    return {
      fPlus: (eta: Rational): Rational => shared(eta).add(fall.mul(eta.complement().min(HALF))),
      fMinus: (eta: Rational): Rational => shared(eta).add(rise.mul(eta.min(HALF))),
    };
  },
);

export const consistentNoiseClaims: Claim[] = topic('consistent-noise', [
  claim({
    id: 'consistent-conditions',
    statement: 'the conditions of consistency hold for all pairs of atoms exactly when they hold for neighbours in η',
    forAll: {
      problem: problems({
        noise: nearlyConsistent,
        eta: oneOf(['0', '1', '1/2', '1/4', '3/4', '1/3', '2/3'].map((eta) => rational(eta))),
        atoms: { min: 2 },
      }),
    },
    reaches: { 'rates that are not a function of η': ({ problem }) => !isFunctionOfEta(problem) },
    check: ({ problem: { clean, noise } }) => {
      const points = clean.eta.map((eta, i) => ({ eta, ...noise.at(i) }));
      type Point = (typeof points)[number];
      const always = (met: (a: Point, b: Point) => boolean): boolean =>
        overPairs(clean, (i, j) => met(points[i], points[j])).every(Boolean);
      const fartherOut = (a: Point, b: Point): boolean =>
        labelMean(a.eta).mul(labelMean(b.eta)).gt(0) && labelMean(a.eta).abs().gt(labelMean(b.eta).abs());
      const found = consistency(clean, noise);
      return [
        iff(
          found.functionOfEta,
          always((a, b) => !a.eta.eq(b.eta) || (a.plus.eq(b.plus) && a.minus.eq(b.minus))),
        ),
        iff(
          found.totalBelowOne,
          points.every((point) => kappaOf(point).gt(0)),
        ),
        implies(found.functionOfEta || clean.size === 2, [
          iff(
            found.unimodal,
            always((a, b) => !fartherOut(a, b) || (a.plus.le(b.plus) && a.minus.le(b.minus))),
          ),
          iff(
            found.differenceFalls,
            always((a, b) => a.eta.le(b.eta) || a.plus.add(b.minus).le(b.plus.add(a.minus))),
          ),
        ]),
      ];
    },
  }),

  claim({
    id: 'single-index',
    statement: 'if η = u(⟨w, x⟩), then η̄ = ū(⟨w, x⟩) with ū = (1 − f₊(u) − f₋(u))·u + f₋(u), which does not fall',
    forAll: {
      problem: linearProblems({ eta: oneOf([HALF]), atoms: { min: 2 } }),
      'u(0)': probabilities,
      slope: fractions({ min: '-1/4', max: '1/4' }),
      flips: flipFunctions,
    },
    assuming: { 'u does not fall': ({ slope }) => slope.ge(0) },
    nonTrivial: ({ problem: { clean, w }, slope }) =>
      slope.gt(0) && new Set(linearScorer(w, clean).map(String)).size > 1,
    check: ({ problem, 'u(0)': start, slope, flips: { fPlus, fMinus } }) => {
      const index = linearScorer(problem.w, problem.clean);
      const u = index.map((z) => start.add(slope.mul(z)).max(0).min(1));
      const clean = distribution({ mass: problem.clean.mass, eta: u, x: features(problem.clean) });
      const { eta } = corrupt(clean, pcn(clean, fPlus, fMinus));
      return [
        equal(
          eta,
          u.map((p) => fPlus(p).complement().sub(fMinus(p)).mul(p).add(fMinus(p))),
          'η̄ = ū(⟨w, x⟩)',
        ),
        overPairs(clean, (i, j) =>
          implies(index[i].le(index[j]), atMost(eta[i], eta[j], 'ū at the lower index ≤ ū at the higher')),
        ),
      ];
    },
  }),
]);
