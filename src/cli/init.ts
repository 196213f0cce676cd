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

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a starter file')
    .argument('<kind>', '"claim" for a conjecture')
    .action(async (kind: string) => {
      if (kind !== 'claim') throw new Error(`there is no starter for "${kind}"`);
      const { CLAIM_STARTER } = await import('../claims/starter.ts');
      create('conjecture.ts', CLAIM_STARTER);
      console.log('Wrote conjecture.ts. Check it with:\n\n  npx noisecheck verify --file conjecture.ts');
    });
}
