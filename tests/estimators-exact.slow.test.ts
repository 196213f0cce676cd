// Each floating-point estimator, against the exact model on small problems.
import * as exact from 'noisecheck';
import { atMost, claim, classNoise, equal, linearProblems, oneOf, rational, scoredProblems } from 'noisecheck';
import * as estimators from 'noisecheck/estimators';
import { testClaims } from 'noisecheck/vitest';
import { isotonic, isotronPath } from '../properties/menon/exact-isotron.ts';

const doubles = (values) => values.map((value) => value.toNumber());
const rates = (noise) => ({ rhoPlus: noise.rhoPlus.toNumber(), rhoMinus: noise.rhoMinus.toNumber() });
/** A population as a learner's arguments: soft labels η, weighted by mass. */
const asSample = (of, options) => [of.x.map(doubles), doubles(of.eta), { weights: doubles(of.mass), ...options }];
/** The same for a metric of scores, or of the predictions that they make. */
const asScored = (of, values) => [doubles(of.eta), values, { weights: doubles(of.mass) }];
const predictions = (scorer) => scorer.map(({ sign }) => (sign + 1) / 2);

const tie = (id, forAll, check) =>
  claim({
    id: `estimator-${id}`,
    statement: 'estimator = exact model',
    forAll,
    check,
    runs: 300,
    numeric: { tolerance: 1e-8, reason: 'doubles, and solvers that stop at 1e-9' },
  });

const atoms = { max: 8 };
const linear = linearProblems({ atoms });
const lambda = oneOf(['1', '1/100', '5', '1/100000'].map((text) => rational(text)));
/** Corrections divide by κ and by the prior, and so magnify rounding by their reciprocals. */
const conditioned = ({ noise, clean }) => noise.kappa.gt(0.01) && clean.prior.gt(0.01) && clean.prior.lt(0.99);
const noisyScored = scoredProblems({ noise: classNoise, atoms }).filter(conditioned);

testClaims([
  tie('unhinged', { problem: linear, lambda }, ({ problem: { clean }, lambda }) =>
    equal(
      estimators.unhingedClassifier(...asSample(clean, { lambda: lambda.toNumber() })).coefficients,
      exact.unhingedMinimiser(clean, lambda),
    ),
  ),

  tie('balanced-unhinged', { problem: linear.filter(conditioned) }, ({ problem: { clean } }) => {
    const { plus, minus } = exact.centroids(clean);
    const fit = estimators.balancedUnhingedClassifier(...asSample(clean, { lambda: 2, intercept: true }));
    const scores = estimators.linearScores(fit, clean.x.map(doubles));
    return [
      equal(fit.coefficients, exact.scale(exact.subtract(plus, minus), '1/2')),
      equal(
        exact.expectation(
          scores.map((score) => rational(score)),
          clean,
        ),
        0,
      ),
    ];
  }),

  tie('least-squares', { problem: linear }, ({ problem: { clean } }) => {
    const fit = estimators.leastSquares(...asSample(clean));
    const riskOf = (w) => exact.risk(exact.linearScorer(w, clean), clean, exact.square);
    // squareMinimiser throws if a matrix that the fit called regular is singular.
    if (!fit.singular) return equal(riskOf(fit.coefficients), riskOf(exact.squareMinimiser(clean)));
    const shrunk = ridgeMinimiser(clean, rational(1, 100_000));
    return atMost(riskOf(fit.coefficients), riskOf(shrunk));
  }),

  tie('ridge', { problem: linear, lambda }, ({ problem: { clean }, lambda }) =>
    equal(
      estimators.ridge(...asSample(clean, { lambda: lambda.toNumber() })).coefficients,
      ridgeMinimiser(clean, lambda),
    ),
  ),

  tie('svm', { problem: linear, lambda }, ({ problem: { clean }, lambda }) => {
    const fit = estimators.linearSvm(...asSample(clean, { lambda: lambda.toNumber() }));
    const objective = (w) =>
      exact.risk(exact.linearScorer(w, clean), clean, exact.hinge).add(exact.dot(w, w).mul(lambda).div(2));
    const least = objective(exact.svmMinimiser(clean, lambda));
    return [
      fit.converged,
      equal(objective(fit.coefficients.map((w) => rational(w))), least),
      equal(fit.objective, least),
    ];
  }),

  tie(
    'backward-logistic',
    { problem: linearProblems({ noise: classNoise, atoms }).filter(conditioned) },
    ({ problem }) => {
      const { clean, noisy, noise } = problem;
      const fit = estimators.logisticRegression(...asSample(noisy, { lambda: 0.01, noise: rates(noise) }));
      const objective = (w) =>
        exact.risk(exact.linearScorer(w, clean), clean, exact.logistic).toNumber() + 0.005 * Math.hypot(...w) ** 2;
      const neighbours = fit.coefficients.flatMap((w, j) =>
        [-1e-3, 1e-3].map((step) => fit.coefficients.with(j, w + step)),
      );
      return [fit.converged, neighbours.map((w) => exact.lessThan(objective(fit.coefficients), objective(w)))];
    },
  ),

  tie('isotonic', { problem: scoredProblems({ atoms }) }, ({ problem: { clean, scorer } }) => {
    const { fitted } = estimators.isotonicRegression(doubles(scorer), doubles(clean.eta), {
      weights: doubles(clean.mass),
    });
    return equal([...fitted], isotonic(scorer, { mass: clean.mass, y: clean.eta }));
  }),

  tie('isotron', { problem: linearProblems({ atoms: { max: 5 } }) }, ({ problem: { clean } }) => {
    const path = isotronPath({ mass: clean.mass, x: clean.x, y: clean.eta }, exact.ONE, 3);
    // Scores that differ by less than rounding count as tied, and the paths then part.
    const unresolved = (gap) => gap.sign !== 0 && gap.abs().lt(1e-11);
    const tied = ({ w }) => clean.x.some((a) => clean.x.some((b) => unresolved(exact.dot(w, exact.subtract(a, b)))));
    const iterations = path.findIndex(tied) + 1 || path.length;
    return equal(estimators.isotron(...asSample(clean, { iterations })).coefficients, path[iterations - 1].w);
  }),

  tie('auc', { problem: noisyScored }, ({ problem: { clean, noisy, noise, scorer } }) => {
    const [labels, scores, options] = asScored(noisy, doubles(scorer));
    return [
      equal(estimators.auc(labels, scores, options), exact.auc(scorer, noisy)),
      equal(estimators.correctedAuc(labels, scores, rates(noise), options), exact.auc(scorer, clean)),
    ];
  }),

  tie('confusion', { problem: noisyScored }, ({ problem: { clean, noisy, noise, scorer } }) => {
    const cells = estimators.correctedConfusion(
      estimators.confusion(...asScored(noisy, predictions(scorer))),
      rates(noise),
    );
    const { truePositives, falsePositives, falseNegatives, trueNegatives } = exact.confusion(scorer, clean);
    return [
      equal([cells.tp, cells.fp, cells.fn, cells.tn], [truePositives, falsePositives, falseNegatives, trueNegatives]),
      equal(
        estimators.confusionMetric(cells, 'balanced-error'),
        exact.balancedRisk(scorer, clean, exact.zeroOne).div(2),
      ),
    ];
  }),

  tie('probabilities', { problem: noisyScored }, ({ problem: { clean, noisy, noise } }) => [
    equal(estimators.correctedProbability(noisy.prior.toNumber(), rates(noise)), clean.prior),
    equal(
      doubles(clean.eta).map((eta) => estimators.correctedThreshold(rates(noise), eta)),
      noisy.eta,
    ),
  ]),

  tie('noise-rates', { problem: noisyScored }, ({ problem: { clean, noise } }) => {
    const anchored = exact.distribution({
      mass: ['1/8', '3/8', ...exact.scale(clean.mass, '1/2')],
      eta: [0, 1, ...clean.eta],
    });
    const noisyEta = doubles(exact.corrupt(anchored, noise).eta);
    const { rhoPlus, rhoMinus, prior } = estimators.estimateNoise(noisyEta, { weights: doubles(anchored.mass) });
    return equal([rhoPlus, rhoMinus, prior], [noise.rhoPlus, noise.rhoMinus, anchored.prior]);
  }),
]);

function ridgeMinimiser(on, penalty) {
  const moments = exact.secondMoment(on).map((row, j) => row.with(j, row[j].add(penalty)));
  return exact.solve(moments, exact.meanOperator(on));
}
