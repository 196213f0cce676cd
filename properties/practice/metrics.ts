// The numbers that are reported of a classifier.
import {
  atMost,
  balancedRisk,
  type Claim,
  claim,
  confusion,
  type Distribution,
  dot,
  equal,
  expectation,
  fnr,
  fpr,
  integers,
  probabilities,
  type Rational,
  risk,
  scoredProblems,
  subtract,
  sum,
  topic,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { groups } from '../groups.ts';

const estimates = scoredProblems({ scores: probabilities });
const binCounts = integers(1, 20);

/** The atoms whose estimate falls in each of the equal bins that is not empty. The last bin includes 1. */
function binned(p: Vector, bins: number): number[][] {
  const binOf = ({ numerator, denominator }: Rational): number =>
    Math.min(bins - 1, Number((numerator * BigInt(bins)) / denominator));
  return groups([...p.keys()], (i) => binOf(p[i]));
}

/** Σ over bins of |E[(p − y)·1(p is in the bin)]|. */
const calibrationError = (p: Vector, { joint, mass }: Distribution, bins: number): Rational =>
  sum(binned(p, bins).map((bin) => sum(bin.map((i) => mass[i].mul(p[i]).sub(joint[i].plus))).abs()));

const meanError = (p: Vector, on: Distribution): Rational =>
  expectation(
    subtract(p, on.eta).map((gap) => gap.abs()),
    on,
  );

export const metrics: Claim[] = topic('metrics', [
  claim({
    id: 'confusion-metrics',
    statement:
      'each cell of the confusion matrix is the chance of a label and a prediction, and each metric is a ratio of cells',
    forAll: { problem: scoredProblems({ bothClasses: true }) },
    check: ({ problem: { clean, scorer } }) => {
      const saysYes = scorer.map((score) => score.ifLess(0, 0, score.neg().ifLess(0, 1, '1/2')));
      const saysNo = saysYes.map((chance) => chance.complement());
      const [positives, negatives] = [clean.joint.map(({ plus }) => plus), clean.joint.map(({ minus }) => minus)];
      const [tp, fp, fn, tn] = [
        dot(positives, saysYes),
        dot(negatives, saysYes),
        dot(positives, saysNo),
        dot(negatives, saysNo),
      ];
      const { truePositives, falsePositives, falseNegatives, trueNegatives } = confusion(scorer, clean);
      const [missed, alarms] = [fn.div(tp.add(fn)), fp.div(fp.add(tn))];
      return [
        equal(
          [truePositives, falsePositives, falseNegatives, trueNegatives],
          [tp, fp, fn, tn],
          'cells = (TP, FP, FN, TN)',
        ),
        equal([fnr(scorer, clean), fpr(scorer, clean)], [missed, alarms], '(FNR, FPR) = (FN/(TP + FN), FP/(FP + TN))'),
        equal(risk(scorer, clean, zeroOne).complement(), tp.add(tn), 'accuracy = TP + TN'),
        equal(balancedRisk(scorer, clean, zeroOne), missed.add(alarms), '2·balanced error = FNR + FPR'),
        equal(expectation(saysYes, clean), tp.add(fp), 'the divisor of precision = TP + FP'),
        equal(expectation(saysNo, clean), fn.add(tn), 'the divisor of the false omission rate = FN + TN'),
      ];
    },
  }),

  claim({
    id: 'calibration-error',
    statement:
      'Σ over bins of |E[(p − y); bin]| is the mean gap between confidence and frequency, and is at most E|p − η|, however bins split',
    forAll: { problem: estimates, bins: binCounts },
    nonTrivial: ({ problem: { scorer }, bins }) => binned(scorer, bins).some(({ length }) => length > 1),
    check: ({ problem: { clean, scorer: p }, bins }) => {
      const gaps = binned(p, bins).map((bin) => {
        const weights = bin.map((i) => clean.mass[i]);
        const within = (values: Vector): Rational =>
          dot(
            weights,
            bin.map((i) => values[i]),
          ).div(sum(weights));
        return sum(weights).mul(within(p).sub(within(clean.eta)).abs());
      });
      const [error, finer] = [bins, 2 * bins].map((count) => calibrationError(p, clean, count));
      return [
        equal(error, sum(gaps), 'error = Σ P(bin)·|confidence − frequency|'),
        atMost(expectation(p, clean).sub(clean.prior).abs(), error, '|Ep − π| ≤ error'),
        atMost(error, finer, 'error ≤ error with twice the bins'),
        atMost(finer, meanError(p, clean), 'error with twice the bins ≤ E|p − η|'),
      ];
    },
    tight: true,
    runs: 400,
  }),

  claim({
    id: 'calibration-error-zero',
    statement: 'E|p − η| = 0',
    expected: 'refuted',
    remark: 'errors cancel within a bin, so a calibration error of 0 does not make p right',
    forAll: { problem: estimates, bins: binCounts },
    assuming: {
      'the calibration error is 0': ({ problem: { clean, scorer }, bins }) =>
        calibrationError(scorer, clean, bins).eq(0),
    },
    check: ({ problem: { clean, scorer } }) => equal(meanError(scorer, clean), 0),
  }),
]);
