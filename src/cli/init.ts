import { writeFileSync } from 'node:fs';
import type { Command } from 'commander';

/** Writes a new file, and never replaces one. */
function create(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error(`${path} already exists, and was left as it is: move it, or run this in another folder`);
  }
}

async function initClaim(python = false): Promise<void> {
  if (python) throw new Error('claims are written in TypeScript: --python is for the kinds of the gate');
  const { CLAIM_STARTER } = await import('../claims/starter.ts');
  create('conjecture.ts', CLAIM_STARTER);
  console.log('Wrote conjecture.ts. Check it with:\n\n  npx noisecheck verify --file conjecture.ts');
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
    .action((kind: string, { python }: { python?: boolean }) =>
      kind === 'claim' ? initClaim(python) : initGate(kind, python),
    );
}
