// Times the exact model and the runner beside Hypothesis and beside fast-check on doubles, in CPU time on one thread.
import * as assert from 'node:assert/strict';
import * as fc from 'fast-check';
import {
  auc,
  type ByLabel,
  ccn,
  claim,
  corrected,
  corrupt,
  type Domain,
  distribution,
  equal,
  integers,
  type Loss,
  logistic,
  oneOf,
  type Rational,
  rational,
  record,
  risk,
  scoredProblems,
  sln,
  symmetricNoise,
  tuples,
  verifyClaim,
  zeroOne,
} from 'noisecheck';
import { alignRows } from '../src/report/terminal/table.ts';
import { runPython } from './python.ts';

const ROUNDS = 9;
const SEARCHES = 21;

/** The fractions n/d that `keep` accepts, with d up to `greatest`, simplest first. */
function smallFractions(greatest: number, keep: (value: Rational) => boolean): Rational[] {
  const found = new Map<string, Rational>();
  for (let d = 1; d <= greatest; d++) {
    for (let n = 0; n <= 4 * d; n++)
      for (const value of [rational(n, d), rational(-n, d)]) found.set(`${value}`, value);
  }
  return [...found.values()].filter(keep);
}

const etas = smallFractions(12, (value) => value.ge(0) && value.le(1));
const rates = smallFractions(12, (value) => value.ge(0) && value.lt('1/2'));
const values = smallFractions(4, () => true);

interface Case<N> {
  readonly atoms: readonly { weight: number; eta: N; plus: N; minus: N }[];
  readonly rhoPlus: N;
  readonly rhoMinus: N;
}

function exactCases(size: number): Domain<Case<Rational>> {
  const [value, rate] = [oneOf(values), oneOf(rates)];
  const atom = record({ weight: integers(1, 12), eta: oneOf(etas), plus: value, minus: value });
  return record({ atoms: tuples(atom, size), rhoPlus: rate, rhoMinus: rate });
}

function doubleCases(size: number): fc.Arbitrary<Case<number>> {
  const from = (list: Rational[]): fc.Arbitrary<number> => fc.constantFrom(...list.map((value) => value.toNumber()));
  const atom = fc.record({
    weight: fc.integer({ min: 1, max: 12 }),
    eta: from(etas),
    plus: from(values),
    minus: from(values),
  });
  return fc.record({
    atoms: fc.array(atom, { minLength: size, maxLength: size }),
    rhoPlus: from(rates),
    rhoMinus: from(rates),
  });
}

/** Both sides of ccn-corrected-loss. Each atom has its own two loss values, or with `smooth` the logistic loss of a score. */
function exactSides({ atoms, rhoPlus, rhoMinus }: Case<Rational>, smooth: boolean): [Rational, Rational] {
  const total = atoms.reduce((sum, { weight }) => sum + weight, 0);
  const clean = distribution({
    mass: atoms.map(({ weight }) => rational(weight, total)),
    eta: atoms.map(({ eta }) => eta),
  });
  const noise = ccn(rhoPlus, rhoMinus);
  const loss: Loss = smooth ? logistic : { name: 'table', at: (index): ByLabel => atoms[index.toNumber()] };
  const scorer = atoms.map(({ plus }, i) => (smooth ? plus : i));
  return [risk(scorer, corrupt(clean, noise), corrected(loss, noise)), risk(scorer, clean, loss)];
}

function doubleSides({ atoms, rhoPlus, rhoMinus }: Case<number>, smooth: boolean): [number, number] {
  const total = atoms.reduce((sum, { weight }) => sum + weight, 0);
  const kappa = 1 - rhoPlus - rhoMinus;
  let [left, right] = [0, 0];
  for (const atom of atoms) {
    const [p, n] = [(atom.weight / total) * atom.eta, (atom.weight / total) * (1 - atom.eta)];
    const plus = smooth ? Math.log1p(Math.exp(-atom.plus)) : atom.plus;
    const minus = smooth ? Math.log1p(Math.exp(atom.plus)) : atom.minus;
    const gained = n * rhoMinus - p * rhoPlus;
    left +=
      ((p + gained) * ((1 - rhoMinus) * plus - rhoPlus * minus) +
        (n - gained) * ((1 - rhoPlus) * minus - rhoMinus * plus)) /
      kappa;
    right += p * plus + n * minus;
  }
  return [left, right];
}

async function cpuSeconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** The best time of each, in turns, so that a busy spell of the machine hits them alike. */
async function race(...works: (() => unknown)[]): Promise<number[]> {
  const best = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, work] of works.entries()) best[i] = Math.min(best[i], await cpuSeconds(work));
  }
  return best;
}

/** Seconds a case for the runner and for fast-check on doubles, after checking that they agree on shared cases. */
async function againstDoubles(size: number, smooth: boolean, runs: number): Promise<number[]> {
  for (const each of fc.sample(exactCases(size).arbitrary, 200)) {
    const rounded = JSON.parse(JSON.stringify(each), (_, value) =>
      typeof value === 'string' ? rational(value).toNumber() : value,
    );
    assert.ok(Math.abs(exactSides(each, smooth)[0].toNumber() - doubleSides(rounded, smooth)[0]) < 1e-9);
  }
  const unbiased = claim({
    id: 'ccn-corrected-loss',
    statement: 'L(s; D̄, ℓ̄) = L(s; D, ℓ)',
    forAll: { each: exactCases(size) },
    check: ({ each }) => equal(...exactSides(each, smooth)),
  });
  const nearlyUnbiased = fc.property(doubleCases(size), (each) => {
    const [left, right] = doubleSides(each, smooth);
    return Math.abs(left - right) < 1e-9;
  });
  const times = await race(
    // The guided search would add cases that the peer does not have.
    async () => assert.equal((await verifyClaim(unbiased, { runs, guided: false })).verdict, 'holds'),
    () => fc.assert(nearlyUnbiased, { numRuns: runs }),
  );
  return times.map((seconds) => seconds / runs);
}

async function minimalCounterexample(): Promise<{ seconds: number; sides: unknown }> {
  const printed = claim({
    id: 'sln-corrected-loss-as-printed',
    statement: 'L(s; D̄, ℓ) = L(s; D, ℓ̄)',
    forAll: { problem: scoredProblems({ noise: symmetricNoise }) },
    check: ({ problem: { clean, noise, noisy, scorer } }) =>
      equal(risk(scorer, noisy, zeroOne), risk(scorer, clean, corrected(zeroOne, noise))),
  });
  const times: number[] = [];
  for (let seed = 0; seed < SEARCHES; seed++) {
    // One search is too short for the CPU clock.
    const start = performance.now();
    await verifyClaim(printed, { seed });
    times.push((performance.now() - start) / 1000);
  }
  const sides = (await verifyClaim(printed)).counterexample?.sides.map(({ value }) => value);
  return { seconds: times.sort((a, b) => a - b)[SEARCHES >> 1], sides };
}

/** Exact risk and AUC on n atoms with distinct scores and bounded denominators. */
function workOn(size: number): { risk: () => unknown; auc: () => unknown } {
  const scorer = fc
    .sample(fc.integer({ min: -1e6, max: 1e6 }), { numRuns: size, seed: 1, unbiased: true })
    .map((n) => rational(n, 1000));
  const clean = distribution({
    mass: scorer.map(() => rational(1, size)),
    eta: scorer.map((_, i) => etas[i % etas.length]),
  });
  const noisy = corrupt(clean, sln('1/5'));
  const repeat = (work: () => unknown) => () => Array.from({ length: 1e5 / size }, work);
  return { risk: repeat(() => risk(scorer, noisy, zeroOne)), auc: repeat(() => auc(scorer, noisy)) };
}

const [small, smallPeer] = await againstDoubles(8, false, 20_000);
const [large, largePeer] = await againstDoubles(64, true, 2000);
const search = await minimalCounterexample();
const [thousand, tenThousand] = [workOn(1e3), workOn(1e4)];
const [risk3, risk4, auc3, auc4] = await race(thousand.risk, tenThousand.risk, thousand.auc, tenThousand.auc);

const shared = fc.sample(exactCases(8).arbitrary, 200);
const peer = runPython<{ answers: string[]; secondsACase: number; searchSeconds: number; searchSides: string[][] }>(
  'exact.py',
  [],
  JSON.stringify({ etas, rates, values, shared, cases: 1000, searches: SEARCHES }),
);
assert.deepEqual(
  peer.answers,
  shared.map((each) => `${exactSides(each, false)[0]}`),
);
assert.ok(
  peer.searchSides.some((sides) => `${sides}` === `${search.sides}`),
  'Hypothesis never ends on the same counterexample',
);

const micro = (seconds: number): string => `${(1e6 * seconds).toFixed(1)} µs`;
const faster = (work: string, name: string, ours: number, theirs: number, target: number): string[] => [
  ...[work, micro(ours), name, micro(theirs)],
  ...[`${(theirs / ours).toFixed(0)}× faster`, `≥ ${target} ${theirs / ours >= target ? 'met' : 'MISSED'}`],
];
const slower = (work: string, name: string, ours: number, theirs: number, target: number): string[] => [
  ...[work, micro(ours), name, micro(theirs)],
  ...[`${(ours / theirs).toFixed(2)}× the time`, `≤ ${target} ${ours / theirs <= target ? 'met' : 'MISSED'}`],
];
// n log n grows 13.3-fold over this range. The target leaves room for the processor's caches.
const growth = (work: string, few: number, many: number): string[] =>
  slower(`${work}, 10⁴ atoms`, '10³ atoms', many / 10, few / 100, 20);

console.log(
  alignRows([
    ['work', 'noisecheck', 'peer', '', 'ratio', 'target'],
    faster('one case, 8 atoms, small fractions', 'Hypothesis', small, peer.secondsACase, 75),
    slower('one case, 8 atoms, small fractions', 'fast-check, doubles', small, smallPeer, 2.5),
    slower('one case, 64 atoms, logistic loss', 'fast-check, doubles', large, largePeer, 5),
    faster('minimal counterexample', 'Hypothesis', search.seconds, peer.searchSeconds, 20),
    growth('exact risk', risk3, risk4),
    growth('exact AUC', auc3, auc4),
  ]).join('\n'),
);
