import type { Rational } from '../../exact/rational.ts';
import { confusion } from '../../model/risk.ts';
import { classLabels } from '../inputs/numbers.ts';
import { carryingWeight, distributionOf, labels, weights } from '../inputs/rows.ts';
import { choice, coded, required } from '../kind/conventions.ts';
import { defineKind } from '../kind/formula.ts';
import { perRow } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import type { Weighted } from '../kind/samples.ts';

interface Predicted {
  readonly rows: readonly (Weighted & { readonly label: number; readonly prediction: number })[];
}

type Cells = Readonly<Record<'tp' | 'fp' | 'fn' | 'tn', Rational>>;

const share = (part: Rational, rest: Rational): Rational => part.div(part.add(rest));
const balancedError = ({ tp, fp, fn, tn }: Cells): Rational => share(fn, tp).add(share(fp, tn)).div(2);

const METRICS = {
  accuracy: ['(TP + TN)/(TP + FP + FN + TN)', ({ tp, tn }) => tp.add(tn)],
  'balanced-accuracy': ['(TPR + TNR)/2', (cells) => balancedError(cells).complement()],
  'balanced-error': ['(FNR + FPR)/2', balancedError],
  fpr: ['FP/(FP + TN)', ({ fp, tn }) => share(fp, tn)],
  fnr: ['FN/(FN + TP)', ({ fn, tp }) => share(fn, tp)],
  precision: ['TP/(TP + FP)', ({ tp, fp }) => share(tp, fp)],
  recall: ['TP/(TP + FN)', ({ tp, fn }) => share(tp, fn)],
  f1: ['2TP/(2TP + FP + FN)', ({ tp, fp, fn }) => share(tp.mul(2), fp.add(fn))],
  'false-omission-rate': ['FN/(FN + TN)', ({ fn, tn }) => share(fn, tn)],
} satisfies Record<string, [formula: string, value: (cells: Cells) => Rational]>;

type Metric = keyof typeof METRICS;

function cellsOf({ rows }: Predicted): Cells {
  const kept = carryingWeight(rows);
  const masses = confusion(
    kept.map(({ prediction }) => 2 * prediction - 1),
    distributionOf(kept),
  );
  return { tp: masses.truePositives, fp: masses.falsePositives, fn: masses.falseNegatives, tn: masses.trueNegatives };
}

function variantsOf(metric: Metric): Variants<Predicted> {
  const [, value] = METRICS[metric];
  const others = Object.entries(METRICS).filter(([name]) => name !== metric);
  const wrong: Record<string, (cells: Cells) => Rational> = {
    ...Object.fromEntries(others.map(([name, [formula, other]]) => [`this is ${name}, ${formula}`, other])),
    'labels and predictions are swapped': (cells) => value({ ...cells, fp: cells.fn, fn: cells.fp }),
    'the negative class is taken as positive': ({ tp, fp, fn, tn }) => value({ tp: tn, fp: fn, fn: fp, tn: tp }),
    'this is 1 minus the right value': (cells) => value(cells).complement(),
    'a sum, not a mean': (cells) => value(cells).mul(2),
    'a percentage, not a share': (cells) => value(cells).mul(100),
  };
  return Object.fromEntries(Object.entries(wrong).map(([text, of]) => [text, (sample) => of(cellsOf(sample))]));
}

const predictions = perRow('prediction', (_, __, classes) => classLabels(classes), { whole: true, given: coded });

export const confusionMetric = defineKind({
  name: 'confusion-metric',
  inputs: { labels, predictions, weights },
  result: ['number', 'number'],
  conventions: { metric: required(choice(Object.keys(METRICS) as Metric[])) },
  tiers: ['ordinary', 'edge'],
  meaning: 'the definition of the metric',
  claim: ({ metric }) => ({ id: 'confusion-correction', statement: `${metric} = ${METRICS[metric][0]}` }),
  right: (sample, { metric }) => METRICS[metric][1](cellsOf(sample)),
  variants: ({ metric }) => variantsOf(metric),
  starter: {
    conventions: { metric: 'f1' },
    typescript: `const hits = labels.filter((y, i) => y === 1 && predictions[i] === 1).length;
const errors = labels.filter((y, i) => y !== predictions[i]).length;
return (2 * hits) / (2 * hits + errors);`,
    python: `hits = sum(y == 1 and p == 1 for y, p in zip(labels, predictions))
errors = sum(y != p for y, p in zip(labels, predictions))
return 2 * hits / (2 * hits + errors)`,
  },
});
