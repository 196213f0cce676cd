import { record } from '../../domains/compose.ts';
import type { Rational } from '../../exact/rational.ts';
import { confusion } from '../../model/risk.ts';
import { labels } from '../inputs/numbers.ts';
import { carryingWeight, distributionOf, rowsOf, type Weighted } from '../inputs/rows.ts';
import { coded } from '../kind/conventions.ts';
import { FORMULA_RUNS, formulaSearches, type Variants } from '../kind/formula.ts';
import type { Kind } from '../kind/kind.ts';
import { classTraits, TIERS } from '../kind/tiers.ts';

interface Predicted {
  readonly rows: readonly (Weighted & { readonly label: number; readonly prediction: number })[];
}

type Cells = Readonly<Record<'tp' | 'fp' | 'fn' | 'tn', Rational>>;

const share = (part: Rational, rest: Rational): Rational => part.div(part.add(rest));
const balancedError = ({ tp, fp, fn, tn }: Cells): Rational => share(fn, tp).add(share(fp, tn)).div(2);

const METRICS: Readonly<Record<string, readonly [formula: string, value: (cells: Cells) => Rational]>> = {
  accuracy: ['(TP + TN)/(TP + FP + FN + TN)', ({ tp, tn }) => tp.add(tn)],
  'balanced-accuracy': ['(TPR + TNR)/2', (cells) => balancedError(cells).complement()],
  'balanced-error': ['(FNR + FPR)/2', balancedError],
  fpr: ['FP/(FP + TN)', ({ fp, tn }) => share(fp, tn)],
  fnr: ['FN/(FN + TP)', ({ fn, tp }) => share(fn, tp)],
  precision: ['TP/(TP + FP)', ({ tp, fp }) => share(tp, fp)],
  recall: ['TP/(TP + FN)', ({ tp, fn }) => share(tp, fn)],
  f1: ['2TP/(2TP + FP + FN)', ({ tp, fp, fn }) => share(tp.mul(2), fp.add(fn))],
  'false-omission-rate': ['FN/(FN + TN)', ({ fn, tn }) => share(fn, tn)],
};

function cellsOf({ rows }: Predicted): Cells {
  const kept = carryingWeight(rows);
  const masses = confusion(
    kept.map(({ prediction }) => 2 * prediction - 1),
    distributionOf(kept),
  );
  return { tp: masses.truePositives, fp: masses.falsePositives, fn: masses.falseNegatives, tn: masses.trueNegatives };
}

function variantsOf(metric: string): Variants<Predicted> {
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

export const confusionMetric: Kind = {
  name: 'confusion-metric',
  weighted: true,
  options: { metric: { values: Object.keys(METRICS), required: true } },
  runs: FORMULA_RUNS,
  claim: ({ metric }) => ({ id: 'confusion-correction', statement: `${metric} = ${METRICS[`${metric}`][0]}` }),
  searches: (conventions, runs) =>
    formulaSearches<Predicted>(
      {
        tiers: conventions.weights ? TIERS : ['ordinary', 'edge'],
        samples: (tier) => record({ rows: rowsOf({ label: labels(2), prediction: labels(2) }, conventions, tier, 2) }),
        traits: ({ rows }) =>
          classTraits(
            rows.map(({ label }) => label),
            2,
          ),
        call: ({ rows }) => ({
          rows: {
            labels: rows.map(({ label }) => coded(label, conventions)),
            predictions: rows.map(({ prediction }) => coded(prediction, conventions)),
          },
        }),
        right: (sample) => METRICS[`${conventions.metric}`][1](cellsOf(sample)),
        variants: variantsOf(`${conventions.metric}`),
      },
      conventions,
      runs,
    ),
  starter: {
    conventions: { metric: 'f1' },
    inputs: ['labels', 'predictions'],
    typescript: `const hits = labels.filter((y, i) => y === 1 && predictions[i] === 1).length;
const errors = labels.filter((y, i) => y !== predictions[i]).length;
return (2 * hits) / (2 * hits + errors);`,
    python: `hits = sum(y == 1 and p == 1 for y, p in zip(labels, predictions))
errors = sum(y != p for y, p in zip(labels, predictions))
return 2 * hits / (2 * hits + errors)`,
  },
};
