import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { realNumber, seedOption, wholeNumber } from './options.ts';
import type { GateFlags } from './run-gate.ts';

const repeated = (value: string, values: readonly string[] = []): string[] => [...values, value];

export function addCheckOptions(command: Command): Command {
  return command
    .option('--runs <n>', 'ordinary cases for each subject (default: by kind, at most 400)', wholeNumber(1, 100_000))
    .addOption(seedOption())
    .option('--strict', 'turn warnings into failures')
    .option('--timeout <seconds>', 'the limit for one call (default: 10)', realNumber(0.1, 86_400))
    .option('--no-save', 'do not save failing cases');
}

export function addGate(program: Command): void {
  addCheckOptions(program.command('gate'))
    .description('check your own losses, metrics and learners')
    .argument('[file...]', 'gate files: .ts, .js, .mjs or .py')
    .option('--exec <command>', 'check a program that speaks the JSON-lines protocol; may be repeated', repeated)
    .option('--only <name>', 'check only the subject of this name; may be repeated', repeated)
    .option('--python <path>', 'the interpreter (default: that of the active environment)')
    .addOption(
      new Option('--pdb', 'stop in the first Python subject at fault, on its smallest input').conflicts('json'),
    )
    .option('--jobs <n>', 'subjects to check at once', wholeNumber(1, 256), availableParallelism())
    .option('--json', 'print one JSON document')
    .option('--junit <file>', 'also write a JUnit report')
    .action(async (files: string[], flags: GateFlags) => {
      const { runGate } = await import('./run-gate.ts');
      await runGate(files, flags);
    });
}
