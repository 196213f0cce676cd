// The probe of a sample whose right answer is known: its value, and the inputs that must give the same.
import { type Answer, answerInWords, plainAnswer, shapeOf, type Value } from './answer.ts';
import { type Call, rowCount } from './call.ts';
import { roundingAt, spacingOf } from './conventions.ts';
import { type ResultPair, variantTests } from './near-misses.ts';
import type { Fault, Probe } from './probe.ts';
import { referenceFor } from './reference.ts';
import type { Evaluator, Rules } from './rules.ts';
import { MOST_ROWS, type RowSample, totalWeight, weightOf } from './samples.ts';
import { gradientCaveat, missFor } from './simplex.ts';
import type { Tier } from './tiers.ts';

interface Law {
  readonly check: string;
  readonly message: string;
  readonly sample: RowSample;
  readonly call: Call;
  readonly answer: Answer;
}

/** A large case is shown as its distinct rows and their counts, if they take no more characters than this. */
const LONGEST_SHOWN = 400;

/** The case itself, and then each input that must have the same answer. Each stays in the case's tier. */
function lawsOf({ call, conventions, reordered }: Rules, sample: RowSample, right: Evaluator): Law[] {
  const answer = right(sample);
  if (answer === undefined) return [];
  const own = { check: 'value', message: 'wrong value', sample, call: call(sample), answer };
  if (own.call.counts) return [own];
  const laws = [own, { ...own, check: 'repeatable', message: 'right the first time, but wrong when called again' }];
  const { rows } = sample;
  if (rows.length > 1) {
    const reversed = { ...sample, rows: rows.toReversed() };
    const message = 'wrong, but right with the rows in reverse order';
    const turned = reordered(answer, [...rows.keys()].reverse());
    laws.push({ check: 'row-order', message, sample: reversed, call: call(reversed), answer: turned });
  }
  const whole = conventions.weights && rows.every(({ weight = 0 }) => Number.isInteger(weight) && weight > 0);
  if (whole && totalWeight(rows) > rows.length && totalWeight(rows) <= MOST_ROWS) {
    const plain = { ...sample, rows: rows.flatMap((row) => Array(weightOf(row)).fill({ ...row, weight: 1 })) };
    const message = 'wrong, but right with weights in place of the repeated rows';
    const same = reordered(answer, []) === answer ? answer : (right(plain) as Answer);
    laws.push({ check: 'weight-is-repetition', message, sample: plain, call: call(plain), answer: same });
  }
  return laws;
}

function shownOf(call: Call): Fault['shown'] {
  if (!call.counts || JSON.stringify([call.rows, call.shared]).length > LONGEST_SHOWN) return undefined;
  const text = (data: unknown): string => JSON.stringify(data).replaceAll(',', ', ');
  const cells = (i: number): string[][] => Object.entries(call.rows).map(([name, column]) => [name, text(column[i])]);
  const shared = Object.entries(call.shared).map(([name, data]) => [name, text(data)]);
  return {
    atoms: call.counts.map((count, i) => Object.fromEntries([...cells(i), ['rows in a run', `${count}`]])),
    parameters: { ...Object.fromEntries(shared), 'rows in all': `${rowCount(call)}` },
  };
}

export function formulaProbe(rules: Rules, sample: RowSample, tier: Tier): Probe | undefined {
  const { conventions } = rules;
  const laws = lawsOf(rules, sample, conventions.reference ? rules.allowed : rules.right);
  if (laws.length === 0) return undefined;
  const reference = conventions.reference ? referenceFor(laws, conventions, tier) : undefined;
  const first = reference?.calls.length ?? 0;
  const calls = laws.map(({ call }) => call);

  // Each addition of a long sum may round by half a spacing.
  const drift = calls[0].counts ? (rowCount(calls[0]) * spacingOf(conventions.precision)) / 2 : 0;
  const unit = rules.unit(sample);
  const magnitude = tier === 'extreme' || drift > 0 ? rules.magnitude(sample) * unit : 0;
  const rounding = tier === 'extreme' ? roundingAt(magnitude, conventions) : drift * magnitude;
  const misses = calls.map(
    (call) =>
      (got: Value, right: Answer, tolerance = conventions.tolerance) =>
        missFor(call, conventions)(got, right, { tolerance: Math.max(tolerance, drift) }, rounding, unit),
  );
  // The room for an epsilon takes a dozen evaluations, so it is worked out only for a result that needs it.
  let widened = conventions.epsilon ? undefined : laws;
  function rightOf(i: number, values: readonly Value[]): Answer {
    if (reference) return reference.answer(i, values);
    if (!widened && values[i] !== undefined && misses[i](values[i], laws[i].answer))
      widened = lawsOf(rules, sample, rules.allowed);
    return (widened ?? laws)[i].answer;
  }

  function judge(values: readonly Value[]): Fault | undefined {
    for (const [i, law] of laws.entries()) {
      const got = values[first + i];
      let right = rightOf(i, values);
      // A user's own formula need not obey the laws, so it has the last word.
      if (!reference && i > 1 && misses[i](got, right)) right = rules.allowed(law.sample) ?? null;
      const assertion = misses[i](got, right);
      if (!assertion) continue;
      const inGradient = i === 0 && assertion.path[0] === 'gradient';
      return {
        ...(inGradient
          ? { check: 'gradient', message: `the value is right, but not its gradient${gradientCaveat(conventions)}` }
          : { check: law.check, message: law.message }),
        calls: calls.slice(0, i + 1),
        shown: shownOf(law.call),
        got,
        expected: plainAnswer(right),
        expectedInWords: answerInWords(right),
        assertion,
      };
    }
    return undefined;
  }

  const comparisons = (values: readonly Value[]): ResultPair[] =>
    laws.map((law, i) => ({
      sample: law.sample,
      got: values[first + i],
      right: rightOf(i, values),
      misses: misses[i],
    }));
  return {
    calls: [...(reference?.calls ?? []), ...calls],
    shapeOf: (i) => (reference && i < first ? reference.shapeOf(i) : shapeOf(laws[i - first].answer)),
    expectedOf: (i, values = []) => plainAnswer(rightOf(i - first, values)),
    inWords: (i, values) => answerInWords(rightOf(i - first, values)),
    judge,
    variants: () => variantTests(rules, tier, comparisons),
  };
}
