// The probe of a sample whose right answer is known: its value, and the inputs that must give the same.
import { UndefinedError } from '../../exact/undefined-error.ts';
import { mapFields } from '../../search/shape.ts';
import { type Answer, miss, plainAnswer, shapeOf, type Value } from './answer.ts';
import type { Call } from './call.ts';
import { type Conventions, roundingAt } from './conventions.ts';
import type { Fault, Probe } from './probe.ts';
import { MOST_ROWS, type RowSample, totalWeight, weightOf } from './samples.ts';
import type { Tier } from './tiers.ts';

export type Variants<S> = Readonly<Record<string, (sample: S) => Answer>>;

/** A formula, under one subject's conventions. */
export interface Rules {
  readonly conventions: Conventions;
  readonly perRow: boolean;
  call(sample: RowSample): Call;
  right(sample: RowSample): Answer;
  readonly variants: Variants<RowSample>;
}

interface Law {
  readonly check: string;
  readonly message: string;
  readonly sample: RowSample;
  readonly call: Call;
  readonly answer: Answer;
}

function definedOrNot(compute: () => Answer): Answer | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof UndefinedError) return undefined;
    throw error;
  }
}

function reweighted(sample: RowSample, change: (weight: number) => number): RowSample {
  return { ...sample, rows: sample.rows.map((row) => ({ ...row, weight: change(weightOf(row)) })) };
}

function weightVariants({ right }: Rules): Variants<RowSample> {
  return {
    'weights are ignored': (sample) => right(reweighted(sample, () => 1)),
    'weights are cut to whole numbers': (sample) => right(reweighted(sample, Math.trunc)),
    'a weight of 0 counts as 1': (sample) => right(reweighted(sample, (weight) => weight || 1)),
    'weights are applied twice': (sample) => right(reweighted(sample, (weight) => weight * weight)),
  };
}

/** The case itself, and then each input that must have the same answer. Each stays in the case's tier. */
function lawsOf({ call, perRow }: Rules, sample: RowSample, answer: Answer): Law[] {
  const own = { sample, call: call(sample), answer };
  function derived(from: RowSample, order: readonly number[]): typeof own {
    const changed = { ...from, rows: order.map((i) => from.rows[i]) };
    return {
      sample: changed,
      call: call(changed),
      answer: perRow ? order.map((i) => (answer as Answer[])[i]) : answer,
    };
  }
  const laws = [
    { check: 'value', message: 'wrong value', ...own },
    { check: 'repeatable', message: 'right the first time, but wrong when called again', ...own },
  ];
  const indices = [...sample.rows.keys()];
  if (indices.length > 1) {
    const message = 'wrong, but right with the rows in reverse order';
    laws.push({ check: 'row-order', message, ...derived(sample, indices.toReversed()) });
  }
  const weights = sample.rows.map(weightOf);
  const total = totalWeight(sample.rows);
  const whole = weights.every((weight) => Number.isInteger(weight) && weight > 0);
  if (whole && total > indices.length && total <= MOST_ROWS) {
    const copies = indices.flatMap((i) => Array<number>(weights[i]).fill(i));
    const plain = reweighted(sample, () => 1);
    const message = 'wrong, but right with weights in place of the repeated rows';
    laws.push({ check: 'weight-is-repetition', message, ...derived(plain, copies) });
  }
  return laws;
}

export function formulaProbe(rules: Rules, sample: RowSample, tier: Tier, magnitude: () => number): Probe | undefined {
  const { conventions } = rules;
  const answer = definedOrNot(() => rules.right(sample));
  if (answer === undefined) return undefined;
  const laws = lawsOf(rules, sample, answer);
  const calls = laws.map(({ call }) => call);
  const rounding = tier === 'extreme' ? roundingAt(magnitude(), conventions) : 0;

  function judge(values: readonly Value[]): Fault | undefined {
    for (const [i, { check, message, answer: right }] of laws.entries()) {
      const assertion = miss(values[i], right, conventions, rounding);
      if (!assertion) continue;
      return { check, message, calls: calls.slice(0, i + 1), got: values[i], expected: plainAnswer(right), assertion };
    }
    return undefined;
  }

  const inEveryCall = (agrees: (got: Value, law: Law) => boolean) => (values: readonly Value[]) =>
    laws.every((law, i) => agrees(values[i], law));
  const finite = (got: Value): boolean => [got].flat().every(Number.isFinite);
  const fits = (variant: (sample: RowSample) => Answer) =>
    inEveryCall((got, law) => {
      const wrong = definedOrNot(() => variant(law.sample));
      // Where the variant has no value, code gives NaN or falls back on 0.
      if (wrong === undefined || (typeof wrong === 'number' && !finite(wrong))) return !finite(got) || got === 0;
      return !miss(got, wrong, conventions, rounding);
    });
  const nearly = (tolerance: number) =>
    inEveryCall((got, law) => !miss(got, law.answer, { ...conventions, tolerance }, rounding));

  return {
    calls,
    shapeOf: (i) => shapeOf(laws[i].answer),
    expectedOf: (i) => plainAnswer(laws[i].answer),
    judge,
    variants: () => ({
      ...mapFields({ ...(conventions.weights ? weightVariants(rules) : {}), ...rules.variants }, fits),
      'right to 5 digits: an added epsilon, or float32 (if that is meant, declare precision: "float32")': nearly(1e-5),
      'right to 3 digits only: rounding, or an added epsilon': nearly(1e-3),
      // On the way to 0, numbers first lose their digits.
      'right, except that it overflows, underflows or divides by 0': inEveryCall((got, law) =>
        tier === 'extreme'
          ? !finite(got) || !miss(got, law.answer, { ...conventions, tolerance: 1e-3 }, rounding)
          : !miss(got, law.answer, conventions),
      ),
    }),
  };
}
