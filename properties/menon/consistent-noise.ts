import {
  type Claim,
  claim,
  consistency,
  consistentNoise,
  iff,
  iln,
  implies,
  instanceLabelNoise,
  type Noise,
  type NoiseDomain,
  oneOf,
  problems,
  rational,
  topic,
} from 'noisecheck';
import { isFunctionOfEta } from './conditions.ts';
import { kappaOf, labelMean, overPairs } from './notation.ts';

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
]);
