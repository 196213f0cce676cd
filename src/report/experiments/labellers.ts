import { basename } from 'node:path';
import type { Study } from '../../experiments/labellers/real.ts';
import type { Simulation } from '../../experiments/labellers/simulated.ts';
import {
  type BudgetRow,
  ESTIMATORS,
  type Estimator,
  MEASURES,
  type Measure,
} from '../../experiments/labellers/summary.ts';
import { printable } from '../escape.ts';
import { alignRows } from '../terminal/table.ts';
import { labellersAxis, logAxis } from './labeller-axes.ts';
import type { Figure, PlotPanel, Series } from './plot.ts';

const NAMES: Readonly<Record<Estimator, string>> = {
  allLabels: 'all labels',
  vote: 'majority vote',
  repaired: 'repaired vote',
  threeStep: 'three-step',
};

const SHOWN: Readonly<Record<Measure, { title: string; formula: string; digits: number; unit: number }>> = {
  normRatio: { title: 'Overconfidence', formula: '‖θ‖/‖θ₀‖', digits: 2, unit: 1 },
  calibrationError: { title: 'Calibration error', formula: '‖θ − θ₀‖', digits: 3, unit: 1 },
  directionError: { title: 'Classification (direction) error', formula: '‖θ/‖θ‖ − θ₀/‖θ₀‖‖', digits: 3, unit: 1 },
  logLoss: { title: 'Held-out log loss', formula: 'against the share of positive votes', digits: 4, unit: 1 },
  testError: { title: 'Held-out error', formula: '% against the truth', digits: 2, unit: 100 },
};

/** These two often coincide with the others, so their dots are set a little to the right. */
const NUDGE: Partial<Record<Estimator, number>> = { repaired: 1.08, threeStep: 1.08 };

const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const measured = (rows: readonly BudgetRow[]): Measure[] => MEASURES.filter((measure) => rows[0].allLabels[measure]);
const measuredFor = (rows: readonly BudgetRow[], measure: Measure): Estimator[] =>
  ESTIMATORS.filter((estimator) => rows[0][estimator][measure]);

const sizeOf = ({ data: { items, labellers, votes } }: Study): string =>
  `${items} items, ${labellers === null ? '' : `${labellers} labellers, `}${votes} votes`;

function setting(result: Simulation | Study): string {
  if (result.source === 'simulation') {
    return (
      `${result.data.items} items with ${result.dimension} Gaussian features; ${result.link} link, ‖θ*‖ = ${result.norm}. ` +
      `Root mean squares over ${result.trials} trials, seed ${result.seed}.\n` +
      (result.link === 'logistic' ? 'θ₀ is θ*.' : 'θ₀ is the logistic fit to infinitely many votes.')
    );
  }
  return (
    `${sizeOf(result)}. Means over ${result.trials} ` +
    `trials that train on ${result.split.train} items and test on ${result.split.test}, seed ${result.seed}.\n` +
    'θ₀ is the fit to all items and all the votes that can be drawn.'
  );
}

function measureTable(rows: readonly BudgetRow[], measure: Measure): string[] {
  const { title, formula, digits, unit } = SHOWN[measure];
  const estimators = measuredFor(rows, measure);
  const show = (value: number): string => (unit * value).toFixed(digits);
  const body = rows.map((row) => {
    const cells = estimators.map((estimator) => {
      const theory = row.theory?.[estimator]?.[measure];
      return show(row[estimator][measure]?.value ?? Number.NaN) + (theory === undefined ? '' : ` (${show(theory)})`);
    });
    const gap = row.theory ? undefined : row.difference[measure];
    return [String(row.m), ...cells, ...(gap ? [`${show(gap.value)} ± ${show(gap.standardError)}`] : [])];
  });
  const header = ['m', ...estimators.map((estimator) => NAMES[estimator]), ...(rows[0].theory ? [] : ['vote − all'])];
  return [`${title}, ${formula}`, ...indent(alignRows([header, ...body], 'right')), ''];
}

function unconverged(rows: readonly BudgetRow[]): string[] {
  return ESTIMATORS.flatMap((estimator) => {
    const counts = rows.flatMap((row) =>
      row[estimator].unconverged ? `${row[estimator].unconverged} at m = ${row.m}` : [],
    );
    return counts.length > 0
      ? `Fits that did not converge, kept in the averages: ${NAMES[estimator]}, ${counts.join(', ')}.`
      : [];
  });
}

function simulationNotes({ nearlySeparable }: Simulation): string[] {
  const caution = `At m = ${nearlySeparable.join(', ')} the majorities are nearly separable: the theory needs more --items.`;
  return ["The theory's large-sample values are in brackets.", ...(nearlySeparable.length > 0 ? [caution] : [])];
}

function studyNotes({ expected, findings, warnings }: Study): string[] {
  const predictions = alignRows(findings.map(({ outcome, prediction, observed }) => [outcome, prediction, observed]));
  return [
    `Overconfidence of the expected majority on all items, with no sampling (‖θ₀‖ = ${expected.referenceNorm.toFixed(4)})`,
    ...indent(
      alignRows(
        [
          ['m', ...expected.rows.map(({ m }) => String(m))],
          ['ratio', ...expected.rows.map(({ normRatio }) => normRatio.toFixed(4))],
        ],
        'right',
      ),
    ),
    '',
    ...(findings.length > 0 ? ["The theory's predictions on these votes", ...indent(predictions), ''] : []),
    'θ₀ is itself a fit to all labels and shares votes with the training set, so distances from it favour all labels.',
    'The predicted slopes allow for that. The held-out measures have no such overlap.',
    'Standard errors (±) cover the resampling of these items, not new items.',
    ...warnings.map((warning) => `Note: ${warning}`),
  ];
}

export function labellersText(result: Simulation | Study): string {
  const files = result.source === 'votes' ? result.understood : [];
  const account = files.flatMap(({ path, lines }) => [`Read ${path}`, ...indent(lines), '']);
  if (result.source === 'votes' && result.nothingToCompare)
    return printable([...account, `${sizeOf(result)}.`, result.nothingToCompare].join('\n'));
  return printable(
    [
      ...account,
      setting(result),
      '',
      ...measured(result.rows).flatMap((measure) => measureTable(result.rows, measure)),
      ...(result.source === 'votes' ? studyNotes(result) : simulationNotes(result)),
      ...unconverged(result.rows),
    ].join('\n'),
  );
}

function measurePanel(rows: readonly BudgetRow[], measure: Measure): PlotPanel {
  const { title, formula, unit } = SHOWN[measure];
  const hasTheory = rows[0].theory !== undefined;
  const series = measuredFor(rows, measure)
    .reverse()
    .flatMap((estimator): Series[] => {
      const color = ESTIMATORS.indexOf(estimator);
      const points = rows.flatMap((row) => {
        const at = row[estimator][measure];
        return at ? { x: row.m * (NUDGE[estimator] ?? 1), y: unit * at.value, error: unit * at.standardError } : [];
      });
      const theory = rows.flatMap((row) => {
        const y = row.theory?.[estimator]?.[measure];
        return y === undefined ? [] : { x: row.m, y };
      });
      return [
        { label: NAMES[estimator], color, points, style: hasTheory || NUDGE[estimator] ? 'dots' : 'line-dots' },
        { color, points: theory, style: 'dashed' },
      ];
    });
  // Empty series fix the order of the legend, while the two main estimators are drawn last, on top.
  const legend: Series[] = ESTIMATORS.map((estimator, color) => ({
    label: NAMES[estimator],
    color,
    style: 'dots',
    points: [],
  }));
  if (hasTheory) legend.push({ label: 'theory', color: '#555', style: 'dashed', points: [] });
  const values = series.flatMap(({ points }) => points.flatMap(({ y, error = 0 }) => [y - error, y + error]));
  const isLinear = measure === 'logLoss' || measure === 'testError' || values.some((value) => value <= 0);
  return {
    title,
    x: labellersAxis(rows.map(({ m }) => m)),
    y: isLinear ? { label: formula } : logAxis(formula, values),
    series: [...legend, ...series],
  };
}

export function labellersFigure(result: Simulation | Study): Figure {
  const source = result.source === 'votes' ? basename(result.understood[0].path) : 'simulated votes';
  const measures = measured(result.rows);
  return {
    title: `All labels against majority vote: ${source}`,
    subtitle: `${setting(result)} Bars are one standard error; the repaired and three-step dots are nudged to the right.`,
    panels: measures.map((measure) => measurePanel(result.rows, measure)),
    columns: measures.length === 4 ? 2 : 3,
  };
}
