import { lists, record } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, leafDomain } from '../../domains/scalars.ts';
import { format } from '../../domains/shown.ts';
import { rational } from '../../exact/rational.ts';
import { indices } from '../../numeric/shares.ts';
import { ANY_FINITE, type Answer, mapEntries, sizeOf, times, type Value, valueIn } from '../contract/answer.ts';
import { type Call, rowCount } from '../contract/call.ts';
import { byClasses, classCounts, commonCounts, FEW_CLASSES, isClass } from '../contract/classes.ts';
import { gradientCaveat, gradientDecided, missIn } from '../contract/compare.ts';
import { allowance, type Conventions } from '../contract/conventions.ts';
import { differencesAt } from '../contract/differences.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { isHalf, roundedTo, roundingAt } from '../contract/precision.ts';
import { type Case, type Fault, type Probe, type Search, searchOf } from '../contract/probe.ts';
import { emptied } from '../contract/row-conventions.ts';
import { sizeTraits, TIERS, type Tier, tierOf } from '../contract/tiers.ts';
import { withRows } from '../contract/weighted-rows.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { classLabels, forEachClass, lossScores, rangeOf } from '../inputs/numbers.ts';
import { labelTraits } from '../inputs/rows.ts';
import { classLossRefusal, logSoftmax } from '../losses/class-loss.ts';
import { type LogitRow, learningProbe, lossCall, lossIn, lossPlace, lossProbe } from '../losses/open-loss.ts';

/** Two scorers, a and b, on one clean sample. */
interface Contest {
  readonly classes: number;
  /** "3:1": the noisy image has each row three times with its own label, and once with each other label. */
  readonly odds: string;
  readonly rows: readonly { readonly label: number; readonly a: readonly number[]; readonly b: readonly number[] }[];
}

const ODDS = ['2:1', '3:1', '3:2', '5:4', '9:1'];
/** Only for steering, which then needs no K² logits. */
const NO_NOISE = '1:0';
const BISECTIONS = 30;
/** A noisy image has K² logits for each clean row. This many cost as much as one small case. */
const NUMBERS_A_CASE = 5000;
const GREATEST_COST = 200;

/** Unlike `oneOf`, it lets steering put other odds in their place. */
const oddsAmong = (odds: readonly string[]): Domain<string> => leafDomain(choiceLeaf(odds));

function contests(conventions: Conventions, tier: Tier, drawn: readonly number[]): Domain<Contest> {
  function member(classes: number): Domain<Omit<Contest, 'classes'>> {
    const logits = forEachClass(lossScores(conventions, tier), classes);
    const row = record({ label: classLabels(classes), a: logits, b: logits });
    const min = tier === 'edge' ? 1 : classes > FEW_CLASSES ? 2 : classes;
    if (classes <= FEW_CLASSES) return record({ odds: oddsAmong(ODDS), rows: lists(row, { min, max: classes + 6 }) });
    // Noise that is spread over so many labels would leave too little of any gap.
    return record({ odds: oddsAmong([`${classes}:1`, ODDS[0]]), rows: lists(row, { min, max: 2 }) });
  }
  return byClasses(conventions, member, drawn);
}

/** The sign of a − b, or 0 if they agree within the tolerance. */
function order(a: Value, b: Value, conventions: Conventions): number {
  const [x, y] = [lossIn(a), lossIn(b)];
  return Math.abs(x - y) > allowance(Math.max(Math.abs(x), Math.abs(y)), conventions) ? Math.sign(x - y) : 0;
}

/** +1 if noise keeps the order of the two scorers, −1 if it reverses it, and 0 for a tie. */
function agreement([cleanA, cleanB, noisyA, noisyB]: readonly Value[], conventions: Conventions): number {
  return order(cleanA, cleanB, conventions) * order(noisyA, noisyB, conventions);
}

function probeOf({ classes, odds, rows }: Contest, conventions: Conventions, measure: boolean): Probe {
  const { gradient, ignoreLabel, whenEmpty, reduction } = conventions;
  const [own, other] = odds.split(':').map(Number);
  const rho = rational(other * (classes - 1), own + other * (classes - 1));
  const noisy = rows
    .flatMap((row) => indices(classes).map((label) => ({ ...row, label, weight: label === row.label ? own : other })))
    .filter(({ weight }) => weight > 0);
  const tables = [rows, noisy].flatMap((table) =>
    (['a', 'b'] as const).map((scorer) => table.map((row) => ({ ...row, logits: row[scorer] }))),
  );
  const contest = tables.map((table) => lossCall(table, conventions));
  const repeated: LogitRow[] = indices(rowCount(contest[0]) / rows.length).flatMap(() => tables[0]);
  /** The clean sample with some rows left out, and what that must make of its loss. */
  const laws: { check: string; message: string; call: Call; loss(clean: Value): Answer }[] = [];
  if (ignoreLabel !== undefined) {
    const call = lossCall([...repeated, { label: 0, logits: rows[0].b, ignored: true }], conventions);
    const share = reduction === 'rows' ? repeated.length / (repeated.length + 1) : 1;
    const loss = (clean: Value): Answer => (Array.isArray(clean) ? [...clean, 0] : times(clean, share));
    laws.push({ check: 'ignored-rows', message: 'a row with the ignored label changes the loss', call, loss });
  }
  if (whenEmpty !== undefined) {
    const call = lossCall(emptied({ classes, rows: repeated }, conventions).rows, conventions);
    const loss = (clean: Value): Answer => (reduction === 'none' ? times(clean, 0) : whenEmpty);
    laws.push({ check: 'value', message: 'wrong value with every row ignored', call, loss });
  }
  const differences = gradient ? differencesAt(contest[0], conventions, measure) : undefined;
  const calls = [...contest, ...laws.map(({ call }) => call), ...(differences?.calls ?? [])];

  function reversal(values: readonly Value[]): Fault {
    const [cleanA, cleanB, noisyA, noisyB] = values.map(lossIn);
    const [better, worse] = cleanA < cleanB ? 'ab' : 'ba';
    const labels = rows.map(({ label }) => label);
    const atoms = rows.map(({ label, a, b }) => ({ labels: `${label}`, 'logits a': format(a), 'logits b': format(b) }));
    const places = (calls: number[]) => calls.map((call) => lossPlace(call, conventions));
    return {
      check: 'robustness',
      message: `scorer ${better} has the lower loss on clean labels, but ${worse} has under symmetric noise at rate ${rho}`,
      calls: contest,
      input: { labels, logits: rows.map(({ a }) => a), otherLogits: rows.map(({ b }) => b), rho: `${rho}` },
      shown: { atoms, parameters: {} },
      got: { a: noisyA, b: noisyB },
      expected: { a: cleanA, b: cleanB },
      captions: ['noisy loss', 'clean loss'],
      assertion: { form: 'order', clean: places([-4, -3]), noisy: places([-2, -1]) },
    };
  }

  /** The fault, if the result of this call misses what is expected. */
  function missed(call: Call, got: Value, expected: Answer, check: string, message: string): Fault | undefined {
    const assertion = missIn(call, got, expected, conventions);
    return assertion && { check, message, calls: [call], got, expected, assertion };
  }

  function missedGradient(got: Value, values: readonly Value[]): Fault | undefined {
    const slopes = differences?.gradient(valueIn(values[0]), values.slice(contest.length + laws.length).map(valueIn));
    const message = `the gradient does not match differences of the loss${gradientCaveat(conventions)}`;
    return slopes ? missed(calls[0], got, { value: valueIn(got), gradient: slopes }, 'gradient', message) : undefined;
  }

  function judge(values: readonly Value[]): Fault | undefined {
    const broken = values.findIndex((value) => !Number.isFinite(lossIn(value)));
    if (broken !== -1) {
      const finite = mapEntries(values[broken], () => ANY_FINITE);
      const fault = missed(calls[broken], values[broken], finite, 'value', 'the loss is not finite') as Fault;
      return { ...fault, expected: 'a finite number', calls: calls.slice(0, broken + 1) };
    }
    if (agreement(values, conventions) < 0) return reversal(values);
    for (const [i, { check, message, call, loss }] of laws.entries()) {
      const value = loss(valueIn(values[0]));
      const fault = missed(call, values[contest.length + i], gradient ? { value } : value, check, message);
      if (fault) return fault;
    }
    return missedGradient(values[0], values);
  }

  const decided = (values: readonly Value[]): string[] => [
    ...(agreement(values, conventions) > 0 ? ['order'] : []),
    ...gradientDecided(values[0], (got) => missedGradient(got, values)),
  ];
  return { ...lossProbe(calls, conventions, judge), decided };
}

/**
 * Moves b until it nearly ties with a on clean labels. A loss that is only slightly asymmetric reverses no other
 * pairs: the noisy gap is a multiple of the clean gap, plus the gap in Σₖ ℓ(k), which a near tie leaves exposed.
 */
function towardsTie(conventions: Conventions): NonNullable<Search<Contest>['steer']> {
  return async (start, tryCase) => {
    /** The sign of b's clean loss less a's, or 0 if it has none. */
    async function sideOf(contest: Contest): Promise<number> {
      const values = await tryCase({ ...contest, odds: NO_NOISE });
      return values ? order(values[1], values[0], conventions) : 0;
    }
    const side = await sideOf(start);
    const reach = sizeOf([...start.rows.flatMap(({ a, b }) => [a, b]), Math.min(3, rangeOf(conventions))]);
    const moved = (share: number): Contest =>
      withRows(start, ({ label, b }) => {
        const goal = (k: number): number => (k === label % b.length ? side : -side) * reach;
        return { b: b.map((logit, k) => roundedTo(conventions.precision, logit + share * (goal(k) - logit))) };
      });
    let [near, far] = [0, 1];
    for (let step = 0; step < BISECTIONS; step++) {
      const share = (near + far) / 2;
      const own = await sideOf(moved(share));
      if (own === 0) break;
      [near, far] = own === side ? [share, far] : [near, share];
    }
    // The asymmetry reverses the pair on one side of the tie.
    const values = await tryCase(moved(near));
    return moved(!values || agreement(values, conventions) < 0 ? near : far);
  };
}

function caseOf(contest: Contest, conventions: Conventions): Case {
  const { classes, rows } = contest;
  const { epsilon = 0, reduction } = conventions;
  const [labels, logits] = [rows.map(({ label }) => label), rows.flatMap(({ a, b }) => [a, b])];
  const traits = [...labelTraits(labels, classes), ...sizeTraits(logits.flat(), rangeOf(conventions))];
  const tier = tierOf(traits);
  const rounding = roundingAt(sizeOf(logits), conventions);
  // A symmetric loss takes in no logarithm that it does not cancel, so a guard moves it by about epsilon/p at most.
  const guard = epsilon || (tier === 'extreme' ? 0 : Number.EPSILON);
  const guarded = guard && guard / Math.exp(Math.min(...logits.map((row) => Math.min(...logSoftmax(row)))));
  const terms = reduction === 'mean' ? 1 : Math.max(rows.length, conventions.minRows ?? 1);
  const tolerance = terms * Math.max(conventions.tolerance, rounding, guarded);
  const cost = classes > FEW_CLASSES ? Math.min(GREATEST_COST, (rows.length * classes ** 2) / NUMBERS_A_CASE) : 1;
  // Comparing a gradient with differences takes many calls.
  const measure = tier !== 'extreme' && contest.odds !== NO_NOISE;
  return { traits, cost: Math.max(1, cost), probe: () => probeOf(contest, { ...conventions, tolerance }, measure) };
}

export const robustLoss = kindWithoutFormula({
  name: 'robust-loss',
  inputs: CLASS_INPUTS,
  result: ['loss', 'loss'],
  multiclass: true,
  refusal: (conventions) =>
    isClass(conventions.ignoreLabel, conventions)
      ? 'noise gives every class its label, so "ignoreLabel" must be none of them'
      : classLossRefusal(conventions),
  runs: 200,
  meaning: 'it learns, and symmetric noise at a rate below (K − 1)/K keeps the order of any two scorers',
  claim: () => ({ id: 'symmetric-uniform' }),
  searches(conventions, runs) {
    const [counts, few] = [classCounts(conventions), commonCounts(conventions)];
    function search(name: string, tier: Tier, cases: number, drawn = few): Search<Contest> {
      const domain = contests(conventions, tier, drawn).map((contest) => caseOf(contest, conventions));
      return { name, tier, domain, cases, small: drawn[0] > FEW_CLASSES ? 0 : cases };
    }
    const steered = (name: string, drawn: number[]): Search<Contest> => ({
      ...search(name, 'ordinary', Math.ceil(runs / (drawn === few || drawn[0] > FEW_CLASSES ? 12 : 100)), drawn),
      small: 0,
      steer: towardsTie(conventions),
    });
    return [
      search('ordinary', 'ordinary', runs),
      searchOf('learning', record({}), () => learningProbe(conventions)),
      steered('near-ties', few),
      ...(few.length < counts.length ? [steered('most-classes', counts.slice(-1))] : []),
      ...TIERS.slice(1, isHalf(conventions.precision) ? 2 : 3).map((tier) => search(tier, tier, Math.ceil(runs / 4))),
    ];
  },
  decisive: () => ({ order: 'no two scorers were beyond the tolerance apart on both clean and noisy labels' }),
  starter: {
    typescript: `// Mean absolute error between softmax(logits) and the one-hot label.
const losses = logits.map((row, i) => 2 - 2 / row.reduce((sum, z) => sum + Math.exp(z - row[labels[i]]), 0));
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `# Mean absolute error between softmax(logits) and the one-hot label.
total = 0
for label, row in zip(labels, logits):
    shares = [math.exp(z - max(row)) for z in row]
    total += 2 - 2 * shares[label] / sum(shares)
return total / len(labels)`,
  },
});
