// True claims as users write them.
import {
  anyOf,
  atMost,
  auc,
  aucRegret,
  balancedRisk,
  bayesRisk,
  ccn,
  claim,
  classNoise,
  classProblems,
  confusion,
  corrected,
  corrupt,
  equal,
  expectation,
  fnr,
  fpr,
  fractions,
  greatest,
  HALF,
  hinge,
  iff,
  implies,
  instanceLabelNoise,
  instanceNoise,
  integers,
  least,
  lessThan,
  lists,
  losses,
  minimisers,
  not,
  ONE,
  probabilities,
  problems,
  ramp,
  rational,
  record,
  regret,
  risk,
  sameSet,
  scale,
  scoredProblems,
  simplex,
  sln,
  square,
  symmetricNoise,
  tuples,
  verifyClaim,
  voteChance,
  voteNoise,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { proveClaim } from '../prove.ts';

async function prove(declaration) {
  const declared = claim({ id: 'c', statement: 's', ...declaration });
  return proveClaim(declared, await verifyClaim(declared, { runs: 40, guided: false }), { seconds: 120 });
}

const error = (scorer, on) => risk(scorer, on, zeroOne);
const symmetric = scoredProblems({ noise: symmetricNoise });
const byClass = scoredProblems({ noise: classNoise, bothClasses: true });
const byInstance = scoredProblems({ noise: instanceNoise });
const byBoth = scoredProblems({ noise: instanceLabelNoise });

describe('a theorem', () => {
  test.each(
    Object.entries({
      'the noisy prior': [
        byClass,
        ({ clean, noise, noisy }) => equal(noisy.prior, noise.kappa.mul(clean.prior).add(noise.rhoMinus)),
      ],
      'a prior is a probability': [byBoth, ({ noisy }) => noisy.prior.ge(0) && noisy.prior.le(1)],
      'noise moves the prior towards ½': [
        symmetric,
        ({ clean, noisy }) => atMost(noisy.prior.sub(HALF).abs(), clean.prior.sub(HALF).abs()),
      ],
      'noise moves the error by at most ρmax': [
        byInstance,
        ({ clean, noise, noisy, scorer }) =>
          atMost(error(scorer, noisy).sub(error(scorer, clean)).abs(), noise.maxRate),
      ],
      'noise raises the Bayes risk': [
        byInstance,
        ({ clean, noisy }) => atMost(bayesRisk(clean, zeroOne), bayesRisk(noisy, zeroOne)),
      ],
      'the Bayes risk is below both priors': [
        byBoth,
        ({ noisy }) => atMost(bayesRisk(noisy, zeroOne), noisy.prior.min(noisy.prior.complement())),
      ],
      'hinge bounds 0-1 loss': [
        byBoth,
        ({ noisy, scorer }) => atMost(error(scorer, noisy), risk(scorer, noisy, hinge)),
      ],
      'a regret is not negative': [
        byBoth,
        ({ noisy, scorer }) => [ramp, square, hinge].map((loss) => atMost(0, regret(scorer, noisy, loss))),
      ],
      'no noisy regret, no clean regret': [
        byInstance,
        ({ clean, noisy, scorer }) =>
          iff(regret(scorer, noisy, zeroOne).eq(0), equal(regret(scorer, clean, zeroOne), 0)),
      ],
      'better than chance stays so': [
        symmetric,
        ({ clean, noisy, scorer }) =>
          implies(lessThan(error(scorer, clean), HALF), lessThan(error(scorer, noisy), HALF)),
      ],
      'error rates': [
        byClass,
        ({ noisy, scorer }) => [
          atMost(fnr(scorer, noisy), 1),
          atMost(0, fpr(scorer, noisy)),
          atMost(balancedRisk(scorer, noisy, zeroOne), 2),
        ],
      ],
      'the confusion matrix': [
        byBoth,
        ({ noisy, scorer }) => Object.values(confusion(scorer, noisy)).map((mass) => atMost(0, mass)),
      ],
      'an AUC is a probability': [
        byClass,
        ({ clean, scorer }) => [atMost(0, auc(scorer, clean)), atMost(auc(scorer, clean), 1)],
      ],
      'the reversed scorer': [
        byClass,
        ({ noisy, scorer }) => equal(auc(scale(scorer, -1), noisy), auc(scorer, noisy).complement()),
      ],
      'η has the best AUC': [
        byClass,
        ({ clean, scorer }) => [atMost(0, aucRegret(scorer, clean)), atMost(HALF, auc(clean.eta, clean))],
      ],
      'noise moves the AUC towards ½': [
        byClass,
        ({ clean, noisy, scorer }) => atMost(auc(scorer, noisy).sub(HALF).abs(), auc(scorer, clean).sub(HALF).abs()),
      ],
      'a variance': [
        byInstance,
        ({ clean }) => {
          const variance = expectation(
            clean.eta.map((eta) => eta.sub(clean.prior).pow(2)),
            clean,
          );
          return [atMost(0, variance), atMost(variance, '1/4')];
        },
      ],
      'a mean lies between the extremes': [
        byBoth,
        ({ noisy }) => [atMost(least(noisy.eta), noisy.prior), atMost(noisy.prior, greatest(noisy.eta))],
      ],
      'a filter and a reduce': [
        byBoth,
        ({ clean }) =>
          atMost(
            clean.mass.filter((_, i) => clean.eta[i].ge(HALF)).reduce((a, b) => a.add(b), ZERO),
            clean.prior.mul(2),
          ),
      ],
      'two noises make one': [
        symmetric,
        ({ clean, noise: { rho }, noisy }) =>
          equal(corrupt(noisy, sln(rho)).eta, corrupt(clean, sln(rho.mul(rho.complement()).mul(2))).eta),
      ],
      'three votes sharpen η': [
        problems(),
        ({ clean }) =>
          corrupt(clean, voteNoise(clean, 3)).eta.map((eta, i) =>
            implies(clean.eta[i].ge(HALF), atMost(clean.eta[i], eta)),
          ),
      ],
      'the order of any number of scorers': [
        classProblems({ noise: symmetricNoise }),
        ({ clean, noisy, scorers }) =>
          scorers.map((s) =>
            scorers.map((t) => iff(...[clean, noisy].map((on) => atMost(error(s, on), error(t, on))))),
          ),
      ],
      'a majority of three': [tuples(fractions({ min: HALF, max: 1 }), 3), (p) => atMost(least(p), voteChance(p))],
      'any odd panel': [
        record({ k: integers(0, 5), p: fractions({ min: HALF, max: 1 }) }),
        ({ k, p }) => atMost(p, voteChance(Array(2 * k + 1).fill(p))),
      ],
      'a bound written as a double': [probabilities, (p) => atMost(p.mul('0.3'), 0.3)],
      'a point of a simplex': [simplex(3), (p) => [equal(p[0].add(p[1]).add(p[2]), 1), atMost('1/3', greatest(p))]],
      'a wide whole number': [integers(1, 1e6), (n) => lessThan(rational(n, n + 1), ONE)],
    }),
  )('%s', async (_, [domain, check]) => {
    const { theorem, proved } = await prove({ forAll: { value: domain }, check: ({ value }) => check(value) });
    expect([theorem, proved]).toEqual([{ status: 'proved', obligations: expect.any(Number) }, true]);
  });

  test('for any loss, under a hypothesis, with a construction', async () => {
    const { theorem } = await prove({
      forAll: { problem: scoredProblems(), a: probabilities, b: probabilities, loss: losses },
      assuming: { invertible: ({ a, b }) => !a.add(b).eq(1) },
      construct: ({ a, b, loss }) => corrected(loss, ccn(a, b)),
      check: ({ problem: { clean, scorer }, a, b, loss }, bar) =>
        equal(risk(scorer, corrupt(clean, ccn(a, b)), bar), risk(scorer, clean, loss)),
    });
    expect(theorem.status).toBe('proved');
  });
});

test('the minimisers in a class are proved for each of its default sizes', async () => {
  const { theorem } = await prove({
    forAll: { problem: classProblems({ noise: symmetricNoise }) },
    check: ({ problem: { clean, noisy, scorers } }) =>
      sameSet(...[clean, noisy].map((on) => minimisers(scorers, (s) => error(s, on)))),
  });
  expect(theorem).toMatchObject({ status: 'bounded', atoms: undefined, within: ['2 to 4 scorers'] });
});

test('a loop gets a bounded proof, which says what stopped the theorem', async () => {
  const check = ({ problem: { clean } }) => {
    let total = ZERO;
    for (let i = 0; i < clean.size; i++) total = total.add(clean.mass[i].mul(clean.eta[i]));
    return equal(total, clean.prior);
  };
  const { theorem, proved } = await prove({ forAll: { problem: problems() }, check });
  expect(theorem).toMatchObject({ status: 'bounded', atoms: 3, reason: 'a loop over atoms: use map, every or sum' });
  expect(proved).toBeUndefined();
});

test('a panel of unknown size gets a bounded proof', async () => {
  const { theorem } = await prove({
    forAll: { p: lists(probabilities, { min: 1 }) },
    check: ({ p }) => anyOf(atMost(voteChance(p), 1)),
  });
  expect(theorem).toMatchObject({ status: 'bounded', atoms: 3 });
});

test('a needle is an ordinary counterexample', async () => {
  const result = await prove({
    forAll: { p: probabilities, q: probabilities },
    check: ({ p }) => !p.eq('370/1013'),
  });
  expect(result).toMatchObject({ verdict: 'refuted', theorem: { status: 'refuted' } });
  expect(result.counterexample.parameters).toEqual({ p: '370/1013', q: '0' });
  expect(result.proved).toBeUndefined();
});

test('Z3 solves several equations at once: two labellers do not identify their error rates', async () => {
  const [good, bad] = [fractions({ above: HALF, max: 1 }), fractions({ min: 0, below: HALF })];
  const crowd = record({ prior: fractions({ above: 0, below: 1 }), hits: tuples(good, 2), alarms: tuples(bad, 2) });
  const moments = ({ prior, hits, alarms }) =>
    [(p) => p[0], (p) => p[1], (p) => p[0].mul(p[1])].map((of) =>
      prior.mulAdd(of(hits), prior.complement(), of(alarms)),
    );
  const { verdict, theorem } = await prove({
    forAll: { a: crowd, b: crowd },
    assuming: { 'the crowds differ': ({ a, b }) => JSON.stringify(a) !== JSON.stringify(b) },
    check: ({ a, b }) => not(equal(moments(a), moments(b))),
  });
  expect([verdict, theorem.status]).toEqual(['refuted', 'refuted']);
});

test('an irrational counterexample leaves the claim as tested', async () => {
  const result = await prove({ forAll: { p: probabilities }, check: ({ p }) => !p.mul(p).eq(HALF) });
  expect(result).toMatchObject({ verdict: 'holds', theorem: { status: 'unknown' } });
});

test('proofs that are asked for together do not disturb each other', async () => {
  const bounds = ['1/4', '1/3', '1/2'].map((bound) =>
    prove({ forAll: { p: probabilities }, check: ({ p }) => atMost(p.mul(p.complement()), rational(bound)) }),
  );
  expect((await Promise.all(bounds)).map(({ theorem }) => theorem.status)).toEqual(['proved', 'proved', 'proved']);
});
