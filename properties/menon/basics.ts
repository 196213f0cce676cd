import {
  atMost,
  type Claim,
  claim,
  dot,
  empirical,
  equal,
  features,
  fractions,
  hinge,
  hingeMinimisers,
  integers,
  linearProblems,
  linearScorer,
  lists,
  losses,
  lossTable,
  oneOf,
  probabilities,
  type Rational,
  record,
  risk,
  scale,
  scores,
  subtract,
  sum,
  svmMinimiser,
  topic,
  tuples,
  type Vector,
} from 'noisecheck';
import { hasInvertibleMoment, penalties } from './conditions.ts';
import { add, indicator, linearRisk, normSquared } from './notation.ts';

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
]);
