// K-class losses. Each is a function of a row's targets q and log-probabilities, whichever inputs the subject gets.

import type { Matrix } from '../../exact/matrix.ts';
import { rowValue } from '../../notation/derivative/row.ts';
import { argmax, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, spanning, times, toDouble } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { type RowSample, type WeightedRow, withRows } from '../contract/weighted-rows.ts';
import { formulaOf, nearKink } from './formulas.ts';
import { type Guards, guardsWith, logSumExp, onAnyLog } from './guards.ts';
import { type LossOfRows, lossFormula, lossOf, weightedMean } from './reduction.ts';
import { ofValues, reductionVariants } from './wrong-reductions.ts';

type Numbers = readonly number[];

/** It has a label or targets, and logits or probabilities. */
type ClassRow = WeightedRow & { label: number } & Partial<Record<'targets' | 'logits' | 'probabilities', Numbers>>;
type ClassSample = RowSample<ClassRow>;

/** A row's loss, and its derivatives in each ln pₖ and in each logit that it reads itself. They are null at a kink. */
type Sloped = { readonly value: number; slopes(): { logs: Numbers; z?: Numbers } | null };
type OfRow = (targets: Numbers, logs: Numbers, row?: ClassRow) => Sloped;
export type ClassLoss<S = ClassSample> = (sample: S, guards: Guards, conventions: Conventions) => OfRow;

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

export type NoisyLoss = ClassLoss<ClassSample & { readonly transition: Matrix }>;

/** The loss of other targets, or of other log-probabilities. */
export const rereading =
  <S extends ClassSample>(
    change: (sample: S, conventions: Conventions) => (...given: Parameters<OfRow>) => Parameters<OfRow>,
    loss: ClassLoss<S> = crossEntropyLoss,
  ): ClassLoss<S> =>
  (sample, guards, conventions) => {
    const [read, at] = [change(sample, conventions), loss(sample, guards, conventions)];
    return (...given) => at(...read(...given));
  };

export function byRow<S extends ClassSample>(loss: ClassLoss<S>, conventions: Conventions): LossOfRows<S> {
  return (sample, guards) => {
    const at = loss(sample, guards, conventions);
    return (row) => {
      const logs = logsOf(row, guards);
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

type Wrong<S> = Readonly<Record<string, ClassLoss<S>>>;
const AS_PROBABILITIES = 'the logits are taken as probabilities (if that is meant, declare input: "probabilities")';
const LEAKS = 'a masked class keeps a little of the target, as when the one-hot label has an epsilon in place of 0';

/** The kind's own wrong losses, wrong readings of the inputs, and wrong reductions. */
function classVariants<S extends ClassSample>(loss: ClassLoss<S>, conventions: Conventions, wrong: Wrong<S>) {
  const { epsilon = 0, input, gradient } = conventions;
  const under = (each: ClassLoss<S>, guards?: Guards) => lossOf(byRow(each, conventions), conventions, guards);
  const misread = (change: (logs: Numbers, logits?: Numbers) => Numbers) =>
    under(rereading(() => (targets, logs, row) => [targets, change(logs, row?.logits), row], loss));
  const retargeted = (change: (q: number, k: number, all: Numbers) => number) =>
    under(rereading(() => (targets, logs, row) => [targets.map(change), logs, row], loss));
  /** A wrong loss may take the logarithm of 0, where a declared epsilon decides its value. */
  const guarded = (each: ClassLoss<S>) =>
    epsilon > 0
      ? (sample: S) => spanning(under(each, guardsWith(epsilon)[0])(sample), [under(each)(sample)])
      : under(each);
  const twice = input === 'logits' ? 'twice to the logits' : 'to the probabilities, as if they were logits';
  const variants = {
    ...mapFields(wrong, guarded),
    [`softmax is applied ${twice}`]: misread((logs) => logSoftmax(logs.map(Math.exp))),
    'the logits are negated': misread((logs) => logSoftmax(logs.map((log) => -log))),
    'the logits are taken as log-probabilities, without normalising': misread((logs, logits) => logits ?? logs),
    [AS_PROBABILITIES]: misread((logs, logits) => logits?.map(Math.log) ?? logs),
    ...(conventions.maskedLogit !== undefined && { [LEAKS]: retargeted((q) => q + 1e-6) }),
    'the mean is over classes as well as rows': (sample: S) => times(under(loss)(sample), 1 / sample.classes),
    'soft targets are rounded to their likeliest label': retargeted((q, k, all) => q && Number(k === argmax(all))),
  };
  const inLogits = (sample: S): Answer =>
    under(loss)(
      withRows(sample, ({ probabilities }) => ({ probabilities: undefined, logits: probabilities?.map(Math.log) })),
    );
  return {
    ...ofValues(variants, conventions),
    ...reductionVariants(byRow(loss, conventions), conventions),
    ...(gradient && input === 'probabilities' && { 'the gradient is with respect to the logits': inLogits }),
  };
}

/** What all K-class losses declare alike. `wrong` are the kind's own wrong losses, each under its diagnosis. */
export function classLossFormula<S extends ClassSample>(
  loss: (conventions: Conventions) => ClassLoss<S>,
  wrong: (conventions: Conventions) => Wrong<S>,
) {
  return {
    ...lossFormula((conventions) => byRow(loss(conventions), conventions)),
    multiclass: true,
    refusal: classLossRefusal,
    magnitude: logitMagnitude,
    variants: (conventions: Conventions) => classVariants(loss(conventions), conventions, wrong(conventions)),
  };
}
