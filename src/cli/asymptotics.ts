import type { Command } from 'commander';
import type { LinkName } from '../numeric/links.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { labellersOption, linkOption, normOption } from './link-options.ts';

interface Options {
  readonly link: LinkName;
  readonly norm: number;
  readonly labellers: readonly number[];
  readonly json?: boolean;
  readonly plot?: string;
}

const LABELLERS = [1, 3, 5, 11, 31, 101];

export function addAsymptotics(program: Command): void {
  program
    .command('asymptotics')
    .description('plan a labelling budget: what keeping only the majority vote costs')
    .addOption(linkOption())
    .addOption(normOption(1))
    .addOption(labellersOption(1_000_001).default(LABELLERS, LABELLERS.join()))
    .option('--json', 'print one JSON document')
    .option('--plot <file.svg>', 'draw both fits against the number of labellers')
    .action(async ({ link, norm, labellers, json, plot }: Options) => {
      checkOutput(plot, 'SVG');
      const { compareBudgets } = await import('../asymptotics/budget.ts');
      const { budgetFigure, budgetText } = await import('../report/experiments/budget.ts');
      const budget = compareBudgets(link, norm, labellers);
      if (plot !== undefined) {
        const { plotSvg } = await import('../report/experiments/plot.ts');
        writeWhole(plot, await plotSvg(budgetFigure(budget)));
      }
      if (json) printJson(budget);
      else console.log(budgetText(budget));
    });
}
