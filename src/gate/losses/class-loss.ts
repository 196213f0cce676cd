// K-class losses. Each is a function of a row's targets q and log-probabilities, whichever inputs the subject gets.
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, spanning, times, toDouble } from '../contract/answer.ts';
import { type Conventions, choice } from '../contract/conventions.ts';
import type { Variants } from '../contract/rules.ts';
import type { RowSample, WeightedRow } from '../contract/samples.ts';
import { type Guards, guardsWith, logSumExp, UNGUARDED } from './guards.ts';
import {
  LOSS_CONVENTIONS,
  type LossOfRows,
  lossFormula,
  lossOf,
  ofValues,
  reductionVariants,
  weightedMean,
} from './reduction.ts';

type Numbers = readonly number[];

/** It has a label or targets, and logits or probabilities. */
export interface ClassRow extends WeightedRow {
  readonly label: number;
  readonly targets?: Numbers;
  readonly logits?: Numbers;
  readonly probabilities?: Numbers;
}

export interface ClassSample extends RowSample {
  readonly rows: readonly ClassRow[];
}

/** A row's loss, and its derivative in each ln pₖ. */
export type ClassLoss<S = ClassSample> = (
  sample: S,
  guards: Guards,
) => (targets: Numbers, logs: Numbers, row?: ClassRow) => { readonly value: number; readonly slopes: Numbers };

/** One class's part of a loss, and its derivatives in the logarithm of `p` and in `log`. Only a guard parts those two. */
export type ClassTerm = (
  q: number,
  p: number,
  log: number,
  classes: number,
  /** The logarithm of `p`, which lasts where `p` underflows. */
  logP: number,
) => readonly [value: number, byP?: number, byLog?: number];

export const CLASS_LOSS_CONVENTIONS = {
  input: choice(['logits', 'probabilities']),
  targets: choice(['labels', 'soft']),
  ...LOSS_CONVENTIONS,
};

export function classLossRefusal({ targets, ignoreLabel }: Conventions): string | undefined {
  return targets === 'soft' && ignoreLabel !== undefined ? 'soft targets have no label to ignore' : undefined;
}

/** factor·log, where 0·ln 0 is 0. */
export const weighed = (factor: number, log: number): number => (factor === 0 ? 0 : factor * log);

export function logSoftmax(logits: Numbers): number[] {
  const peak = Math.max(...logits);
  const normaliser = logSumExp(logits.map((logit) => logit - peak));
  return logits.map((logit) => logit - peak - normaliser);
}

function logsOf({ logits, probabilities = [] }: ClassRow, { normaliser }: Guards): number[] {
  const logs = logits ? logSoftmax(logits) : probabilities.map(Math.log);
  if (normaliser === 0) return logs;
  // Code that does not subtract the greatest logit may have a sum below 1.
  const shift = logSumExp([0, Math.log(normaliser) + Math.max(0, logits ? -logSumExp(logits) : 0)]);
  return logs.map((log) => log - shift);
}

/** A loss that is a sum over the classes. */
export function summed(term: ClassTerm): ClassLoss {
  return ({ classes }, { inLog, outside }) =>
    (targets, logs) => {
      let value = 0;
      const slopes = logs.map((log, k) => {
        const logP = outside.log(log);
        const [part, byP = 0, byLog = 0] = term(targets[k], Math.exp(logP), inLog.log(log), classes, logP);
        value += part;
        return byP * outside.slope(log) + byLog * inLog.slope(log);
      });
      return { value, slopes };
    };
}

export const crossEntropyLoss: ClassLoss = summed((q, _, log) => [-weighed(q, log), 0, -q]);

function byRow<S extends ClassSample>(loss: ClassLoss<S>, read = logsOf): LossOfRows<S> {
  return (sample, guards) => {
    const at = loss(sample, guards);
    return (row) => {
      const logs = read(row, guards);
      const { value, slopes } = at(row.targets ?? logs.map((_, k) => Number(k === row.label)), logs, row);
      function gradient(): (number | null)[] {
        const { probabilities } = row;
        // At a probability of 0, ln p has no derivative, and autograd spreads that NaN over the row.
        if (probabilities?.includes(0)) return slopes.map(() => null);
        if (probabilities) return slopes.map((slope, k) => slope / probabilities[k]);
        const total = slopes.reduce((a, b) => a + b);
        return slopes.map((slope, k) => slope - Math.exp(logs[k]) * total);
      }
      return { value, gradient };
    };
  };
}

export function logitMagnitude({ rows }: ClassSample, { reduction }: Conventions): number {
  const size = ({ logits, probabilities = [] }: ClassRow): number =>
    Math.max(1, ...(logits ?? probabilities.map((p) => Math.log(p || 1))).map(Math.abs));
  return reduction === 'none' ? Math.max(...rows.map(size)) : toDouble(weightedMean(rows, size));
}

/** The kind's own wrong losses, wrong readings of the inputs, and wrong reductions. */
function classVariants<S extends ClassSample>(
  loss: ClassLoss<S>,
  conventions: Conventions,
  wrong: Readonly<Record<string, ClassLoss<S>>>,
): Variants<S> {
  const right = lossOf(byRow(loss), conventions);
  const misread = (change: (logs: Numbers, row: ClassRow) => Numbers) =>
    lossOf(
      byRow(loss, (row, guards) => [...change(logsOf(row, guards), row)]),
      conventions,
    );
  /** A wrong loss may take the logarithm of 0, where a declared epsilon decides its value. */
  const guarded = (each: ClassLoss<S>) => (sample: S) => {
    const { epsilon = 0 } = conventions;
    const added = epsilon > 0 ? [guardsWith(epsilon)[0]] : [];
    const [first, ...others] = [...added, UNGUARDED].map((guards) => lossOf(byRow(each), conventions, guards)(sample));
    return others.length > 0 ? spanning(first, others) : first;
  };
  const hardened = ({ targets = [], ...row }: ClassRow): ClassRow => ({
    ...row,
    label: targets.indexOf(Math.max(...targets)),
  });
  const variants = {
    ...mapFields(wrong, guarded),
    [conventions.input === 'logits'
      ? 'softmax is applied twice to the logits'
      : 'softmax is applied to the probabilities, as if they were logits']: misread((logs) =>
      logSoftmax(logs.map(Math.exp)),
    ),
    'the logits are negated': misread((logs) => logSoftmax(logs.map((log) => -log))),
    'the logits are taken as log-probabilities, without normalising': misread((logs, { logits }) => logits ?? logs),
    'the logits are taken as probabilities (if that is meant, declare input: "probabilities")': misread(
      (logs, { logits }) => logits?.map(Math.log) ?? logs,
    ),
    'the mean is over classes as well as rows': (sample: S) => times(right(sample), 1 / sample.classes),
    ...(conventions.targets === 'soft' && {
      'soft targets are rounded to their likeliest label': (sample: S) =>
        right({ ...sample, rows: sample.rows.map(hardened) }),
    }),
  };
  const inLogits = (sample: S): Answer =>
    right({
      ...sample,
      rows: sample.rows.map(({ probabilities, ...row }) => ({ ...row, logits: probabilities?.map(Math.log) })),
    });
  return {
    ...ofValues(variants, conventions),
    ...reductionVariants(byRow(loss), conventions),
    ...(conventions.gradient &&
      conventions.input === 'probabilities' && {
        'the gradient is with respect to the logits, not the probabilities': inLogits,
      }),
  };
}

/** What all K-class losses declare alike. `wrong` are the kind's own wrong losses, each under its diagnosis. */
export function classLossFormula<S extends ClassSample>(
  loss: (conventions: Conventions) => ClassLoss<S>,
  wrong: (conventions: Conventions) => Readonly<Record<string, ClassLoss<S>>>,
) {
  return {
    ...lossFormula((conventions) => byRow(loss(conventions))),
    multiclass: true,
    common: CLASS_LOSS_CONVENTIONS,
    refusal: classLossRefusal,
    magnitude: logitMagnitude,
    variants: (conventions: Conventions) => classVariants(loss(conventions), conventions, wrong(conventions)),
  };
}
