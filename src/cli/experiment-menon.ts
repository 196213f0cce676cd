import { type Command, Option } from 'commander';
import type { IsotronSettings } from '../experiments/isotron.ts';
import type { IsotronDataOptions } from '../experiments/isotron-data.ts';
import type { LongServedioSettings } from '../experiments/long-servedio.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { progressBar } from '../report/terminal/progress.ts';
import { commaList, realNumber, seedOption, wholeNumber } from './options.ts';
import { addTableOptions } from './table-options.ts';

interface Output {
  readonly json?: boolean;
  readonly plot?: string;
}

interface Experiment<Result> {
  run(onProgress: (done: number, total: number) => void): Result;
  text(result: Result): string;
  plot(result: Result): Promise<string>;
}

export function addMenonExperiments(experiment: Command): void {
  addLongServedio(experiment.command('long-servedio'));
  addIsotron(experiment.command('isotron'));
}

function addLongServedio(command: Command): void {
  command
    .description('hinge against unhinged loss on three points under symmetric noise')
    .addOption(
      new Option('--gamma <γ>', 'the margin of the three points, up to 1/2; hinge can fail only below 1/6')
        .default(1 / 60, '1/60')
        .argParser(realNumber(1e-4, 0.5)),
    )
    .option('--rates <list>', 'flip rates ρ', commaList(realNumber(0, 0.5)), [0, 0.1, 0.2, 0.3, 0.4, 0.49])
    .option('--samples <count>', 'training examples in each trial', wholeNumber(1, 1e5), 800)
    .option('--trials <count>', 'trials at each rate', wholeNumber(2, 1e5), 125);
  addOutputOptions(command).action(async ({ json, plot, ...settings }: LongServedioSettings & Output) => {
    checkOutput(plot, 'SVG');
    const { longServedio } = await import('../experiments/long-servedio.ts');
    const { longServedioPlot, longServedioText } = await import('../report/experiments/long-servedio.ts');
    await present(
      command,
      { json, plot },
      {
        run: (onProgress) => longServedio(settings, onProgress),
        text: longServedioText,
        plot: longServedioPlot,
      },
    );
  });
}

function addIsotron(command: Command): void {
  command
    .description('the Isotron against ridge when labels near the boundary are the noisiest')
    .option('--data <file>', 'a two-class table of numeric features, gzipped or not (default: synthetic digits)')
    .option(
      '--alphas <list>',
      'temperatures α of the noise',
      commaList(realNumber(1e-6, 1e6)),
      [0.125, 0.25, 0.5, 1, 2, 4, 8],
    )
    .option('--trials <count>', 'random splits', wholeNumber(2, 1e4), 25)
    .option('--iterations <count>', 'steps of the Isotron', wholeNumber(1, 1e5), 100)
    .option('--scale <c>', "a factor on the margins (default: 1, or fitted for the talk's data)", realNumber(1e-6, 1e6))
    .addOption(
      new Option('--fixed', 'one trial that uses no random numbers, to compare implementations').conflicts('trials'),
    );
  addOutputOptions(command)
    .option(
      '--raw-features',
      "the talk's protocol for pixels: divide all features by the largest, and add no intercept",
    )
    .addOption(
      new Option('--standardise', 'centre and scale each feature, and add an intercept: the default').conflicts(
        'rawFeatures',
      ),
    );
  addTableOptions(command);
  command.action(async (options: IsotronSettings & IsotronDataOptions & Output & { data?: string }) => {
    const { data, alphas, trials, iterations, scale, fixed, seed, json, plot, ...reading } = options;
    const stray = command.options.find((option) => option.attributeName() in reading);
    if (data === undefined && stray) throw new Error(`${stray.long} applies to a table: give --data too`);
    checkOutput(plot, 'SVG', [data]);
    const { readIsotronData, syntheticDigits } = await import('../experiments/isotron-data.ts');
    const { isotronExperiment } = await import('../experiments/isotron.ts');
    const { explained } = await import('../report/experiments/reading.ts');
    const { isotronPlot, isotronText } = await import('../report/experiments/isotron.ts');
    await present(
      command,
      { json, plot },
      {
        run: (onProgress) =>
          isotronExperiment(
            data === undefined ? syntheticDigits(seed) : explained(() => readIsotronData(data, reading)),
            options,
            onProgress,
          ),
        text: isotronText,
        plot: isotronPlot,
      },
    );
  });
}

function addOutputOptions(command: Command): Command {
  return command
    .addOption(seedOption())
    .option('--json', 'print the results as JSON')
    .option('--plot <file.svg>', 'draw the results');
}

async function present<Result>(
  command: Command,
  output: Output,
  { run, text, plot }: Experiment<Result>,
): Promise<void> {
  const bar = progressBar(command.name());
  let result: Result;
  try {
    result = run(bar.update);
  } finally {
    bar.clear();
  }
  if (output.json) printJson(result);
  else console.log(text(result));
  if (output.plot !== undefined) writeWhole(output.plot, await plot(result));
}
