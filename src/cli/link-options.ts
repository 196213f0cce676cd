import { Option } from 'commander';
import { links } from '../numeric/links.ts';
import { commaList, realNumber, wholeNumber } from './options.ts';

export function linkOption(): Option {
  return new Option('--link <name>', "how a labeller's chance of voting yes depends on the score")
    .choices(Object.keys(links))
    .default('logistic');
}

export function normOption(byDefault: number): Option {
  return new Option('--norm <t>', 'the strength of the signal, ‖θ*‖')
    .default(byDefault)
    .argParser(realNumber(0.01, 100));
}

export function labellersOption(most: number): Option {
  return new Option('--labellers <list>', 'votes for each item, such as 1,3,11').argParser(
    commaList(wholeNumber(1, most)),
  );
}
