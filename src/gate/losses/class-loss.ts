// K-class losses. Each is a function of a row's targets q and log-probabilities, whichever inputs the subject gets.

import { rowValue } from '../../notation/derivative/row.ts';
import { indices, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, spanning, times, toDouble } from '../contract/answer.ts';
import { type Conventions, choice } from '../contract/conventions.ts';
import { MASKED_LOGIT } from '../contract/row-conventions.ts';
import type { Variants } from '../contract/rules.ts';
import type { RowSample, WeightedRow } from '../contract/samples.ts';
import { formulaOf, nearKink } from './formulas.ts';
import { type Guards, guardsWith, logSumExp, onAnyLog, UNGUARDED } from './guards.ts';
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

/** A row's loss, and its derivatives in each ln pₖ and in each logit that it reads itself. They are null at a kink. */
export type ClassLoss<S = ClassSample> = (
  sample: S,
  guards: Guards,
  conventions: Conventions,
) => (
  targets: Numbers,
  logs: Numbers,
  row?: ClassRow,
) => { readonly value: number; slopes(): { logs: Numbers; z?: Numbers } | null };

export const CLASS_LOSS_CONVENTIONS = {
  input: choice(['logits', 'probabilities']),
  targets: choice(['labels', 'soft']),
  ...LOSS_CONVENTIONS,
};

export function classLossRefusal({ targets, ignoreLabel }: Conventions): string | undefined {
  return targets === 'soft' && ignoreLabel !== undefined ? 'soft targets have no label to ignore' : undefined;
}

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

/** The loss with this formula. A soft target weighs the loss of each label. */
export const classLoss =
  (text: string): ClassLoss =>
  (_, guards, conventions) => {
    const departures = { ...guards, inLog: onAnyLog(guards, false), near: nearKink(conventions) };
    const loss = formulaOf(text, 'classes');
    return (shares, logs, row) => rowValue(loss, { shares, logs, z: row?.logits }, departures);
  };

export const crossEntropyLoss: ClassLoss = classLoss('crossEntropy(y, p)');

export function byRow<S extends ClassSample>(
  loss: ClassLoss<S>,
  conventions: Conventions,
  read = logsOf,
): LossOfRows<S> {
  return (sample, guards) => {
    const at = loss(sample, guards, conventions);
    return (row) => {
      const logs = read(row, guards);
      const { value, slopes } = at(row.targets ?? logs.map((_, k) => Number(k === row.label)), logs, row);
      function gradient(): (number | null)[] {
        const [{ probabilities }, by] = [row, slopes()];
        // At a probability of 0, ln p has no derivative, and autograd spreads that NaN over the row.
        if (!by || probabilities?.includes(0)) return logs.map(() => null);
        if (probabilities) return by.logs.map((slope, k) => slope / probabilities[k]);
        const total = sumOf(by.logs);
        return by.logs.map((slope, k) => slope - Math.exp(logs[k]) * total + (by.z?.[k] ?? 0));
      }
      return { value, gradient: conventions.gradient ? gradient() : null };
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
  const right = lossOf(byRow(loss, conventions), conventions);
  const misread = (change: (logs: Numbers, row: ClassRow) => Numbers) =>
    lossOf(
      byRow(loss, conventions, (row, guards) => [...change(logsOf(row, guards), row)]),
      conventions,
    );
  /** A wrong loss may take the logarithm of 0, where a declared epsilon decides its value. */
  const guarded = (each: ClassLoss<S>) => (sample: S) => {
    const { epsilon = 0 } = conventions;
    const added = epsilon > 0 ? [guardsWith(epsilon)[0]] : [];
    const [first, ...others] = [...added, UNGUARDED].map((guards) =>
      lossOf(byRow(each, conventions), conventions, guards)(sample),
    );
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
    ...(conventions.maskedLogit !== undefined && {
      'a masked class keeps a little of the target, as when the one-hot label has an epsilon in place of 0': (
        sample: S,
      ) => {
        const targets = ({ label }: ClassRow): number[] =>
          indices(sample.classes).map((k) => Number(k === label) + 1e-6);
        return right({ ...sample, rows: sample.rows.map((row) => ({ targets: targets(row), ...row })) });
      },
    }),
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
    ...reductionVariants(byRow(loss, conventions), conventions),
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
    ...lossFormula((conventions) => byRow(loss(conventions), conventions)),
    multiclass: true,
    common: { ...CLASS_LOSS_CONVENTIONS, ...MASKED_LOGIT },
    refusal: classLossRefusal,
    magnitude: logitMagnitude,
    variants: (conventions: Conventions) => classVariants(loss(conventions), conventions, wrong(conventions)),
  };
}
