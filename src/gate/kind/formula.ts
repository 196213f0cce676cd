// Kinds with a right answer for each input. They share the laws, the tiers and the commonest wrong variants.
import type { Domain } from '../../domains/domain.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { mapFields } from '../../search/shape.ts';
import { MOST_ROWS, totalWeight, type Weighted, weightOf } from '../inputs/rows.ts';
import { type Answer, isList, miss, plainAnswer, type Quantity, toDouble } from './answer.ts';
import type { Call } from './call.ts';
import { type Conventions, roundingAt } from './conventions.ts';
import type { Case, Fault, Search, Trial, Value } from './kind.ts';
import { type Tier, type Trait, tierOf, weightTraits } from './tiers.ts';

export interface Sample {
  readonly rows: readonly Weighted[];
}

export type Variants<S> = Readonly<Record<string, (sample: S) => Answer>>;

export interface Formula<S extends Sample> {
  readonly tiers: readonly Tier[];
  samples(tier: Tier): Domain<S>;
  /** All but those of the weights. */
  traits(sample: S): readonly Trait[];
  /** All but the weights. */
  call(sample: S): Call;
  /** Throws `UndefinedError` where anything goes. */
  right(sample: S): Answer;
  /** The size of the terms that cancel in the answer. On extreme inputs, their rounding is no fault. */
  magnitude?(sample: S): number;
  readonly variants: Variants<S>;
}

export const FORMULA_RUNS = 400;

function definedOrNot(compute: () => Answer): Answer | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof UndefinedError) return undefined;
    throw error;
  }
}

function reweighted<S extends Sample>(sample: S, change: (weight: number) => number): S {
  return { ...sample, rows: sample.rows.map((row) => ({ ...row, weight: change(weightOf(row)) })) };
}

/** Wrong ways to take a mean, given the right way. */
export function meanVariants<S extends Sample>(right: (sample: S) => Quantity): Variants<S> {
  const total = (sample: S): number => toDouble(right(sample)) * totalWeight(sample.rows);
  return {
    'a sum, not a mean': total,
    'the weighted sum is divided by the number of rows, not by the total weight': (sample) =>
      total(sample) / sample.rows.length,
    'the sum is divided by n − 1, not by n': (sample) => total(sample) / (totalWeight(sample.rows) - 1),
    'the sign is reversed': (sample) => -toDouble(right(sample)),
    'half the right value': (sample) => toDouble(right(sample)) / 2,
    'twice the right value': (sample) => toDouble(right(sample)) * 2,
    'logarithms are to base 2, not e': (sample) => toDouble(right(sample)) / Math.LN2,
    'logarithms are to base 10, not e': (sample) => toDouble(right(sample)) / Math.LN10,
  };
}

function weightVariants<S extends Sample>({ right }: Formula<S>): Variants<S> {
  return {
    'weights are ignored': (sample) => right(reweighted(sample, () => 1)),
    'weights are cut to whole numbers': (sample) => right(reweighted(sample, Math.trunc)),
    'a weight of 0 counts as 1': (sample) => right(reweighted(sample, (weight) => weight || 1)),
    'weights are applied twice': (sample) => right(reweighted(sample, (weight) => weight * weight)),
  };
}

interface Law<S> {
  readonly check: string;
  readonly message: string;
  readonly sample: S;
  readonly call: Call;
  readonly answer: Answer;
}

/** The case itself, and then each input that must have the same answer. Each stays in the case's tier. */
function lawsOf<S extends Sample>(sample: S, answer: Answer, callOf: (sample: S) => Call): Law<S>[] {
  const own = { sample, call: callOf(sample), answer };
  function derived(from: S, order: readonly number[]): typeof own {
    const changed = { ...from, rows: order.map((i) => from.rows[i]) };
    return { sample: changed, call: callOf(changed), answer: isList(answer) ? order.map((i) => answer[i]) : answer };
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
  if (
    weights.every((weight) => Number.isInteger(weight) && weight > 0) &&
    total > indices.length &&
    total <= MOST_ROWS
  ) {
    const copies = indices.flatMap((i) => Array<number>(weights[i]).fill(i));
    const plain = reweighted(sample, () => 1);
    const message = 'wrong, but right with weights in place of the repeated rows';
    laws.push({ check: 'weight-is-repetition', message, ...derived(plain, copies) });
  }
  return laws;
}

function trialOf<S extends Sample>(
  formula: Formula<S>,
  conventions: Conventions,
  sample: S,
  tier: Tier,
): Trial | undefined {
  const answer = definedOrNot(() => formula.right(sample));
  if (answer === undefined) return undefined;
  const callOf = (each: S): Call => {
    const call = formula.call(each);
    return conventions.weights ? { ...call, rows: { ...call.rows, weights: each.rows.map(weightOf) } } : call;
  };
  const laws = lawsOf(sample, answer, callOf);
  const calls = laws.map(({ call }) => call);
  const magnitude = tier === 'extreme' ? (formula.magnitude?.(sample) ?? 0) : 0;
  const rounding = roundingAt(magnitude, conventions);

  function judge(values: readonly Value[]): Fault | undefined {
    for (const [i, { check, message, answer: right }] of laws.entries()) {
      const assertion = miss(values[i], right, conventions, rounding);
      if (!assertion) continue;
      return { check, message, calls: calls.slice(0, i + 1), got: values[i], expected: plainAnswer(right), assertion };
    }
    return undefined;
  }

  const inEveryCall = (agrees: (got: Value, law: Law<S>) => boolean) => (values: readonly Value[]) =>
    laws.every((law, i) => agrees(values[i], law));
  const finite = (got: Value): boolean => [got].flat().every(Number.isFinite);
  const fits = (variant: (sample: S) => Answer) =>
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
    lengthOf: (i) => (laws[i].answer as Partial<readonly unknown[]>).length,
    expectedOf: (i) => plainAnswer(laws[i].answer),
    judge,
    variants: () => ({
      ...mapFields({ ...(conventions.weights ? weightVariants(formula) : {}), ...formula.variants }, fits),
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

export function formulaSearches<S extends Sample>(
  formula: Formula<S>,
  conventions: Conventions,
  runs: number,
): Search[] {
  return formula.tiers.map((tier) => {
    const cases = tier === 'ordinary' ? runs : Math.ceil(runs / 4);
    const domain = formula.samples(tier).map((sample): Case => {
      const traits = [...formula.traits(sample), ...weightTraits(sample.rows.map(weightOf))];
      return { traits, trial: () => trialOf(formula, conventions, sample, tierOf(traits)) };
    });
    return { name: tier, tier, domain, cases, small: Math.ceil(cases / 3) };
  });
}
