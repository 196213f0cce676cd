import * as model from 'noisecheck';
import { expect, test } from 'vitest';

const { ccn, corrected, distribution, empirical, hinge, lossTable, pcn, UndefinedError } = model;

const two = distribution({ mass: ['1/2', '1/2'], eta: [1, 0] });
const positives = distribution({ mass: [1], eta: [1], x: [[1, 0]] });
const negatives = distribution({ mass: [1], eta: [0] });
const row = (score) => ({ score, plus: 0, minus: 0 });
const withEtas = (...eta) => distribution({ mass: eta.map(() => model.rational(1, eta.length)), eta });
const identity = [
  [1, 0],
  [0, 1],
];

test.each([
  ['mass[1] must be positive, not -1', () => distribution({ mass: [2, -1], eta: [0, 0] })],
  ['mass[0] must be positive, not 0', () => distribution({ mass: [0, 1], eta: [0, 0] })],
  [/^mass must sum to 1, not 1\/2$/, () => distribution({ mass: ['1/2'], eta: [0] })],
  ['A double such as 1 / 3 is rounded: write "1/3"', () => distribution({ mass: [1 / 3, 2 / 3], eta: [0, 0] })],
  ['mass must be a list that is not empty', () => distribution({ mass: [], eta: [] })],
  ['eta must be a list that is not empty', () => distribution({ mass: [1] })],
  ['eta[0] must be in [0, 1], not 3/2', () => distribution({ mass: [1], eta: ['3/2'] })],
  ['eta[0] must be in [0, 1], not -0.5', () => distribution({ mass: [1], eta: [-0.5] })],
  ['eta[0]: NaN is not a finite number', () => distribution({ mass: [1], eta: [Number.NaN] })],
  ['eta must have length 1, not 2', () => distribution({ mass: [1], eta: [0, 1] })],
  ['x must have length 1, not 2', () => distribution({ mass: [1], eta: [0], x: [[1], [2]] })],
  ['x[0] must be a list', () => distribution({ mass: [1], eta: [0], x: [null] })],
  ['x[1] must have length 1, not 2', () => distribution({ mass: two.mass, eta: two.eta, x: [[1], [2, 3]] })],
  ['x[0][1]: "a" is not a number', () => distribution({ mass: [1], eta: [0], x: [[1, 'a']] })],
  ['labels[1] must be 1, 0 or -1, not 2', () => empirical({ labels: [1, 2] })],
  ['labels must not mix 0 and -1', () => empirical({ labels: [0, -1] })],
  ['weights[0] must be positive', () => empirical({ labels: [1], weights: [0] })],
  ['x must have length 1, not 2', () => empirical({ labels: [1], x: [[1], [2]] })],
  ['rho must be in [0, 1], not 2', () => model.sln(2)],
  ['rhoPlus must be in [0, 1]', () => ccn(2, 0)],
  ['rhoMinus must be in [0, 1]', () => ccn(0, 2)],
  ['labelled must be in [0, 1]', () => model.positiveUnlabelled(2)],
  ['rho[1] must be in [0, 1]', () => model.idn([0, 2])],
  ['rhoPlus[0] must be in [0, 1]', () => model.iln([2], [0])],
  ['rhoMinus must have length 1, not 2', () => model.iln([0], [0, 0])],
  ['noise must have rates for 2 atoms, not 1', () => model.corrupt(two, model.idn([0]))],
  ['noise must have rates for 2 atoms, not 3', () => model.consistency(two, model.idn([0, 0, 0]))],
  ['alpha must be in [0, 1]', () => model.contaminate(two, { alpha: 2, beta: 0, prior: 0.5 })],
  ['beta must be in [0, 1]', () => model.contaminate(two, { alpha: 0, beta: 2, prior: 0.5 })],
  ['prior must be in [0, 1]', () => model.contaminate(two, { alpha: 0, beta: 0, prior: 2 })],
  ['alpha, beta and prior leave atom 1 without mass', () => model.contaminate(two, { alpha: 0, beta: 1, prior: 0.5 })],
  ['must not fall below η = 1/2, nor rise above it', () => pcn(withEtas('3/4', 1), (eta) => eta.div(3))],
  [
    'fPlus − fMinus must not rise with η',
    () =>
      pcn(
        withEtas(0, '1/3'),
        (eta) => eta,
        () => 0,
      ),
  ],
  ['fPlus + fMinus must be below 1', () => pcn(two, () => '1/2')],
  [
    'must depend on η alone',
    () => {
      let calls = 0;
      pcn(withEtas(0, 0), () => `${calls++}/10`);
    },
  ],
  ['cost: "x" is not a number', () => model.costSensitive('x')],
  ['rows[0].score: ', () => lossTable([row('x')])],
  ['rows[0].plus: ', () => lossTable([{ ...row(0), plus: 'x' }])],
  ['rows[0].minus: ', () => lossTable([{ ...row(0), minus: 'x' }])],
  ['rows list the score 1 twice', () => lossTable([row(1), row(0), row('2/2')])],
  ['exponential: Infinity is not a finite number', () => model.exponential.at(model.rational(710))],
  ['noise must be symmetric or class-conditional', () => corrected(hinge, model.idn([0]))],
  ['scorer must have length 2, not 1', () => model.risk([1], two, hinge)],
  ['members must be a list that is not empty', () => model.minimisers([], (value) => value)],
  ['x is missing', () => model.meanOperator(two)],
  ['w must have length 2, not 1', () => model.linearScorer([1], positives)],
  ['lambda must be positive, not 0', () => model.unhingedMinimiser(positives, 0)],
  ['lambda must be positive, not 0', () => model.svmMinimiser(positives, 0)],
  ['mass must sum to 1, not 2', () => model.multiclassDistribution({ mass: [2], eta: [[1, 0]] })],
  ['mass[0] must be positive', () => model.multiclassDistribution({ mass: [0], eta: [[1, 0]] })],
  ['eta[0] must sum to 1, not 2', () => model.multiclassDistribution({ mass: [1], eta: [[1, 1]] })],
  [
    'transition[1] must sum to 1, not 0',
    () =>
      model.transitionMatrix([
        [1, 0],
        [0, 0],
      ]),
  ],
  ['transition must be square, not 1 × 2', () => model.transitionMatrix([[1, 0]])],
  ['classes must be 2, 3, …, not 1', () => model.uniformTransition(1, 0)],
  ['classes must be 2, 3, …, not 2.5', () => model.uniformTransition(2.5, 0)],
  ['rho must be in [0, 1]', () => model.uniformTransition(2, 2)],
  ['losses must have length 2, not 1', () => model.backwardCorrected([1], identity)],
  [
    'losses must have length 1, not 2',
    () => model.multiclassRisk(identity, model.multiclassDistribution({ mass: [1], eta: [[1, 0]] })),
  ],
  [
    'transition has 2 classes, but the distribution has 3',
    () => model.corruptMulticlass(model.multiclassDistribution({ mass: [1], eta: [[1, 0, 0]] }), identity),
  ],
])('bad input: %s', (message, build) => {
  expect(build).toThrow(RangeError);
  expect(build).not.toThrow(UndefinedError);
  expect(build).toThrow(message);
});

test.each([
  ['rhoPlus + rhoMinus is 1, so the correction is singular', () => corrected(hinge, ccn('1/3', '2/3'))],
  ['transition is singular', () => model.backwardCorrected([1, 2], model.uniformTransition(2, '1/2'))],
  ['this needs both classes, but the prior is 1', () => model.auc([0], positives)],
  ['this needs both classes, but the prior is 0', () => model.balancedRisk([0], negatives, hinge)],
  ['unhinged loss has no least risk', () => model.bayesRisk(two, model.unhinged)],
  ['corrected hinge has no least risk at η = 1,', () => model.bayesRisk(positives, corrected(hinge, model.sln('1/4')))],
  ['corrected hinge has no least risk at η = 0,', () => model.bayesRisk(negatives, corrected(hinge, model.sln('1/4')))],
  ['E[XXᵀ] is singular', () => model.squareMinimiser(positives)],
  ['x does not span the space', () => model.hingeMinimisers(positives)],
])('undefined: %s', (message, compute) => {
  expect(compute).toThrow(UndefinedError);
  expect(compute).toThrow(message);
});

test('hingeMinimisers states its limit', () => {
  const sample = (rows) =>
    empirical({ labels: Array(rows).fill(1), x: Array.from({ length: rows }, (_, i) => [1, i]) });
  expect(() => model.hingeMinimisers(sample(201))).toThrow('the hinge risk has 20100 vertices; the limit is 20000');
});
