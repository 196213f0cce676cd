// The probe of a sample whose right answer is known: its value, and the inputs that must give the same.

import { sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, isFiniteThroughout, partAt, shapeOf, sizeOf, type Value, valueIn } from './answer.ts';
import { type Call, rowCount } from './call.ts';
import { gradientCaveat, gradientDecided, type Miss, missIn } from './compare.ts';
import { type ResultPair, variantTests } from './near-misses.ts';
import { isHalf, PRECISIONS, roundingAt } from './precision.ts';
import type { Fault, Probe } from './probe.ts';
import { referenceFor, withRoomOf } from './reference.ts';
import { isEmpty } from './row-conventions.ts';
import type { Evaluator, Rules } from './rules.ts';
import { MOST_ROWS } from './samples.ts';
import type { Tier } from './tiers.ts';
import { type RowSample, totalWeight, weightOf } from './weighted-rows.ts';

interface Law {
  readonly check: string;
  readonly message: string;
  readonly sample: RowSample;
  readonly call: Call;
  readonly answer: Answer;
}

/** A large case is shown as its distinct rows and their counts, if they take no more characters than this. */
const LONGEST_SHOWN = 400;
/** A guard no larger than the rounding of a double need not be declared, short of the extreme tier. */
const LEAST_EPSILON = Number.EPSILON;
const NO_GRADIENT = ', going by differences of its reference (for a stop-gradient, let that give its gradient too)';

/** The case itself, and then each input that must have the same answer. Each stays in the case's tier. */
function lawsOf({ call, conventions, reordered, nudged }: Rules, sample: RowSample, right: Evaluator): Law[] {
  const answer = right(sample);
  if (answer === undefined) return [];
  const law = (check: string, message: string, each = sample, same = answer): Law => ({
    check,
    message,
    sample: each,
    call: call(each),
    answer: same,
  });
  const own = law('value', 'wrong value');
  const moved = nudged(sample);
  const isMoved = moved !== sample && JSON.stringify(moved) !== JSON.stringify(sample);
  const beside = isMoved ? [law('nudged', own.message, moved)] : [];
  // A large case of a `function` is costly, so it is tried only off the thresholds.
  if (own.call.counts)
    return isMoved && !conventions.gradient ? [{ ...beside[0], check: own.check }] : [own, ...beside];
  const laws = [own, { ...own, check: 'repeatable', message: 'right the first time, but wrong when called again' }];
  const { rows } = sample;
  if (rows.length > 1) {
    const [reversed, turned] = [{ ...sample, rows: rows.toReversed() }, reordered(answer, [...rows.keys()].reverse())];
    laws.push(law('row-order', 'wrong, but right with the rows in reverse order', reversed, turned));
  }
  const whole = conventions.weights && rows.every(({ weight = 0 }) => Number.isInteger(weight) && weight > 0);
  if (whole && totalWeight(rows) > rows.length && totalWeight(rows) <= MOST_ROWS) {
    const plain = { ...sample, rows: rows.flatMap((row) => Array(weightOf(row)).fill({ ...row, weight: 1 })) };
    const message = 'wrong, but right with weights in place of the repeated rows';
    laws.push(law('weight-is-repetition', message, plain, right(plain) ?? null));
  }
  return [...laws, ...beside];
}

function shownOf({ rows, shared, counts }: Call): Fault['shown'] {
  if (!counts || JSON.stringify([rows, shared]).length > LONGEST_SHOWN) return undefined;
  const text = (data: unknown): string => JSON.stringify(data).replaceAll(',', ', ');
  const atoms = counts.map((count, i) => ({
    ...mapFields(rows, (each) => text(each[i])),
    'rows in a run': `${count}`,
  }));
  return { atoms, parameters: { ...mapFields(shared, text), 'rows in all': `${sumOf(counts)}` } };
}

export function formulaProbe(rules: Rules, sample: RowSample, tier: Tier): Probe | undefined {
  const { conventions } = rules;
  const { precision, gradient, epsilon } = conventions;
  const asksReference = conventions.reference && !isEmpty(sample, conventions);
  const laws = lawsOf(rules, sample, asksReference ? () => null : rules.right);
  if (laws.length === 0) return undefined;
  const calls = laws.map(({ call }) => call);
  // A sum that the subject's type cannot hold has no right value.
  if (precision === 'float16' || conventions.formula) {
    const weight =
      totalWeight(sample.rows) * (sample.rows[0]?.copies ?? 1) * Math.max(1, ...(sample.classWeights ?? []));
    const size = Math.max(1, rules.magnitude(sample), sizeOf(laws[0].answer) / rules.unit(sample));
    if (4 * weight * size > PRECISIONS[precision].greatest) return undefined;
  }
  const reference = asksReference ? referenceFor(calls, conventions, tier !== 'extreme') : undefined;
  const first = reference?.calls.length ?? 0;

  // Each addition of a long sum may round by half a spacing. The 16-bit types are summed in float32.
  const { spacing } = PRECISIONS[isHalf(precision) ? 'float32' : precision];
  const drift = calls[0].counts ? (rowCount(calls[0]) * spacing) / 2 : 0;
  const [unit, share] = [rules.unit(sample), gradient ? rules.share(sample) : undefined];
  const usual = { ...conventions, tolerance: Math.max(conventions.tolerance, drift), unit, share };
  let rounding: number | undefined;
  /** The allowance for rounding is worked out only for a result that needs it. */
  function misses(i: number, got: Value, right: Answer, tolerance?: number): Miss | undefined {
    const leeway = tolerance ? { ...usual, tolerance: Math.max(tolerance, drift) } : usual;
    if (!missIn(calls[i], got, right, leeway)) return undefined;
    rounding ??= Math.max(drift, roundingAt(1, conventions)) * rules.magnitude(sample) * unit;
    return missIn(calls[i], got, right, { ...leeway, rounding });
  }

  const exact = (i: number, values: readonly Value[]): Answer => reference?.answer(i, values) ?? laws[i].answer;
  const widened = new Map<RowSample, Answer>();
  /** The room for guards takes a score of evaluations. A user's own formula need not obey the laws, so it has the last word. */
  function wide(i: number, values: readonly Value[]): Answer {
    const own = laws[i].sample;
    const answer = widened.get(own) ?? rules.allowed(own, epsilon || (tier === 'extreme' ? 0 : LEAST_EPSILON)) ?? null;
    widened.set(own, answer);
    return reference ? withRoomOf(exact(i, values), answer) : answer;
  }
  function broken(i: number, values: readonly Value[], got = values[first + i]): Miss | undefined {
    return misses(i, got, exact(i, values)) && misses(i, got, wide(i, values));
  }
  /** What a report calls right: a range only where the subject has asked for one. */
  function rightOf(i: number, values: readonly Value[]): Answer {
    const got = values[first + i];
    const isWide = got !== undefined && misses(i, got, exact(i, values)) && (epsilon || !broken(i, values));
    const right = isWide ? wide(i, values) : exact(i, values);
    return gradient && got !== undefined && partAt(got, ['gradient']) === null ? { value: valueIn(right) } : right;
  }

  function judge(values: readonly Value[]): Fault | undefined {
    const i = laws.findIndex(({ check }, each) => check !== 'nudged' && broken(each, values));
    if (i === -1) return undefined;
    const [law, assertion, right] = [laws[i], broken(i, values) as Miss, rightOf(i, values)];
    const isMeasured = reference && partAt(values[0], ['gradient']) === null;
    // Two right functions may differ on a threshold, and two right gradients at a kink. Beside it they may not.
    const mayDiffer = !gradient || (assertion.path[0] === 'gradient' && !isMeasured);
    const agreesBeside = laws.at(-1)?.check === 'nudged' && !broken(laws.length - 1, values);
    if (mayDiffer && agreesBeside && law.check !== 'repeatable' && isFiniteThroughout(values[first + i]))
      return undefined;
    const ofGradient = `the value is right, but not its gradient${gradientCaveat(conventions)}${isMeasured ? NO_GRADIENT : ''}`;
    const { check, message } =
      i === 0 && assertion.path[0] === 'gradient' ? { check: 'gradient', message: ofGradient } : law;
    const [got, shown] = [values[first + i], shownOf(law.call)];
    return { check, message, calls: calls.slice(0, i + 1), shown, got, expected: right, assertion };
  }

  const comparisons = (values: readonly Value[]): ResultPair[] =>
    laws.map((law, i) => ({
      sample: law.sample,
      got: values[first + i],
      right: epsilon || widened.has(law.sample) ? rightOf(i, values) : exact(i, values),
      misses: (got, right, tolerance) => misses(i, got, right, tolerance),
    }));
  const anyShape = gradient ? ({ value: 'any', gradient: 'any' } as const) : 'any';
  return {
    calls: [...(reference?.calls ?? []), ...calls],
    shapeOf: (i) => (reference ? anyShape : shapeOf(laws[i].answer)),
    expectedOf: (i, values = []) => rightOf(i - first, values),
    judge,
    decided: (values) => gradientDecided(values[first], (got) => broken(0, values, got)),
    variants: (values) => variantTests(rules, tier, comparisons(values)),
  };
}
