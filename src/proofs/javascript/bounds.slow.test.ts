// No theorem rests on a bound that its user did not write, and every model of Z3's is run.
import {
  atMost,
  backwardCorrected,
  claim,
  classNoise,
  classProblems,
  dot,
  equal,
  exponential,
  fractions,
  greatest,
  hinge,
  integers,
  least,
  lessThan,
  linearProblems,
  lists,
  losses,
  multiclassProblems,
  probabilities,
  problems,
  rational,
  risk,
  scoredProblems,
  scores,
  sum,
  symmetricLosses,
  verifyClaim,
} from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { isAsExpected } from '../../claims/result.ts';
import { replayCase } from '../../claims/verify.ts';
import { proveClaim } from '../prove.ts';
import { STAND_INS } from './language/stand-ins.ts';

const RARE = rational(370, 1013);
const declare = (domain, check, more) =>
  claim({ id: 'c', statement: 's', forAll: { value: domain }, check: ({ value }) => check(value), ...more });
const prove = (declared, verdict = 'holds') =>
  proveClaim(declared, { verdict, expected: declared.expected, cases: 0 }, { seconds: 120 });
const rows = (entries) => Object.entries(entries).map(([name, parts]) => [name, ...parts]);

describe('a case beyond a default bound refutes, and can be saved', () => {
  const lightest = (share) => [problems(), ({ clean }) => atMost(greatest(clean.eta).mul(share), clean.prior)];

  test.each(
    rows({
      'a score': [scores, (s) => atMost(s, 5000)],
      'a score of an atom': [scoredProblems(), ({ clean, scorer }) => atMost(risk(scorer, clean, hinge), 101)],
      'a score in a class': [classProblems(), ({ scorers }) => scorers.flat().map((s) => atMost(-100, s))],
      'a coordinate': [linearProblems(), ({ w }) => atMost(dot(w, w), 48)],
      'a light atom': lightest('1e-9'),
      'an atom too light for doubles': lightest('1e-40'),
      'a light atom of K classes': [multiclassProblems({ classes: 2 }), ({ mass }) => atMost('1e-12', least(mass))],
      'a value of a table': [losses, (loss) => atMost(loss.at(rational(1)).plus, 10)],
      'the total of a table': [symmetricLosses, (loss) => atMost(sum(Object.values(loss.at(rational(1)))), 10)],
    }),
  )('%s', async (_, domain, check) => {
    const declared = declare(domain, check);
    const { verdict, reason, counterexample } = await prove(declared);
    expect(verdict, reason).toBe('refuted');
    expect(replayCase(declared, JSON.parse(JSON.stringify(counterexample.case))).verdict).toBe('refuted');
  });
});

describe('a proof that needs a default bound names it, and no other', () => {
  const likeliest = ({ eta }) => eta.map((row) => atMost('1/4', greatest(row)));

  test.each(
    rows({
      'K = 2, 3 and 4': [multiclassProblems(), likeliest],
      '1 to 3 dimensions': [linearProblems(), ({ w }) => w.length <= 3],
      '2 to 4 scorers': [classProblems(), ({ scorers }) => scorers.length <= 4],
      'one predictor': [multiclassProblems({ classes: 2 }), ({ predictors }) => predictors.length === 1],
      'lists that are not empty': [lists(scores), (list) => list.some(() => true)],
      // Beyond the bound, Z3's only cases are those in which a double overflows.
      'scores in [−100, 100]': [scores, (s) => s.abs().le(100) || exponential.at(s.mul(s)).plus.ge(0)],
    }),
  )('%s', async (bound, domain, check) => {
    const { verdict, proved, theorem } = await prove(declare(domain, check));
    expect([verdict, proved]).toEqual(['holds', undefined]);
    expect(theorem).toMatchObject({ status: 'bounded', atoms: undefined, within: [bound] });
  });

  test('backward correction is proved for the numbers of classes that are within reach', async () => {
    const { theorem } = await prove(
      declare(multiclassProblems({ transition: { invertible: true } }), ({ transition, predictor }) =>
        predictor.map((losses) =>
          equal(
            transition.map((row) => dot(row, backwardCorrected(losses, transition))),
            losses,
          ),
        ),
      ),
    );
    expect(theorem).toMatchObject({ status: 'bounded', atoms: undefined, within: ['K = 2'] });
  });

  test('a sum over scorers is not bounded by their default number', async () => {
    const { theorem } = await prove(
      declare(classProblems(), ({ scorers }) => atMost(sum(scorers.map(() => rational(1))), 4)),
    );
    expect(theorem).toMatchObject({ status: 'bounded', within: ['2 to 4 scorers'] });
  });

  test('a list with only a least length has no fixed one', async () => {
    const { theorem } = await prove(declare(lists(probabilities, { min: 8 }), (list) => atMost(sum(list), 8)));
    expect(theorem.status).toBe('unknown');
  });

  test.each(
    rows({
      scores: [
        scoredProblems({ scores: fractions({ min: -5, max: 5 }) }),
        (d) => atMost(risk(d.scorer, d.clean, hinge), 6),
      ],
      classes: [multiclassProblems({ classes: [2, 3, 4] }), likeliest],
      lengths: [lists(scores, { min: 1 }), (list) => list.some(() => true)],
    }),
  )('a bound that the user wrote is theirs: %s', async (_, domain, check) => {
    expect((await prove(declare(domain, check))).theorem.status).toBe('proved');
  });
});

describe("Z3's models", () => {
  test('one that throws is an error, with its case', async () => {
    const result = await prove(declare(probabilities, (p) => equal(p.sub(RARE).div(p.sub(RARE)), 1)));
    expect(result).toMatchObject({ verdict: 'error', counterexample: { parameters: { value: '370/1013' } } });
  });

  test.each([
    ['refuted', (p) => lessThan(p, '1/3')],
    ['vacuous', (p) => lessThan(p, '1/2')],
  ])('a claim that was vacuous in its tests is then %s', async (expected, check) => {
    const declared = declare(probabilities, check, { assuming: { rare: ({ value }) => value.eq(RARE) } });
    const tested = await verifyClaim(declared, { runs: 20, guided: false });
    const { verdict, proved } = await proveClaim(declared, tested, { seconds: 120 });
    expect([tested.verdict, verdict, proved]).toEqual(['vacuous', expected, undefined]);
  });

  test.each(
    rows({
      parity: [(n) => 2 * n !== 370_371, 'proved'],
      'a gap': [(n) => n <= 370_370 || n >= 370_371, 'proved'],
      'a square': [(n) => n <= n * n, 'proved'],
      'a root': [(n) => n * n !== 1013 ** 2, 'refuted'],
    }),
  )('whole numbers are integers: %s', async (_, check, status) => {
    expect((await prove(declare(integers(0, 1_000_000), check))).theorem.status).toBe(status);
  });
});

describe('a rare branch on which the interpreter is wrong is in no theorem', () => {
  const [fails, throws] = [() => false, () => rational(1).div(0)];
  for (const misread of [fails, throws]) STAND_INS.set(misread, () => true);
  const noisy = scoredProblems({ noise: classNoise });

  test.each(
    rows({
      'on a value': [probabilities, (p) => !p.eq(RARE) || fails()],
      'at an atom': [noisy, ({ noisy }) => noisy.eta.map((eta) => !eta.eq(RARE) || fails())],
      'at a pair of atoms': [
        noisy,
        ({ scorer }) => scorer.map((a) => scorer.map((b) => !a.sub(b).eq(RARE) || fails())),
      ],
      'on a sum': [noisy, ({ noisy, scorer }) => !risk(scorer, noisy, hinge).eq(RARE) || fails()],
      'on a mass': [noisy, ({ clean }) => clean.mass.map((mass) => !mass.eq(RARE) || fails())],
      'on a rate': [noisy, ({ noise }) => !noise.rhoMinus.eq(RARE) || fails()],
      'on a table': [symmetricLosses, (loss) => !loss.at(rational(1)).plus.eq(RARE) || fails()],
      'in a bounded proof': [
        noisy,
        ({ clean }) => [...clean.eta.toSorted((a, b) => a.compare(b))].map((eta) => !eta.eq(RARE) || fails()),
      ],
    }),
  )('%s', async (_, domain, check) => {
    expect((await prove(declare(domain, check))).verdict).toBe('refuted');
  });

  test('where the check throws', async () => {
    expect((await prove(declare(probabilities, (p) => !p.eq(RARE) || throws()))).verdict).toBe('error');
  });

  test('where only many atoms take it', async () => {
    const { theorem } = await prove(declare(problems(), ({ clean }) => sum(clean.eta).lt(1000) || fails()));
    expect(theorem).toMatchObject({ status: 'bounded', atoms: 3, reason: expect.stringContaining('branches') });
  });
});

test('a crash of the prover is an error', async () => {
  const crashes = () => true;
  STAND_INS.set(crashes, ([missing]) => missing.field);
  const result = await prove(declare(probabilities, () => crashes()));
  expect(result).toMatchObject({ verdict: 'error', reason: expect.stringContaining('the prover crashed: TypeError') });
});

test.each(
  rows({
    proved: [probabilities, (p) => atMost(p, 1), true],
    bounded: [linearProblems(), ({ w }) => atMost(0, dot(w, w)), false],
    unknown: [probabilities, (p) => !p.mul(p).eq('1/2'), false],
    unsupported: [probabilities, (p) => p.toNumber() <= 1, false],
  }),
)("expected: 'proved', where the status is %s", async (status, domain, check, passes) => {
  const declared = declare(domain, check, { expected: 'proved' });
  const tested = await verifyClaim(declared, { runs: 20, guided: false });
  const result = await proveClaim(declared, tested, { seconds: 120 });
  expect([tested.verdict, isAsExpected(tested)]).toEqual(['holds', true]);
  expect([result.theorem.status, isAsExpected(result)]).toEqual([status, passes]);
});
