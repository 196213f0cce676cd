import type { Domain } from '../../domains/domain.ts';
import { Rational, ZERO } from '../../exact/rational.ts';
import { dot, sum, type Vector } from '../../exact/vector.ts';
import { indices, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import type { RightNumber } from '../contract/answer.ts';
import { greatestClasses, isClass } from '../contract/classes.ts';
import { type Conventions, meant, required, wholeFrom } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import type { Variants } from '../contract/rules.ts';
import { drawnSamples, type SampleOf } from '../contract/samples.ts';
import { type RowSample, weightOf, withRows } from '../contract/weighted-rows.ts';
import { exactly } from '../inputs/numbers.ts';
import { carryingWeight, classWeights, labels, predictions, weights } from '../inputs/rows.ts';

type Predicted = RowSample<Readonly<Record<'label' | 'prediction', number>>>;
type Row = Predicted['rows'][number];

/** The weight in each cell, for one class against the rest. */
type Cells = Readonly<Record<'tp' | 'fp' | 'fn' | 'tn', Rational>>;
/** part/(part + rest). */
type Share = (part: Rational, rest: Rational) => Rational;
type Value = (cells: Cells, share: Share) => Rational;

const exactShare: Share = (part, rest) => part.div(part.add(rest));

/** Epsilon added to a divisor, or made its least value. */
const GUARDS: readonly ((epsilon: Rational) => Share)[] = [
  (epsilon) => (part, rest) => part.div(part.add(rest).add(epsilon)),
  (epsilon) => (part, rest) => part.div(part.add(rest).max(epsilon)),
];

const METRICS = {
  accuracy: ['(TP + TN)/(TP + FP + FN + TN)', ({ tp, fp, fn, tn }, share) => share(tp.add(tn), fp.add(fn))],
  'balanced-accuracy': ['(TPR + TNR)/2', ({ tp, fp, fn, tn }, share) => share(tp, fn).add(share(tn, fp)).div(2)],
  'balanced-error': ['(FNR + FPR)/2', ({ tp, fp, fn, tn }, share) => share(fn, tp).add(share(fp, tn)).div(2)],
  fpr: ['FP/(FP + TN)', ({ fp, tn }, share) => share(fp, tn)],
  fnr: ['FN/(FN + TP)', ({ fn, tp }, share) => share(fn, tp)],
  precision: ['TP/(TP + FP)', ({ tp, fp }, share) => share(tp, fp)],
  recall: ['TP/(TP + FN)', ({ tp, fn }, share) => share(tp, fn)],
  f1: ['2TP/(2TP + FP + FN)', ({ tp, fp, fn }, share) => share(tp.mul(2), fp.add(fn))],
  'false-omission-rate': ['FN/(FN + TN)', ({ fn, tn }, share) => share(fn, tn)],
} satisfies Record<string, [formula: string, value: Value]>;

type Metric = keyof typeof METRICS;

/** A balanced metric of K classes is the mean of one rate for each, as it is of two. */
const BALANCED: Partial<Record<Metric, Metric>> = { 'balanced-accuracy': 'recall', 'balanced-error': 'fnr' };

const isMacro = (conventions: Conventions): boolean => greatestClasses(conventions) > 2;

function cellsByClass({ classes, rows }: Predicted): Cells[] {
  const [hits, labelled, predicted] = indices(3).map(() => Array<Rational>(classes).fill(ZERO));
  for (const row of carryingWeight(rows)) {
    const weight = exactly(weightOf(row));
    labelled[row.label] = labelled[row.label].add(weight);
    predicted[row.prediction] = predicted[row.prediction].add(weight);
    if (row.label === row.prediction) hits[row.label] = hits[row.label].add(weight);
  }
  const total = sum(labelled);
  return hits.map((tp, k) => {
    const [fp, fn] = [predicted[k].sub(tp), labelled[k].sub(tp)];
    return { tp, fp, fn, tn: total.sub(labelled[k]).sub(fp) };
  });
}

function pooled(cells: readonly Cells[]): Cells {
  return mapFields(cells[0], (_, cell) => sum(cells.map((each) => each[cell as keyof Cells]))) as Cells;
}

function meanOver(cells: readonly Cells[], metric: Metric, share = exactShare): Rational {
  return sum(cells.map((each) => METRICS[metric][1](each, share))).div(cells.length);
}

function macro(cells: readonly Cells[], metric: Metric, share = exactShare): Rational {
  if (metric === 'accuracy') return METRICS.recall[1](pooled(cells), share);
  return meanOver(cells, BALANCED[metric] ?? metric, share);
}

/** Matthews correlation, in Gorodkin's form for K classes. Epsilon may stand inside the root, or beside it. */
function correlation(cells: readonly Cells[], inside = 0, beside = 0): number {
  const { tp, fn } = pooled(cells);
  const total = tp.add(fn);
  const [labelled, predicted] = (['fn', 'fp'] as const).map((error) => cells.map((each) => each.tp.add(each[error])));
  // Halved, each is a term of the usual formula for two classes.
  const term = (hits: Rational, a: Vector, b: Vector): number => hits.mul(total).sub(dot(a, b)).toNumber() / 2;
  const spread = term(total, labelled, labelled) * term(total, predicted, predicted);
  return term(tp, labelled, predicted) / (Math.sqrt(spread + inside) + beside);
}

function metricIn(sample: Predicted, conventions: Conventions, share = exactShare): RightNumber {
  const [cells, metric] = [cellsByClass(sample), conventions.metric as Metric | 'mcc'];
  if (metric === 'mcc') return correlation(cells);
  return isMacro(conventions) ? macro(cells, metric, share) : METRICS[metric][1](cells[1], share);
}

/** F1 as 2PR/(P + R), with epsilon added to all three divisors. */
function harmonicF1({ tp, fp, fn }: Cells, epsilon: number): number {
  const [precision, recall] = [fp, fn].map((errors) => tp.toNumber() / (tp.add(errors).toNumber() + epsilon));
  return (2 * precision * recall) / (precision + recall + epsilon);
}

function variantsOf(conventions: Conventions): Variants<Predicted> {
  const metric = conventions.metric as Metric;
  const right = (sample: Predicted): Rational => metricIn(sample, conventions) as Rational;
  const read = (change: (row: Row) => object) => (sample: Predicted) => right(withRows(sample, change));
  const others = (Object.keys(METRICS) as Metric[]).map((name) => [
    `this is ${name}, ${METRICS[name][0]}${isMacro(conventions) ? ', as a mean over classes' : ''}`,
    (sample: Predicted) => meanOver(cellsByClass(sample).slice(isMacro(conventions) ? 0 : 1), name),
  ]);
  const swapped = read(({ label, prediction }) => ({ label: prediction, prediction: label }));
  const common = { ...Object.fromEntries(others), 'labels and predictions are swapped': swapped };
  if (!isMacro(conventions)) {
    const flipped = read(({ label, prediction }) => ({ label: 1 - label, prediction: 1 - prediction }));
    const rest = (sample: Predicted): Rational => right(sample).complement();
    return { ...common, 'the negative class is taken as positive': flipped, 'this is 1 minus the right value': rest };
  }
  const each = BALANCED[metric] ?? metric;
  const wrong: Record<string, (cells: Cells[]) => Rational> = {
    'this is the micro average, which pools the classes’ counts': (cells) => meanOver([pooled(cells)], each),
    'classes are weighted by their sizes': (cells) => {
      const sizes = cells.map(({ tp, fn }) => tp.add(fn));
      return sum(cells.map((one, k) => meanOver([one], each).mul(sizes[k]))).div(sum(sizes));
    },
    'this is the F1 of the mean precision and the mean recall': (cells) => {
      const [precision, recall] = [meanOver(cells, 'precision'), meanOver(cells, 'recall')];
      return precision.mul(recall).mul(2).div(precision.add(recall));
    },
    'class 0 is left out': (cells) => macro(cells.slice(1), metric),
    'only class 1 counts': (cells) => meanOver([cells[1]], metric),
    'a sum, not a mean': (cells) => macro(cells, metric).mul(cells.length),
  };
  const cut = (row: Row): object => ({ prediction: Math.sign(row.prediction) });
  return {
    'predictions are thresholded at ½, as if they were probabilities': read(cut),
    'labels and predictions are thresholded at ½': read((row) => ({ ...cut(row), label: Math.sign(row.label) })),
    ...mapFields(wrong, (of) => (sample: Predicted) => of(cellsByClass(sample))),
    ...common,
  };
}

/** The rows, and one that is right for each class that their labels or their predictions lack. */
function withEveryClass(rows: readonly Row[], classes: number): Row[] {
  const counted = rows.filter((row) => weightOf(row) > 0 && !row.ignored);
  const seen = (['label', 'prediction'] as const).map((field) => new Set(counted.map((row) => row[field])));
  const lacking = indices(classes).filter((k) => seen.some((each) => !each.has(k)));
  return [...rows, ...lacking.map((k) => ({ label: k, prediction: k, weight: 1 }))];
}

/** The sample, with the first row's class never predicted. */
const unpredicted = <S extends Predicted>(sample: S): S =>
  withRows(sample, ({ prediction: k }) => ({ prediction: k === sample.rows[0].label ? (k + 1) % sample.classes : k }));

const INPUTS = { labels, predictions, weights, classWeights };

export const confusionMetric = defineKind({
  name: 'confusion-metric',
  inputs: INPUTS,
  result: ['number', 'number'],
  multiclass: isMacro,
  conventions: {
    metric: required(meant([...(Object.keys(METRICS) as Metric[]), 'mcc']), 'accuracy'),
    maxClasses: wholeFrom(2, 1000, 2),
  },
  countsHits: true,
  refusal: (conventions) =>
    isMacro(conventions) && isClass(conventions.ignoreLabel, conventions)
      ? 'every class occurs among the labels, so "ignoreLabel" must be none of them'
      : undefined,
  tiers: (conventions) => (isMacro(conventions) ? ['ordinary'] : ['ordinary', 'edge']),
  meaning: 'the definition of the metric',
  claim(conventions) {
    const { metric } = conventions;
    if (metric === 'mcc') return { statement: 'mcc = the correlation of the one-hot labels and predictions' };
    if (!isMacro(conventions)) return { id: 'confusion-metrics', statement: `${metric} = ${METRICS[metric][0]}` };
    const mean = `the mean over classes of ${METRICS[BALANCED[metric] ?? metric][0]}`;
    const formula = metric === 'accuracy' ? 'the share of rows predicted rightly' : mean;
    return { id: 'confusion-metrics-macro', statement: `${metric} = ${formula}` };
  },
  samples(conventions, tier, classes) {
    const drawn = drawnSamples(INPUTS, conventions, tier, classes) as Domain<SampleOf<typeof INPUTS>>;
    // A reference is also asked where a class is absent.
    if (!isMacro(conventions) || (tier === 'edge' && conventions.reference)) return drawn;
    return drawn.map((sample) => ({ ...sample, rows: withEveryClass(sample.rows, classes) as typeof sample.rows }));
  },
  regimes: (conventions, tier) => ({ ...(tier === 'ordinary' && isMacro(conventions) && { unpredicted }) }),
  right: metricIn,
  withEpsilon(sample, epsilon, conventions) {
    if (conventions.metric === 'mcc')
      return [epsilon, 0].map((inside) => correlation(cellsByClass(sample), inside, epsilon - inside));
    const guarded = GUARDS.map((guard) => metricIn(sample, conventions, guard(Rational.ofDouble(epsilon))));
    if (conventions.metric !== 'f1') return guarded;
    const cells = isMacro(conventions) ? cellsByClass(sample) : [cellsByClass(sample)[1]];
    return [...guarded, sumOf(cells.map((each) => harmonicF1(each, epsilon))) / cells.length];
  },
  variants: (conventions) => (conventions.metric === 'mcc' ? {} : variantsOf(conventions)),
  starter: {
    conventions: { metric: 'f1' },
    typescript: "return confusionMetric(confusion(labels, predictions), 'f1');",
    imports: 'confusion, confusionMetric',
    python: `hits = sum(y == 1 and p == 1 for y, p in zip(labels, predictions))
errors = sum(y != p for y, p in zip(labels, predictions))
return 2 * hits / (2 * hits + errors)`,
  },
});
