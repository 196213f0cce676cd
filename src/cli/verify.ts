import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { seedOption, wholeNumber } from './options.ts';
import type { VerifyFlags } from './run-verify.ts';

export function addVerify(program: Command, catalogue: URL): void {
  program
    .command('verify')
    .description("check the talks' claims, or your own")
    .argument('[id-or-topic...]', 'check only these, and show each in detail')
    .option(
      '--file <file>',
      'check the formulas in a .claims file, or the claims that a .ts or .js file exports; may be repeated',
      (path, paths: string[] = []) => [...paths, path],
    )
    .option('--id <id>', 'check this claim alone, even if a topic has its name')
    .option('--runs <n>', 'cases for each claim (default: 1000)', wholeNumber(1, 1e9))
    .addOption(seedOption())
    .option('--thorough', 'run simulations at their full power')
    .option('--prove', 'also try to prove each claim, with Z3')
    .addOption(
      new Option(
        '--lean <folder>',
        'also write each theorem and counterexample of a formula for Lean, and have it check them',
      )
        .implies({ prove: true })
        .conflicts('list'),
    )
    .option('--case <json>', 'replay one saved case of one claim')
    .option('--jobs <n>', 'processes to use', wholeNumber(1, 256), availableParallelism())
    .option('--timeout <seconds>', 'the limit for one case, simulation or proof', wholeNumber(1, 86_400), 120)
    .option('--list', 'list the claims without checking them')
    .option('--html <file>', 'also write a self-contained report')
    .option('--verbose', 'show every claim in detail')
    .addOption(new Option('--latex', 'print the counterexamples as LaTeX').conflicts(['json', 'list']))
    .option('--json', 'print one JSON document')
    .action(async (names: string[], flags: VerifyFlags) => {
      const { runVerify } = await import('./run-verify.ts');
      await runVerify(names, flags, catalogue);
    });
}
