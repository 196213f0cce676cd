import { lists, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format } from '../../domains/shown.ts';
import { rational } from '../../exact/rational.ts';
import { logits } from '../inputs/logits.ts';
import { classLabels, lossScores } from '../inputs/numbers.ts';
import { labels, weights } from '../inputs/rows.ts';
import type { Value } from '../kind/answer.ts';
import type { Call } from '../kind/call.ts';
import { allowance, type Conventions, roundingAt } from '../kind/conventions.ts';
import { callOf } from '../kind/input.ts';
import { kindWithoutFormula } from '../kind/kind.ts';
import type { Case, Fault, Probe, Search } from '../kind/probe.ts';
import { byClasses } from '../kind/samples.ts';
import { classTraits, GREATEST_SCORE, sizeTraits, TIERS, type Tier, tierOf } from '../kind/tiers.ts';

/** Two scorers, a and b, on one clean sample. */
interface Contest {
  readonly classes: number;
  /** "3:1": the noisy image has each row three times with its own label, and once with each other label. */
  readonly odds: string;
  readonly rows: readonly { readonly label: number; readonly a: readonly number[]; readonly b: readonly number[] }[];
}

const INPUTS = { labels, logits, weights };
const ODDS = ['2:1', '3:1', '3:2', '5:4', '9:1'];
const BISECTIONS = 30;

function contests(conventions: Conventions, tier: Tier): Domain<Contest> {
  return byClasses(conventions, (classes) => {
    const logits = tuples(lossScores(conventions, tier), classes);
    const row = record({ label: classLabels(classes), a: logits, b: logits });
    return record({ odds: oneOf(ODDS), rows: lists(row, { min: tier === 'edge' ? 1 : classes, max: classes + 6 }) });
  });
}

/** The sign of a − b, or 0 if they agree within the tolerance. */
function order(a: Value, b: Value, conventions: Conventions): number {
  const [x, y] = [a as number, b as number];
  return Math.abs(x - y) > allowance(Math.max(Math.abs(x), Math.abs(y)), conventions) ? Math.sign(x - y) : 0;
}

/** +1 if noise keeps the order of the two scorers, −1 if it reverses it, and 0 for a tie. */
function agreement([cleanA, cleanB, noisyA, noisyB]: readonly Value[], conventions: Conventions): number {
  return order(cleanA, cleanB, conventions) * order(noisyA, noisyB, conventions);
}

function probeOf({ classes, odds, rows }: Contest, conventions: Conventions): Probe {
  const [own, other] = odds.split(':').map(Number);
  const rho = rational(other * (classes - 1), own + other * (classes - 1));
  const clean = rows.map((row) => ({ ...row, count: 1 }));
  const noisy = rows.flatMap((row) =>
    Array.from({ length: classes }, (_, label) => ({ ...row, label, count: label === row.label ? own : other })),
  );
  const calls = [clean, noisy].flatMap((sample) =>
    (['a', 'b'] as const).map((scorer): Call => {
      const columns = { labels: sample.map(({ label }) => label), logits: sample.map((row) => row[scorer]) };
      const counts = sample.map(({ count }) => count);
      const repeats = sample === noisy && !conventions.weights ? counts : undefined;
      return callOf(INPUTS, conventions, { ...columns, weights: counts }, repeats);
    }),
  );

  function judge(values: readonly Value[]): Fault | undefined {
    const broken = values.findIndex((value) => !Number.isFinite(value));
    if (broken !== -1) {
      const assertion = { form: 'between', path: [], low: -Number.MAX_VALUE, high: Number.MAX_VALUE } as const;
      const outcome = { got: values[broken], expected: 'a finite number' };
      return {
        check: 'value',
        message: 'the loss is not finite',
        calls: calls.slice(0, broken + 1),
        ...outcome,
        assertion,
      };
    }
    if (agreement(values, conventions) >= 0) return undefined;
    const [better, worse] = (values[0] as number) < (values[1] as number) ? 'ab' : 'ba';
    return {
      check: 'robustness',
      message: `scorer ${better} has the lower loss on clean labels, but ${worse} has under symmetric noise at rate ${rho}`,
      calls,
      input: {
        labels: calls[0].rows.labels,
        logits: calls[0].rows.logits,
        otherLogits: calls[1].rows.logits,
        rho: `${rho}`,
      },
      shown: {
        atoms: rows.map(({ label, a, b }) => ({ labels: `${label}`, 'logits a': format(a), 'logits b': format(b) })),
        parameters: {},
      },
      got: { a: values[2], b: values[3] },
      expected: { a: values[0], b: values[1] },
      assertion: { form: 'order', clean: [[-4], [-3]], noisy: [[-2], [-1]] },
    };
  }

  return {
    calls,
    shapeOf: () => [],
    expectedOf: () => 'a finite number',
    judge,
    decided: (values) => (agreement(values, conventions) > 0 ? ['order'] : []),
  };
}

/**
 * Moves b until it nearly ties with a on clean labels. A loss that is only slightly asymmetric reverses no other
 * pairs: the noisy gap is a multiple of the clean gap, plus the gap in Σₖ ℓ(k), which a near tie leaves exposed.
 */
function towardsTie(conventions: Conventions): NonNullable<Search<Contest>['steer']> {
  const round = conventions.precision === 'float32' ? Math.fround : (value: number): number => value;
  return async (start, tryCase) => {
    const first = await tryCase(start);
    if (!first || agreement(first, conventions) < 0) return start;
    const side = Math.sign((first[1] as number) - (first[0] as number));
    const goal = (label: number, k: number): number => (k === label ? side : -side) * GREATEST_SCORE;
    let [near, far] = [0, 1];
    for (let step = 0; step < BISECTIONS; step++) {
      const share = (near + far) / 2;
      const rows = start.rows.map((row) => ({
        ...row,
        b: row.b.map((logit, k) => round(logit + share * (goal(row.label, k) - logit))),
      }));
      const values = await tryCase({ ...start, rows });
      if (!values || agreement(values, conventions) < 0) return { ...start, rows };
      if (order(values[1], values[0], conventions) === 0) break;
      if (order(values[1], values[0], conventions) === side) near = share;
      else far = share;
    }
    return start;
  };
}

export const robustLoss = kindWithoutFormula({
  name: 'robust-loss',
  inputs: INPUTS,
  result: ['number', 'mean loss'],
  multiclass: true,
  runs: 200,
  meaning: 'symmetric noise at a rate below (K − 1)/K keeps the order of any two scorers',
  claim: () => ({ id: 'symmetric-loss' }),
  searches(conventions, runs) {
    const caseOf = (contest: Contest): Case => {
      const values = contest.rows.flatMap(({ a, b }) => [...a, ...b]);
      const present = contest.rows.map(({ label }) => label);
      const traits = [...classTraits(present, contest.classes), ...sizeTraits(values, GREATEST_SCORE)];
      const size = tierOf(traits) === 'extreme' ? Math.max(...values.map(Math.abs)) : 0;
      const tolerance = Math.max(conventions.tolerance, roundingAt(size, conventions));
      return { traits, probe: () => probeOf(contest, { ...conventions, tolerance }) };
    };
    const [ordinary, ...others] = TIERS.map((tier) => {
      const cases = tier === 'ordinary' ? runs : Math.ceil(runs / 4);
      return { name: tier, tier, domain: contests(conventions, tier).map(caseOf), cases, small: cases };
    });
    const steered = { name: 'near-ties', cases: Math.ceil(runs / 12), small: 0, steer: towardsTie(conventions) };
    return [ordinary, { ...ordinary, ...steered } as Search, ...others];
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
