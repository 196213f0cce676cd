import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { realNumber, seedOption, wholeNumber } from './options.ts';

export interface GateFlags {
  readonly exec?: readonly string[];
  readonly runs?: number;
  readonly seed: number;
  readonly strict?: boolean;
  readonly python?: string;
  readonly timeout?: number;
  readonly jobs: number;
  readonly save: boolean;
  readonly json?: boolean;
  readonly junit?: string;
}

export function addGate(program: Command): void {
  program
    .command('gate')
    .description('check your own losses, metrics and learners')
    .argument('[file...]', 'gate files: .ts, .js, .mjs or .py')
    .option(
      '--exec <command>',
      'check a program that speaks the JSON-lines protocol; may be repeated',
      (command, commands: string[] = []) => [...commands, command],
    )
    .option('--runs <n>', 'ordinary cases for each subject (default: 24 to 400, by kind)', wholeNumber(1, 100_000))
    .addOption(seedOption())
    .option('--strict', 'turn warnings into failures')
    .option('--python <path>', 'the interpreter (default: that of the active environment)')
    .option('--timeout <seconds>', 'the limit for one call (default: 10)', realNumber(0.1, 86_400))
    .option('--jobs <n>', 'subjects to check at once', wholeNumber(1, 256), availableParallelism())
    .option('--no-save', 'do not save failing cases')
    .option('--json', 'print one JSON document')
    .option('--junit <file>', 'also write a JUnit report')
    .action(async (files: string[], flags: GateFlags) => {
      const { runGate } = await import('./run-gate.ts');
      await runGate(files, flags);
    });
}
