import type { IsotronResult, IsotronRow } from '../../experiments/isotron.ts';
import type { Printed, TalkRow } from '../../experiments/isotron-talk.ts';
import { printable } from '../escape.ts';
import { alignRows } from '../terminal/table.ts';
import { fractionText } from './fraction-text.ts';
import { type PlotPanel, plotSvg, type Series } from './plot.ts';

type Column = (row: IsotronRow) => Printed | undefined;

/** A difference of more than this many standard errors is not put down to chance. */
const CLEAR = 3;
/** With fewer, the standard errors are themselves too uncertain. */
const FEWEST_TRIALS = 10;

export function isotronText(result: IsotronResult): string {
  const { data, iterations, scale, scaleFitted } = result;
  const lines = [
    `Isotron against ridge under boundary noise: ${data.name}`,
    ...data.understood.map((line) => `  ${line}`),
    `  ${data.kept} of ${data.rows} rows lie beyond the least-squares boundary's margin: ` +
      `${data.training} to train on, ${data.test} to test on`,
    '',
    `Labels flip with probability σ(−c·|⟨w*, x⟩|/α), c = ${scale}. The Isotron takes ${iterations} steps.`,
    ...(result.fixed ? fixedTable(result) : trialsTable(result)),
    ...(scaleFitted ? [`The factor c = ${scale} is not in the talk: we fitted it to the talk's flip column.`] : []),
    ...result.warnings.map((warning) => `Note: ${warning}`),
  ];
  return printable(lines.join('\n').trimEnd());
}

function fixedTable({ data, rows }: IsotronResult): string[] {
  const errors = ({ mean }: Printed): string => String(Math.round((1 - mean) * data.test));
  const cells = rows.map((row) => [
    fractionText(row.alpha),
    String(Math.round(row.flipRate.mean * data.training)),
    ...[row.ridge, row.isotron, row.penalisedRidge].map(errors),
    row.isotronNorm.mean.toFixed(6),
  ]);
  const header = ['α', 'flips', 'ridge', 'Isotron', 'ridge, λ = 1', "Isotron's ‖w‖"];
  return [
    'Errors on clean test labels, with a fixed split and fixed flips',
    '',
    ...alignRows([header, ...cells], 'right'),
    '',
  ];
}

function trialsTable({ rows, trials, seed }: IsotronResult): string[] {
  const percent = (value?: Printed): string =>
    value ? `${(100 * value.mean).toFixed(2)} ± ${(100 * value.standardError).toFixed(2)}` : '–';
  const compared = rows.some((row) => row.talk);
  const beside = (name: string, key: keyof TalkRow): [string, Column][] => [
    [name, (row) => row[key]],
    ...(compared ? [['talk', (row) => row.talk?.[key]] satisfies [string, Column]] : []),
  ];
  const columns: [string, Column][] = [
    ...beside('flipped', 'flipRate'),
    ...beside('ridge, λ = 1e-8', 'ridge'),
    ...beside('Isotron', 'isotron'),
    ['ridge, λ = 1', (row) => row.penalisedRidge],
  ];
  const cells = rows.map((row) => [fractionText(row.alpha), ...columns.map(([, column]) => percent(column(row)))]);
  return [
    `Flips and accuracy on clean test labels, in %, mean ± standard error over ${trials} trials; seed ${seed}`,
    '',
    ...alignRows([['α', ...columns.map(([name]) => name)], ...cells], 'right'),
    '',
    ...(trials >= FEWEST_TRIALS ? verdicts(rows) : [`No columns are compared on fewer than ${FEWEST_TRIALS} trials.`]),
  ];
}

function verdicts(rows: readonly IsotronRow[]): string[] {
  return [
    `By more than ${CLEAR} standard errors:`,
    contest(rows, 'the Isotron', 'ridge with λ = 1e-8', (row) => clearGap(row.isotron, row.ridge)),
    contest(rows, 'ridge with λ = 1', 'the Isotron', (row) => clearGap(row.penalisedRidge, row.isotron)),
    ...(rows.some((row) => row.talk)
      ? [agreement(rows, 'flip', 'flipRate'), agreement(rows, 'ridge', 'ridge'), agreement(rows, 'Isotron', 'isotron')]
      : []),
  ];
}

/** a − b if the two differ clearly, else 0. */
function clearGap(a: Printed, b: Printed): number {
  return Math.abs(a.mean - b.mean) > CLEAR * Math.hypot(a.standardError, b.standardError) ? a.mean - b.mean : 0;
}

function where(rows: readonly IsotronRow[]): string {
  return rows.length === 0 ? 'nowhere' : `at α = ${rows.map(({ alpha }) => fractionText(alpha)).join(', ')}`;
}

function contest(rows: readonly IsotronRow[], first: string, second: string, gap: (row: IsotronRow) => number): string {
  const [wins, losses] = [1, -1].map((sign) => rows.filter((row) => sign * gap(row) > 0));
  return `  ${first} beats ${second} ${where(wins)}, and loses ${where(losses)}`;
}

function agreement(rows: readonly IsotronRow[], name: string, key: keyof TalkRow): string {
  const gap = (row: IsotronRow): number => (row.talk ? Math.abs(clearGap(row[key], row.talk[key])) : 0);
  const apart = rows.filter((row) => gap(row) > 0);
  if (apart.length === 0) return `  the talk's ${name} column differs nowhere: it is reproduced`;
  const largest = (100 * Math.max(...apart.map(gap))).toFixed(2);
  return `  the talk's ${name} column is NOT reproduced ${where(apart)}: it differs by up to ${largest} points`;
}

export function isotronPlot(result: IsotronResult): Promise<string> {
  const { data, trials, iterations, scale, scaleFitted, fixed } = result;
  const rows = result.rows.toSorted((a, b) => a.alpha - b.alpha);
  const line = (label: string, color: number, column: Column, style?: Series['style']): Series => ({
    label,
    color,
    style,
    points: rows.flatMap((row) => {
      const value = column(row);
      return value ? [{ x: row.alpha, y: 100 * value.mean, error: 100 * value.standardError }] : [];
    }),
  });
  const withTalk = (label: string, color: number, key: keyof TalkRow): Series[] => [
    line(label, color, (row) => row[key]),
    ...(rows.some((row) => row.talk) ? [line(`${label}, talk`, color, (row) => row.talk?.[key], 'dashed-dots')] : []),
  ];
  const x: PlotPanel['x'] = {
    label: 'temperature α',
    type: 'log',
    // In base 10, Plot leaves the ticks from 6 to 9 without labels.
    base: 2,
    ticks: rows.map(({ alpha }) => alpha),
    tickFormat: fractionText,
  };
  return plotSvg({
    title: `Isotron against ridge under boundary noise: ${data.name}`,
    subtitle:
      `${fixed ? 'One fixed split' : `Mean ± standard error over ${trials} trials`}; ${iterations} Isotron steps; ` +
      `margins scaled by ${scale}${scaleFitted ? ", a factor fitted to the talk's flip rates" : ''}.`,
    panels: [
      {
        title: 'Accuracy on clean test labels',
        x,
        y: { label: 'accuracy, %', nice: true },
        series: [
          ...withTalk('Isotron', 0, 'isotron'),
          ...withTalk('ridge, λ = 1e-8', 1, 'ridge'),
          line('ridge, λ = 1', 2, (row) => row.penalisedRidge),
        ],
      },
      { title: 'Training labels flipped', x, y: { label: 'flipped, %' }, series: withTalk('flipped', 7, 'flipRate') },
    ],
  });
}
