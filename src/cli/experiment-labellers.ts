import { type Command, Option } from 'commander';
import type { CrowdFiles } from '../experiments/labellers/crowd-data.ts';
import type { Study, StudySettings } from '../experiments/labellers/real.ts';
import type { Simulation, SimulationSettings } from '../experiments/labellers/simulated.ts';
import type { Progress } from '../experiments/labellers/summary.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { progressBar } from '../report/terminal/progress.ts';
import { labellersOption, linkOption, normOption } from './link-options.ts';
import { seedOption, wholeNumber } from './options.ts';
import { addTableOptions, columnList, valueList } from './table-options.ts';

interface Options extends Partial<CrowdFiles>, StudySettings, Omit<SimulationSettings, 'labellers' | 'trials'> {
  readonly featuresItemColumn?: string;
  readonly featuresIgnore?: string;
  readonly featureColumns?: string;
  readonly featuresHeaderLine?: number;
  readonly json?: boolean;
  readonly plot?: string;
}

const SIMULATED = { labellers: [1, 3, 5, 11, 31], trials: 40 };
const GROUPS = { simulation: 'Simulating:', votes: 'Your own votes:' };

export function addLabellersExperiment(experiment: Command): void {
  const command = experiment
    .command('labellers')
    .description('all labels against majority vote, on simulated votes or your own')
    .addOption(labellersOption(10_001))
    .option('--trials <n>', 'repetitions for each number of votes', wholeNumber(2, 100_000))
    .addOption(seedOption())
    .option('--json', 'print one JSON document')
    .option('--plot <file.svg>', 'draw the errors against the number of votes');
  const common = command.options.length;
  command
    .optionsGroup(GROUPS.simulation)
    .addOption(linkOption())
    .addOption(normOption(1))
    .option('--items <n>', 'items in each trial', wholeNumber(10, 1_000_000), 2000)
    .option('--dimension <d>', 'features of each item', wholeNumber(2, 100), 5)
    .optionsGroup(GROUPS.votes)
    .option('--votes <file>', 'a table of votes: CSV, TSV, JSON Lines or a JSON array')
    .option('--features <file>', 'a table of numeric features for each item; without it, held-out votes')
    .option('--truth <file>', 'a table of true labels')
    .option('--classes <a,b>', 'the two classes to keep, the positive one second', valueList)
    .option('--min-votes <n>', 'leave out items with fewer votes', wholeNumber(1, 1e6))
    .option('--panel', 'give every item the same labellers, instead of drawing its votes afresh')
    .option('--raw-features', 'with --classes, keep scores for each class instead of their contrasts');
  addTableOptions(command)
    .optionsGroup(command.options.at(-1)?.helpGroupHeading ?? GROUPS.votes)
    .addOption(
      new Option('--layout <name>', 'how the votes are laid out').choices(['long', 'wide', 'transposed', 'counts']),
    )
    .option('--item-column <column>', 'the column or columns that name the items, or "none" to number the rows')
    .option('--labeller-column <column>', 'the column that names the labellers, or "none"')
    .addOption(
      new Option(
        '--vote-columns <columns>',
        "the columns of votes or counts: names, positions such as 2-5, or a pattern such as 'rater*'",
      )
        .argParser(columnList)
        .conflicts('labelColumn'),
    )
    .option('--frequency-column <column>', 'the column that says how often its row occurs, or "none"')
    .option('--total-column <column>', 'the column that counts all votes, beside the count of one class')
    .option('--truth-column <column>', 'the column of true labels, or "none"')
    .option('--truth-classes <a,b>', 'how the truth spells the negative and the positive class', valueList)
    .option('--truth-file-columns <item,truth>', 'the columns of the table that --truth gives')
    .option('--truth-header-line <line>', 'the line of their names, or 0 for none', wholeNumber(0, 1e6))
    .option(
      '--where <column=values>',
      'read only these rows, or with != the others; may be repeated',
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option('--keep-rejected', 'also read work that is marked as rejected or tainted')
    .addOption(
      new Option('--similar-names <meaning>', 'what names are that differ only in case or punctuation').choices([
        'same',
        'different',
      ]),
    )
    .addOption(
      new Option('--repeats <which>', 'which counts if a labeller voted twice on an item').choices(['first', 'last']),
    )
    .option('--missing <words>', 'more spellings of "no vote", separated by commas', valueList)
    .option('--features-item-column <column>', 'the column that names the items in the features')
    .option('--features-ignore <columns>', 'columns of the features to leave out', columnList)
    .option('--features-header-line <line>', 'the line of their column names, or 0 for none', wholeNumber(0, 1e6))
    .action(async (options: Options) => {
      refuseIdleOptions(command, command.options.slice(common), options);
      checkOutput(options.plot, 'SVG', [options.votes, options.features, options.truth]);
      const bar = progressBar('fitting');
      const labellers = options.labellers && [...new Set(options.labellers)].sort((a, b) => a - b);
      const result = await run({ ...options, labellers }, bar.update).finally(bar.clear);
      const { labellersFigure, labellersText } = await import('../report/experiments/labellers.ts');
      if (options.plot !== undefined) {
        const { plotSvg } = await import('../report/experiments/plot.ts');
        writeWhole(options.plot, await plotSvg(labellersFigure(result)));
      }
      if (options.json) printJson(result);
      else console.log(labellersText(result));
    });
}

/** An option that would have no effect is a misunderstanding. */
function refuseIdleOptions(command: Command, specific: readonly Option[], { votes, features, truth }: Options): void {
  for (const option of specific) {
    if (command.getOptionValueSource(option.attributeName()) !== 'cli') continue;
    const isSimulation = option.helpGroupHeading === GROUPS.simulation;
    if (isSimulation && votes !== undefined) throw new Error(`${option.long} is for simulated votes, not for --votes`);
    if (!isSimulation && votes === undefined) throw new Error(`${option.long} needs --votes`);
    if (/^truth-(file|header)/.test(option.name()) && truth === undefined)
      throw new Error(`${option.long} needs --truth`);
    if (option.name().includes('feature') && features === undefined) throw new Error(`${option.long} needs --features`);
  }
}

async function run(options: Options, progress: Progress): Promise<Simulation | Study> {
  const { votes, seed, link, norm, items, dimension } = options;
  if (votes === undefined) {
    const { labellers = SIMULATED.labellers, trials = SIMULATED.trials } = options;
    const { simulateLabellers } = await import('../experiments/labellers/simulated.ts');
    return simulateLabellers({ seed, link, norm, items, dimension, labellers, trials }, progress);
  }
  const { readCrowdData } = await import('../experiments/labellers/crowd-data.ts');
  const { studyVotes } = await import('../experiments/labellers/real.ts');
  const { explained } = await import('../report/experiments/reading.ts');
  const featureOptions = {
    decimal: options.decimal,
    encoding: options.encoding,
    featureColumns: options.featureColumns,
    itemColumn: options.featuresItemColumn,
    ignore: options.featuresIgnore,
    headerLine: options.featuresHeaderLine,
  };
  const data = explained(() => readCrowdData({ ...options, votes, featureOptions }));
  return studyVotes(data, options, progress);
}
