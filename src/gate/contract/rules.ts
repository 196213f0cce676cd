// A formula under one subject's conventions. The formula itself never sees `scale`, ignored labels or repeated rows.
import type { Domain } from '../../domains/domain.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, isFiniteThroughout, spanning, times } from './answer.ts';
import { type Call, inputOf, pointIn, spread } from './call.ts';
import type { Conventions, ConventionTable } from './conventions.ts';
import type { ResultForm, Signature } from './kind.ts';
import { changed, divisorOf, isEmpty } from './row-conventions.ts';
import { callFor, type DrawnInputs } from './samples.ts';
import type { Tier, Trait } from './tiers.ts';
import { copiesOf, ownWeight, type RowSample, weightOf, withRows } from './weighted-rows.ts';

export type Variants<S> = Readonly<Record<string, (sample: S) => Answer>>;

export interface KindFormula<Sample, Chosen> {
  /** The tiers that its inputs can reach: only the ordinary one, unless it says so. Weights reach them all. */
  readonly tiers?: readonly Tier[] | ((conventions: Chosen) => readonly Tier[]);
  /** Replaces the samples that the inputs' domains give, for values that must be drawn together. Use `record`. */
  samples?(conventions: Chosen, tier: Tier, classes: number): Domain<Omit<Sample, 'classes'>>;
  /** Changes that take a tier's samples where chance seldom does. Each gets a short search of its name. */
  regimes?(conventions: Chosen, tier: Tier): Readonly<Record<string, (sample: Sample) => Sample>>;
  /** Whether a sample is an input at all, for a reference too. */
  admits?(sample: Sample): boolean;
  /** The sample, moved by a hair off any threshold that rounding could put on either side of it. */
  nudged?(sample: Sample, conventions: Chosen): RowSample;
  /** Traits that no one input has. */
  traits?(sample: Sample): readonly Trait[];
  /** Where anything goes, it gives NaN or throws `UndefinedError`. */
  right(sample: Sample, conventions: Chosen): Answer;
  /** `right` counts each row as often as its `weight` says, so a large case need not be written out for it. */
  readonly weighsRows?: boolean;
  /** It scores predictions against labels or each other, so one large case is nearly perfect. */
  readonly countsHits?: boolean;
  /** What correct code gives if it guards its logarithms and divisors with `epsilon`, in each way that it might. */
  withEpsilon?(sample: Sample, epsilon: number, conventions: Chosen): readonly Answer[];
  /** The size of the terms that cancel in the answer. Their rounding is no fault. */
  magnitude?(sample: Sample, conventions: Chosen): number;
  /** Below this size the tolerance is absolute. It is 1, unless the answer grows with the sample. */
  unit?(sample: Sample, conventions: Chosen): number;
  /** Known wrong formulas, each under its diagnosis. */
  variants?(conventions: Chosen): Variants<Sample>;
}

export type AnyFormula = Signature<string, ConventionTable, DrawnInputs, ResultForm> &
  KindFormula<RowSample, Conventions>;

/** Undefined where there is no answer. */
export type Evaluator = (sample: RowSample) => Answer | undefined;

export type Rules = ReturnType<typeof rulesOf>;

export const weighsRows = (formula: AnyFormula): boolean =>
  formula.weighsRows ?? formula.inputs.weights?.when !== undefined;

function ifDefined<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof UndefinedError)) throw error;
  }
}

export function rulesOf(formula: AnyFormula, conventions: Conventions) {
  const { scale = 1, reduction, gradient, whenEmpty = 0 } = conventions;
  const weighs = weighsRows(formula);
  const perRow = formula.result[0] === 'per-row' || formula.result[0] === 'loss';
  const call = (sample: RowSample): Call => callFor(sample, formula.inputs, conventions);
  const orderOf = (sample: RowSample): number[] | undefined =>
    sample.rows[0]?.copies ? spread(sample.rows.map(copiesOf), 1) : undefined;

  /** An answer, for the same rows in another order. */
  function reordered(answer: Answer, order: readonly number[] | undefined): Answer {
    if (!order || !perRow) return answer;
    if (Array.isArray(answer)) return order.map((i) => answer[i]);
    if (answer?.constructor !== Object) return answer;
    return mapFields(answer as Record<string, Answer>, (part) => reordered(part, order));
  }

  /** The sample as the formula sees it. */
  function seen(drawn: RowSample): RowSample {
    const sample = changed(drawn, 'seen', conventions);
    if (weighs && !sample.rows[0]?.copies) return sample;
    if (weighs) return withRows(sample, (row) => ({ weight: weightOf(row) * copiesOf(row) }));
    const all = orderOf(sample)?.map((i) => sample.rows[i]) ?? sample.rows;
    const rows = conventions.ignoreLabel === undefined ? all : all.filter(({ weight }) => weight !== 0);
    if (rows.length === 0 && all.length > 0) throw new UndefinedError('no row counts');
    return { ...sample, rows };
  }

  function ofEmpty(sample: RowSample): Answer {
    const point = inputOf(call(sample))[pointIn(call(sample))] as Answer[];
    const value = reduction === 'none' ? point.map(() => 0) : whenEmpty;
    return gradient ? { value, gradient: times(point, 0) } : value;
  }

  /** A reference may have a value where the kind has none, and so no size. */
  const measured = (measure: (sample: RowSample) => number | undefined, sample: RowSample): number | undefined =>
    ifDefined(() => measure(seen(conventions.maskedLogit ? withRows(sample, () => ({ masked: 0 })) : sample)));
  /** The greatest factor with which one row enters the result. */
  const shareIn = ({ rows }: RowSample): number => Math.max(...rows.map(ownWeight)) / divisorOf(rows, conventions);

  const evaluator =
    (compute: (sample: RowSample) => Answer): Evaluator =>
    (sample) => {
      if (isEmpty(sample, conventions)) return ofEmpty(sample);
      try {
        const answer = ifDefined(() => compute(seen(sample)));
        if (/string|boolean|bigint|function/.test(typeof answer) || answer instanceof Promise) {
          throw new TypeError('it must give a number, a Rational or lists of them, at once');
        }
        if (answer === undefined || !isFiniteThroughout(answer)) return undefined;
        return reordered(times(answer, scale), weighs && perRow ? orderOf(sample) : undefined);
      } catch (error) {
        const input = JSON.stringify(inputOf(call(sample))).slice(0, 300);
        throw new Error(`a formula of the kind ${formula.name} raised ${error}, on ${input}`, { cause: error });
      }
    };

  const right = (sample: RowSample): Answer => formula.right(sample, conventions);
  return {
    conventions,
    call,
    right: evaluator(right),
    /** `right`, widened by what rounding and a guard of this size can move. */
    allowed: (sample: RowSample, epsilon: number) =>
      evaluator((each) => spanning(right(each), formula.withEpsilon?.(each, epsilon, conventions) ?? []))(sample),
    nudged: (sample: RowSample) => formula.nudged?.(sample, conventions) ?? sample,
    reordered,
    magnitude: (sample: RowSample) => measured((each) => formula.magnitude?.(each, conventions), sample) || 0,
    unit: (sample: RowSample) => Math.abs(scale) * (measured((each) => formula.unit?.(each, conventions), sample) || 1),
    share: (sample: RowSample) => Math.abs(scale) * (measured(shareIn, sample) || 1),
    variants: mapFields(formula.variants?.(conventions) ?? {}, evaluator),
  };
}
