import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { printable } from '../report/escape.ts';
import { addAsymptotics } from './asymptotics.ts';
import { addLabellersExperiment } from './experiment-labellers.ts';
import { addMenonExperiments } from './experiment-menon.ts';
import { addGate } from './gate.ts';
import { addInit } from './init.ts';
import { addVerify } from './verify.ts';

const BAD_USAGE = 2;

/**
 * Runs the command line. A command sets exit code 1 when a check fails, and throws for bad usage or set-up.
 * Commands import what they need inside their action, so that `--help` loads nothing heavy.
 */
export async function main(argv: readonly string[], catalogue: URL): Promise<void> {
  const { version } = createRequire(import.meta.url)('noisecheck/package.json') as { version: string };
  const program = new Command('noisecheck')
    .description('Check the theory of learning from noisy labels, your conjectures and your estimator code.')
    .version(version)
    .exitOverride();
  addVerify(program, catalogue);
  addGate(program);
  addInit(program);
  addAsymptotics(program);
  const experiment = program.command('experiment').description("run one of the talks' experiments");
  addMenonExperiments(experiment);
  addLabellersExperiment(experiment);

  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
      return;
    }
    if (process.env.NOISECHECK_DEBUG) console.error(error);
    else console.error(printable(`error: ${error instanceof Error ? error.message : String(error)}`));
    process.exitCode = BAD_USAGE;
  }
}
