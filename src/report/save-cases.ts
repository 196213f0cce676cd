import { type SavedFailure, withCases } from '../gate/run/saved.ts';
import { printable } from './escape.ts';
import { reviseFile } from './output.ts';

/** Adds failing cases to their file, and says whether it changed. A file that cannot be written changes no verdict. */
export async function saveCases(path: string, found: readonly SavedFailure[]): Promise<boolean> {
  try {
    const revise = (): Promise<string | undefined> => withCases(path, found);
    // Most runs have nothing to add, and need neither a lock nor the right to write.
    return (await revise()) !== undefined && (await reviseFile(path, revise));
  } catch (error) {
    console.error(printable(`warning: the failing cases were not saved: ${(error as Error).message}`));
    return false;
  }
}
