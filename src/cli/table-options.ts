import { type Command, Option } from 'commander';
import { partsOf } from '../tables/labels.ts';
import { commaList, wholeNumber } from './options.ts';

/** A flag that is given twice adds to its list. The table reads the list, as a name may hold a comma. */
export const columnList = (text: string, earlier?: string): string => (earlier ? `${earlier},${text}` : text);
export const valueList = (text: string, earlier: string[] = []): string[] => [...earlier, ...partsOf(text)];

function lineRange(text: string): number[] {
  const [first, last = first] = text.split(/-(.*)/s, 2).map(wholeNumber(1, 1e9));
  return [Math.min(first, last), Math.max(first, last)];
}

/** The flags that say how to read a table. Their parsed names are those of its options. */
export function addTableOptions(command: Command): Command {
  const options = [
    new Option('--delimiter <name>', 'what separates the cells').choices([
      'comma',
      'semicolon',
      'tab',
      'pipe',
      'space',
    ]),
    new Option('--quotes <style>', 'how a quoted cell writes a quotation mark, or none if no cell is quoted').choices([
      'doubled',
      'backslash',
      'none',
    ]),
    new Option('--encoding <name>', 'the encoding of the text, such as windows-1252, if it is not UTF-8'),
    new Option('--decimal <mark>', 'the decimal mark').choices(['point', 'comma']),
    new Option('--header-line <line>', 'the line of the column names, or 0 for none').argParser(wholeNumber(0, 1e6)),
    new Option('--skip-lines <lines>', 'lines to leave out, such as 2-3,57').argParser(
      (text, earlier: number[][] = []) => [...earlier, ...commaList(lineRange)(text)],
    ),
    new Option('--label-column <column>', 'the column of labels, by name or position'),
    new Option('--positive <label>', 'the label of the positive class'),
    new Option('--ignore <columns>', 'columns to leave out, separated by commas').argParser(columnList),
    new Option('--feature-columns <columns>', 'the columns that are features').argParser(columnList),
  ];
  for (const option of options)
    command.addOption(option.helpGroup('Reading the table (where usual names do not settle it):'));
  return command;
}
