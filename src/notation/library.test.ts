// Each function of the library against the model's function of the same name.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rational, rational } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { auc, aucRegret } from '../model/auc.ts';
import { distribution } from '../model/distribution.ts';
import {
  corrected,
  costSensitive,
  exponential,
  hinge,
  logistic,
  ramp,
  square,
  unhinged,
  zeroOne,
} from '../model/losses.ts';
import {
  backwardCorrected,
  corruptMulticlass,
  multiclassDistribution,
  multiclassRisk,
  uniformTransition,
} from '../model/multiclass.ts';
import { ccn, corrupt, idn, iln, positiveUnlabelled, sln } from '../model/noise.ts';
import { balancedRisk, bayesRisk, confusion, fnr, fpr, regret, risk } from '../model/risk.ts';
import { compileFormula } from './evaluate/compile.ts';
import { LIBRARY, PRIVATE } from './library.ts';
import { readExpression } from './read.ts';

const fraction = (min, max, denominator) => fc.integer({ min, max }).map((n) => rational(n, denominator));
const [unit, score] = [fraction(0, 6, 6), fraction(-5, 5, 2)];
const shares = (weights) =>
  weights.map((weight) =>
    rational(
      weight,
      weights.reduce((a, b) => a + b),
    ),
  );

const atom = fc.record({ weight: fc.integer({ min: 1, max: 5 }), eta: unit, s: score, r: unit, t: unit });
const lists = (minLength, maxLength, weight) => ({
  arbitrary: fc.array(atom, { minLength, maxLength, size: 'max' }),
  weight,
});
const cases = fc
  .record({ atoms: fc.oneof(lists(1, 4, 19), lists(33, 64, 1)), a: unit, b: unit })
  .map(({ atoms, a, b }) => {
    const column = (name) => atoms.map((each) => each[name]);
    const D = distribution({ mass: shares(column('weight')), eta: column('eta') });
    return { D, s: column('s'), r: column('r'), t: column('t'), a, b };
  });

const dot = (values, s) => Rational.sum(values.map((value, x) => value.mul(s[x])));
const masses = ({ joint }, { s, r }) =>
  dot(
    joint.map(({ plus }) => plus),
    s,
  ).add(
    dot(
      joint.map(({ minus }) => minus),
      r,
    ),
  );
const massesOf = (noisy) => `sum(x in X: ${noisy}(x, 1) * s(x) + ${noisy}(x, -1) * r(x))`;

const LOSSES = [
  ...Object.entries({ zeroOne, hinge, square, ramp, logistic, exponential }).map(([name, loss]) => [name, () => loss]),
  ['costSensitive(3*a - 1)', ({ a }) => costSensitive(a.mul(3).sub(1))],
  ['corrected(hinge, a, b)', ({ a, b }) => corrected(hinge, ccn(a, b))],
  ['corrected(costSensitive(1/3), a/4, b/4)', ({ a, b }) => corrected(costSensitive('1/3'), ccn(a.div(4), b.div(4)))],
];

const PAIRS = [
  ['sum(x in X: mass(D, x) * s(x))', ({ D, s }) => dot(D.mass, s)],
  ['sum(x in X: eta(D, x) * s(x))', ({ D, s }) => dot(D.eta, s)],
  ['prior(D)', ({ D }) => D.prior],
  [massesOf('sln(D, a)'), (c) => masses(corrupt(c.D, sln(c.a)), c)],
  [massesOf('ccn(D, a, b)'), (c) => masses(corrupt(c.D, ccn(c.a, c.b)), c)],
  [massesOf('ccn(D, a/2, 0)'), (c) => masses(corrupt(c.D, positiveUnlabelled(c.a.div(2).complement())), c)],
  ['1 - a - b', ({ a, b }) => ccn(a, b).kappa],
  [massesOf('idn(D, r)'), (c) => masses(corrupt(c.D, idn(c.r)), c)],
  [massesOf('iln(D, r, t)'), (c) => masses(corrupt(c.D, iln(c.r, c.t)), c)],
  ['risk(s, D, unhinged)', ({ s, D }) => risk(s, D, unhinged)],
  ['balancedRisk(s, D, hinge)', ({ s, D }) => balancedRisk(s, D, hinge)],
  ...Object.entries({ fpr, fnr, auc, aucRegret }).map(([name, f]) => [`${name}(s, D)`, ({ s, D }) => f(s, D)]),
  ...LOSSES.flatMap(([name, loss]) => [
    [`risk(s, D, ${name})`, (c) => risk(c.s, c.D, loss(c))],
    [`bayesRisk(D, ${name})`, (c) => bayesRisk(c.D, loss(c))],
  ]),
  ...Object.entries({
    truePositives: [1, 1],
    falseNegatives: [1, -1],
    falsePositives: [-1, 1],
    trueNegatives: [-1, -1],
  }).map(([cell, [y, v]]) => [`sum(x in X: D(x, ${y}) * zeroOne(${-v}, s(x)))`, ({ s, D }) => confusion(s, D)[cell]]),
  ['regret(s, D, square)', ({ s, D }) => regret(s, D, square)],
];

function orNone(run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof UndefinedError) return undefined;
    throw error;
  }
}

test.each(PAIRS)('%s', (text, model) => {
  const objective = readExpression(`for D distribution\nfor s(X), r(X), t(X), a, b real\nof ${text}`, 'f');
  const compiled = compileFormula(objective);
  const agrees = (given) => {
    const values = { ...given, D: given.D.joint.map(({ plus, minus }) => [plus, minus]) };
    const ours = orNone(() => compiled.at({ X: given.D.size }, values).value(objective.of.core));
    const theirs = orNone(() => model(given));
    // The model rounds these two losses to doubles.
    if (/logistic|exponential/.test(text)) expect(ours.approximate).toBeCloseTo(theirs.toNumber(), 12);
    else expect(ours && `${ours.exact}`).toBe(theirs && `${theirs}`);
  };
  fc.assert(fc.property(cases, agrees), { seed: 1, numRuns: 80 });
});

test('corrupt and risk with three classes', () => {
  const text =
    'classes 3\nfor D distribution\nfor T(Y, Y) simplex\nfor c(X, Y) real\nlet l(y, row) = row(y)\nof risk(c, corrupt(D, T), l)';
  const objective = readExpression(text, 'f');
  const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const law = (length) => list(fc.integer({ min: 1, max: 5 }), length).map(shares);
  const agrees = (joint, T, c) => {
    const D = [joint.slice(0, 3), joint.slice(3)];
    const { exact } = compileFormula(objective).at({ X: 2 }, { D, T, c }).value(objective.of.core);
    expect(exact).toEqual(multiclassRisk(c, corruptMulticlass({ joint: D }, T)));
  };
  fc.assert(fc.property(law(6), list(law(3), 3), list(list(score, 3), 2), agrees), { seed: 1, numRuns: 30 });
});

test('even flips and the backward correction, with three classes', () => {
  const text = `classes 3
    for D distribution
    for c(X, Y), rho real
    let even(k in Y, j in Y) = if k = j then 1 - rho else rho / (K - 1)
    of E(x, y ~ corrupt(D, even): c(x, y))`;
  const objective = readExpression(text, 'f');
  const row = (item) => fc.tuple(item, item, item);
  const law = row(fc.integer({ min: 1, max: 5 })).map(shares);
  const agrees = (mass, eta, costs, rho) => {
    const [clean, T] = [multiclassDistribution({ mass, eta }), uniformTransition(3, rho)];
    const D = eta.map((chances, x) => chances.map((chance) => chance.mul(mass[x])));
    const c = costs.map((each) => backwardCorrected(each, T));
    const { exact } = compileFormula(objective).at({ X: 3 }, { D, c, rho }).value(objective.of.core);
    expect(exact).toEqual(multiclassRisk(costs, clean));
    expect([clean.mass, clean.eta].map(String)).toEqual([mass, eta].map(String));
  };
  fc.assert(fc.property(law, row(law), row(row(score)), fraction(0, 5, 5), agrees), { seed: 1, numRuns: 30 });
});

test('no public function is left out here', () => {
  const names = [...LIBRARY.matchAll(/^define (\w+)\(/gm)]
    .map(([, name]) => name)
    .filter((name) => !PRIVATE.test(name));
  const used = new Set(PAIRS.flatMap(([text]) => text.match(/\w+/g)));
  expect(names.filter((name) => !used.has(name))).toEqual(['corrupt']);
});
