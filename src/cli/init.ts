import { writeFileSync } from 'node:fs';
import { type Command, Option } from 'commander';

interface Flags {
  readonly python?: boolean;
  readonly javascript?: boolean;
}

/** Writes a new file, and never replaces one. */
function create(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error(`${path} already exists, and was left as it is: move it, or run this in another folder`);
  }
}

async function initClaim({ python, javascript }: Flags): Promise<void> {
  if (python)
    throw new Error('a claim is a formula, which pytest runs as it is: --python is for the kinds of the gate');
  const { FORMULA_STARTER, SCRIPT_STARTER } = await import('../claims/starter.ts');
  const { COMMAND } = await import('../gate/process/source.ts');
  const file = javascript ? 'conjecture.ts' : 'conjecture.claims';
  create(file, javascript ? SCRIPT_STARTER : FORMULA_STARTER);
  console.log(`Wrote ${file}. Check it with:\n\n  ${COMMAND} verify --file ${file}`);
}

async function initGate(name: string, python = false): Promise<void> {
  const { kindNamed } = await import('../gate/kinds/index.ts');
  const { pythonStarter, typescriptStarter } = await import('../gate/starter.ts');
  const { COMMAND } = await import('../gate/process/source.ts');
  const kind = kindNamed(name, ['claim']);
  const file = python ? 'gate.py' : 'gate.ts';
  create(file, (python ? pythonStarter : typescriptStarter)(kind, file));
  console.log(`Wrote ${file}. Check it with:\n\n  ${COMMAND} gate ${file}`);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a starter file')
    .argument('<kind>', 'a kind of the gate, such as auc or forward-loss, or "claim" for a conjecture')
    .option('--python', 'write gate.py, not gate.ts')
    .addOption(new Option('--javascript', 'write conjecture.ts, not conjecture.claims').conflicts('python'))
    .action((kind: string, flags: Flags) => (kind === 'claim' ? initClaim(flags) : initGate(kind, flags.python)));
}
