import { type Command, Option } from 'commander';
import { commaList, wholeNumber } from './options.ts';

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
    new Option('--decimal <mark>', 'the decimal mark').choices(['point', 'comma']),
    new Option('--header-line <line>', 'the line of the column names, or 0 for none').argParser(wholeNumber(0, 1e6)),
    new Option('--label-column <column>', 'the column of labels, by name or position'),
    new Option('--positive <label>', 'the label of the positive class'),
    new Option('--ignore <columns>', 'columns to leave out, separated by commas').argParser(commaList(String)),
  ];
  for (const option of options)
    command.addOption(option.helpGroup('Reading the table (where names and structure do not settle it):'));
  return command;
}
