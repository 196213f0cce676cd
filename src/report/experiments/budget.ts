import type { Budget, BudgetRow } from '../../asymptotics/budget.ts';
import { alignRows } from '../terminal/table.ts';
import { labellersAxis, logAxis } from './labeller-axes.ts';
import type { Figure, PlotPanel, Series } from './plot.ts';

/** The all-labels probability at which the table shows what the vote's fit says instead. */
const EXAMPLE = 0.75;

const digits = (value: number): string => (value >= 1e4 ? value.toFixed(0) : value.toPrecision(4));

function setting({ link, norm }: Budget): string {
  return `Logistic regression on many items with Gaussian features; ${link} link, ‖θ*‖ = ${norm}.`;
}

function verdict({ crossover }: Budget): string {
  return crossover === null
    ? 'Majority vote needs more items for every m from 2 to a billion.'
    : `The link is not logistic, so the all-labels variance has a floor: majority vote needs fewer items from m = ${crossover} on.`;
}

export function budgetText(budget: Budget): string {
  const rows = budget.rows.map(({ m, vote, allLabels, overconfidence, itemsRatio }) => {
    const claimed = 1 / (1 + ((1 - EXAMPLE) / EXAMPLE) ** overconfidence);
    return [
      String(m),
      ...[allLabels.norm, allLabels.variance, vote.norm, vote.variance].map(digits),
      `${digits(overconfidence)}×`,
      claimed > 0.9995 ? '>99.9%' : `${(100 * claimed).toFixed(1)}%`,
      `${digits(itemsRatio)}×`,
    ];
  });
  const header = [
    ['', 'all labels', '', 'majority', '', 'over-', `${100 * EXAMPLE}%`, 'items'],
    ['m', 'norm', 'variance', 'norm', 'variance', 'confidence', 'becomes', 'needed'],
  ];
  return [
    setting(budget),
    '',
    ...alignRows([...header, ...rows], 'right').map((line) => `  ${line}`),
    '',
    ...alignRows([
      ['variance', 'With n items and d features, the squared error of the direction is (d − 1)·variance/n.'],
      ['overconfidence', 'The factor by which majority vote inflates every log-odds.'],
      ['items needed', 'Items that majority vote needs for each one that all labels need, for the same error.'],
    ]),
    '',
    verdict(budget),
    ...(budget.rows.some(({ m }) => m % 2 === 0) ? ['A coin breaks ties, so a majority of 2k is worth 2k − 1.'] : []),
  ].join('\n');
}

export function budgetFigure(budget: Budget): Figure {
  const rows = budget.rows.toSorted((a, b) => a.m - b.m);
  const line = (label: string, value: (row: BudgetRow) => number): Series => ({
    label,
    points: rows.map((row) => ({ x: row.m, y: value(row) })),
  });
  const panel = (title: string, label: string, vote: (row: BudgetRow) => number, all: typeof vote): PlotPanel => ({
    title,
    x: labellersAxis(rows.map(({ m }) => m)),
    y: logAxis(label, [...rows.map(vote), ...rows.map(all)]),
    series: [line('all labels', all), line('majority vote', vote)],
  });
  return {
    title: 'What majority vote costs',
    subtitle: `${setting(budget)} ${verdict(budget)}`,
    panels: [
      panel(
        'Overconfidence',
        'norm of the fit',
        ({ vote }) => vote.norm,
        ({ allLabels }) => allLabels.norm,
      ),
      panel(
        'Items needed for a given error',
        'direction variance, V',
        ({ vote }) => vote.variance,
        ({ allLabels }) => allLabels.variance,
      ),
    ],
  };
}
