import { atMost, claim, equal, logistic, oneOf, rational, reals, topic, UndefinedError } from 'noisecheck';
import { integral, type Link, links } from 'noisecheck/asymptotics';
import { logisticRegression } from 'noisecheck/estimators';
import {
  BY_NEWTON,
  BY_QUADRATURE,
  chancesOn,
  crowds,
  type Design,
  derivative,
  designs,
  logisticLabellers,
  parameters,
  s,
  scaledLogisticCrowds,
  score,
  spansPlane,
} from './crowds.ts';

const BY_DIFFERENCES = { tolerance: 1e-5, reason: 'central differences with step 1e-5 are this far off at a kink' };
const margins = reals(-10, 10);

const logisticLoss = (t: number): number => logistic.at(rational(t)).plus.toNumber();
const printedLoss = (t: number): number => Math.log(1 + Math.exp(t));

/** ℓ(t) = −∫₀ᵗ σ(−x) dx. */
function matchedLoss(link: Link): (t: number) => number {
  const kinks = link.kinks?.flatMap((kink) => [-kink, kink]);
  return (t) => -integral((x) => link.probability(-x), 0, t, kinks);
}

/** L(θ) = E ℓ(Y·θ·X), where P(Y = 1) at each point of the design is given. */
function marginRisk(design: Design, etas: readonly number[], loss: (t: number) => number, theta: number[]): number {
  const risks = design.map((x, i) => etas[i] * loss(score(theta, x)) + (1 - etas[i]) * loss(-score(theta, x)));
  return risks.reduce((a, b) => a + b) / design.length;
}

function gradient(f: (theta: number[]) => number, theta: readonly number[]): number[] {
  return theta.map((value, j) => derivative((x) => f(theta.with(j, x)), value));
}

export const linksAndLosses = topic('links-and-losses', [
  claim({
    id: 'symmetric-link',
    statement: 'P(Y = y | x) = σ(y·θ·x) defines a distribution: σ(t) + σ(−t) = 1, and σ does not fall',
    forAll: { crowd: crowds, t: margins, rise: reals(0, 2), shift: oneOf([0]).map(Number) },
    assuming: { 'a link centred on 0': { holds: ({ shift }) => shift === 0, without: { shift: reals(-1, 1) } } },
    check: ({ crowd: { link }, t, rise, shift }) => {
      const sigma = (x: number): number => link.probability(x - shift);
      return [
        equal(sigma(t) + sigma(-t), 1, 'σ(t) + σ(−t) = 1'),
        atMost(sigma(t), sigma(t + rise), 'σ(t) ≤ σ(t + rise)'),
      ];
    },
    numeric: { tolerance: 1e-14, reason: 'the links are computed in doubles' },
  }),
  claim({
    id: 'logistic-loss-sign',
    statement: 'ℓ′(t) = −s(−t), for ℓ(t) = ln(1 + e⁻ᵗ)',
    forAll: { t: margins },
    check: ({ t }) => equal(derivative(logisticLoss, t), -s(-t), 'ℓ′(t) = −s(−t)'),
    numeric: BY_DIFFERENCES,
  }),
  claim({
    id: 'logistic-loss-sign-as-printed',
    statement: 'ℓ′(t) = −s(−t), for ℓ(t) = ln(1 + eᵗ)',
    erratum: { printed: 'ℓ(t) = ln(1 + eᵗ)', correct: 'ℓ(t) = ln(1 + e⁻ᵗ)' },
    expected: 'refuted',
    remark: 'the exponent lacks its minus sign: see logistic-loss-sign',
    forAll: { t: margins },
    check: ({ t }) => equal(derivative(printedLoss, t), -s(-t), 'ℓ′(t) = −s(−t)'),
    numeric: BY_DIFFERENCES,
  }),
  claim({
    id: 'logistic-loss-sign-minimiser',
    statement: 'the printed loss ln(1 + eᵗ) is least at minus the logistic fit',
    forAll: { design: designs, theta: parameters },
    check: ({ design, theta }) => {
      const etas = chancesOn(design, links.lapse, theta);
      const opposite = logisticRegression(design, etas).coefficients.map((entry) => -entry);
      return equal(
        gradient((at) => marginRisk(design, etas, printedLoss, at), opposite),
        [0, 0],
        '∇L(−θ̂) = 0',
      );
    },
    nonTrivial: ({ design, theta }) => design.some((x) => score(theta, x) !== 0),
    numeric: BY_DIFFERENCES,
    runs: 200,
  }),
  claim({
    id: 'margin-loss-fisher-consistent',
    statement: 'θ* minimises E ℓ(Y·θ·X) for the loss with ℓ′(t) = −σ(−t), whatever the link and the law of X',
    forAll: { crowd: crowds, design: designs, theta: parameters, rival: parameters },
    check: ({ crowd: { link }, design, theta, rival }) => {
      const risk = (at: number[]): number => marginRisk(design, chancesOn(design, link, theta), matchedLoss(link), at);
      return [equal(gradient(risk, theta), [0, 0], '∇L(θ*) = 0'), atMost(risk(theta), risk(rival), 'L(θ*) ≤ L(rival)')];
    },
    nonTrivial: ({ design, theta }) => design.some((x) => score(theta, x) !== 0),
    numeric: BY_DIFFERENCES,
    runs: 100,
  }),
  claim({
    id: 'margin-loss-fisher-consistent-unique',
    statement: 'logistic regression on a population of logistic labels returns θ*',
    forAll: { design: designs, theta: parameters },
    assuming: { 'E[XXᵀ] ≻ 0': spansPlane },
    check: ({ design, theta }) =>
      equal(logisticRegression(design, chancesOn(design, links.logistic, theta)).coefficients, theta, 'θ̂ = θ*'),
    numeric: BY_NEWTON,
    runs: 300,
  }),
  claim({
    id: 'all-labels-loss-is-likelihood',
    statement: 'the matched loss is the negative log-likelihood, up to a factor and a constant',
    erratum: { condition: 'The link is logistic, at any scale' },
    forAll: { crowd: scaledLogisticCrowds, t: margins },
    assuming: logisticLabellers,
    check: ({ crowd: { link }, t }) => {
      if (link.probability(t) === 0) throw new UndefinedError('the likelihood is 0');
      // The factor and the constant are those that make the two agree to first order at 0.
      return equal(4 * link.slope(0) * matchedLoss(link)(t), -Math.log(2 * link.probability(t)), 'kℓ(t) = −ln 2σ(t)');
    },
    nonTrivial: ({ t }) => t !== 0,
    numeric: BY_QUADRATURE,
    runs: 300,
  }),
]);
