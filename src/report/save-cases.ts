import { type SavedCase, withCases } from '../gate/run/saved.ts';
import { printable } from './escape.ts';
import { writeWhole } from './output.ts';

/** Adds failing cases to their file, and says whether it changed. A file that cannot be written changes no verdict. */
export async function saveCases(path: string, found: readonly SavedCase[]): Promise<boolean> {
  try {
    const text = await withCases(path, found);
    if (text !== undefined) writeWhole(path, text);
    return text !== undefined;
  } catch (error) {
    console.error(printable(`warning: the failing cases were not saved: ${(error as Error).message}`));
    return false;
  }
}
