import {
  atMost,
  type Claim,
  claim,
  type Distribution,
  dot,
  empirical,
  equal,
  features,
  fnr,
  fpr,
  fractions,
  HALF,
  hinge,
  hingeMinimisers,
  iff,
  integers,
  linearProblems,
  linearScorer,
  lists,
  losses,
  lossTable,
  oneOf,
  probabilities,
  type Rational,
  ramp,
  record,
  regret,
  risk,
  scale,
  scoredProblems,
  scores,
  square,
  subtract,
  sum,
  svmMinimiser,
  topic,
  tuples,
  unhinged,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { hasInvertibleMoment, penalties } from './conditions.ts';
import { add, indicator, labelMean, linearRisk, mean, normSquared, signs } from './notation.ts';

/** P(Y ≠ sign s), FNR and FPR, when a score of 0 predicts `atZero`. */
function errorRates(scorer: Vector, on: Distribution, atZero: number): Rational[] {
  const says = (label: number, i: number): Rational => indicator((scorer[i].sign || atZero) === label);
  const missed = mean(on, (i) => says(-1, i).mul(on.eta[i]));
  const alarms = mean(on, (i) => says(1, i).mul(on.eta[i].complement()));
  return [missed.add(alarms), missed.div(on.prior), alarms.div(on.prior.complement())];
}

const modelRates = (scorer: Vector, on: Distribution): Rational[] => [
  risk(scorer, on, zeroOne),
  fnr(scorer, on),
  fpr(scorer, on),
];

/** The SVM's weights, and a rival at a random step from them. */
const svmProblems = record({
  problem: linearProblems(),
  lambda: penalties,
  step: fractions({ min: -1, max: 1 }),
}).map(({ problem: { clean, w }, lambda, step }) => {
  const best = svmMinimiser(clean, lambda);
  const hingeRisk = (weights: Vector): Rational => risk(linearScorer(weights, clean), clean, hinge);
  return { lambda, best, rival: add(best, scale(w, step.div(4))), hingeRisk };
});

export const basics: Claim[] = topic('basics', [
  claim({
    id: 'zero-one-risk',
    statement: 'the 0-1 risk is P(Y ≠ sign s), and FNR and FPR are that chance within each class',
    erratum: { condition: 'No score is 0, or sign 0 is a fair coin' },
    forAll: { problem: scoredProblems({ bothClasses: true }) },
    assuming: { 'no score is 0': ({ problem }) => !signs(problem.scorer).includes(0) },
    check: ({ problem: { clean, scorer } }) =>
      equal(modelRates(scorer, clean), errorRates(scorer, clean, 1), '(L, FNR, FPR) = error rates of sign s'),
  }),

  claim({
    id: 'zero-one-risk-coin',
    statement: 'the same holds for every scorer if sign 0 is a fair coin',
    forAll: { problem: scoredProblems({ bothClasses: true }) },
    nonTrivial: ({ problem }) => signs(problem.scorer).includes(0),
    check: ({ problem: { clean, scorer } }) =>
      equal(modelRates(scorer, clean), scale(add(errorRates(scorer, clean, 1), errorRates(scorer, clean, -1)), HALF)),
  }),

  claim({
    id: 'empirical-risk',
    statement: 'the risk on an empirical distribution is the weighted mean loss of its sample',
    forAll: {
      rows: lists(record({ x: tuples(scores, 1), label: oneOf([1, -1]), weight: integers(1, 100) }), { max: 32 }),
      loss: losses,
    },
    reaches: { 'a repeated x': ({ rows }) => new Set(rows.map(({ x }) => x.join())).size < rows.length },
    check: ({ rows, loss }) => {
      const weights = rows.map(({ weight }) => weight);
      const sample = empirical({ x: rows.map(({ x }) => x), labels: rows.map(({ label }) => label), weights });
      const each = rows.map(({ x, label, weight }) => loss.at(x[0])[label === 1 ? 'plus' : 'minus'].mul(weight));
      return equal(risk(features(sample).flat(), sample, loss), sum(each).div(weights.reduce((a, b) => a + b)));
    },
  }),

  claim({
    id: 'margin-losses',
    statement: 'hinge, square and ramp loss all derive from the unhinged loss 1 − yv',
    forAll: { v: scores },
    check: ({ v }) => [
      equal([unhinged.at(v).plus, unhinged.at(v).minus], [v.neg().add(1), v.add(1)]),
      equal(
        hinge.at(v).plus.mul(2),
        unhinged.at(v).plus.add(unhinged.at(v).plus.abs()),
        '2·hinge = unhinged + |unhinged|',
      ),
      equal(square.at(v).minus, unhinged.at(v).minus.pow(2), 'square = unhinged²'),
      equal(
        ramp.at(v).plus.mul(2),
        hinge.at(v).plus.sub(hinge.at(v.add(2)).plus),
        '2·ramp(v) = hinge(v) − hinge(v + 2)',
      ),
    ],
  }),

  claim({
    id: 'loss-tables',
    statement: 'at any finitely many scores, a loss table can take any values',
    forAll: {
      rows: lists(record({ score: scores, plus: probabilities, minus: probabilities })).filter(
        (rows) => new Set(rows.map(({ score }) => `${score}`)).size === rows.length,
      ),
    },
    nonTrivial: ({ rows }) => rows.length > 1,
    check: ({ rows }) =>
      rows.map(({ score, plus, minus }) => equal(Object.values(lossTable(rows).at(score)), [plus, minus])),
  }),

  claim({
    id: 'hinge-vertices',
    statement: 'without a penalty, the hinge risk is least at a vertex, where at least d margins equal 1',
    forAll: { problem: linearProblems({ atoms: { max: 4 } }).filter(hasInvertibleMoment) },
    check: ({ problem: { clean, w } }) =>
      hingeMinimisers(clean).map((vertex) => {
        const onMargin = linearScorer(vertex, clean).filter(
          (score, i) => score.abs().eq(1) && !clean.eta[i].eq(indicator(score.lt(0))),
        );
        return [
          atMost(linearRisk(vertex, clean, hinge), linearRisk(w, clean, hinge), 'L(vertex) ≤ L(w)'),
          atMost(w.length, onMargin.length, 'd ≤ margins equal to 1'),
        ];
      }),
  }),

  claim({
    id: 'svm-ball',
    statement: 'the soft-margin SVM w* has the least hinge risk in the ball of radius ‖w*‖',
    forAll: { svm: svmProblems },
    assuming: { '‖v‖ ≤ ‖w*‖': ({ svm }) => normSquared(svm.rival).le(normSquared(svm.best)) },
    nonTrivial: ({ svm }) => normSquared(subtract(svm.rival, svm.best)).gt(0),
    check: ({ svm: { best, rival, hingeRisk } }) => atMost(hingeRisk(best), hingeRisk(rival), 'L(w*) ≤ L(v)'),
  }),

  claim({
    id: 'svm-ball-penalised',
    statement: 'λ‖v − w*‖²/2 ≤ J(v) − J(w*), for the SVM objective J',
    forAll: { svm: svmProblems },
    nonTrivial: ({ svm }) => normSquared(subtract(svm.rival, svm.best)).gt(0),
    check: ({ svm: { lambda, best, rival, hingeRisk } }) => {
      const penalty = (w: Vector): Rational => lambda.mul(dot(w, w)).div(2);
      const objective = (w: Vector): Rational => penalty(w).add(hingeRisk(w));
      return atMost(
        penalty(subtract(rival, best)),
        objective(rival).sub(objective(best)),
        'λ‖v − w*‖²/2 ≤ J(v) − J(w*)',
      );
    },
    tight: true,
  }),

  claim({
    id: 'bayes-sign',
    statement: 's has no 0-1 regret ⇔ sign s is sign(2η − 1) at every atom',
    erratum: { condition: 'η ≠ ½' },
    forAll: { problem: scoredProblems() },
    assuming: { 'no η is ½': ({ problem }) => problem.clean.eta.every((eta) => !eta.eq(HALF)) },
    reaches: { 'an optimal scorer': ({ problem: { clean, scorer } }) => regret(scorer, clean, zeroOne).eq(0) },
    check: ({ problem: { clean, scorer } }) =>
      iff(equal(regret(scorer, clean, zeroOne), 0), equal(signs(scorer), signs(clean.eta.map(labelMean)))),
  }),
]);
