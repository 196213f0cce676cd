// A user's own kind. Its domains and formula are functions, so the gate's own process must load their file.
import { dirname, resolve } from 'node:path';
import type { Kind } from './contract/kind.ts';
import type { GateSource } from './process/source.ts';

export const isKindFile = (kind: string): boolean => /\.[cm]?[jt]s$/.test(kind);

/** What a file prints as it loads is dropped, since stdout may have to hold one JSON document. */
async function loadQuietly(path: string): Promise<unknown> {
  const { loadUserFile } = await import('../runtime/load-file.ts');
  const { write } = process.stdout;
  process.stdout.write = () => true;
  try {
    return await (await loadUserFile(path)).default;
  } finally {
    process.stdout.write = write;
  }
}

/** The kind that a file exports, or that the subject of this name has there. A relative path starts at the gate file. */
export async function ownKind(path: string, subject: string, { language, target }: GateSource): Promise<Kind> {
  const exported = await loadQuietly(resolve(language === 'exec' ? '.' : dirname(target), path));
  const kind = Array.isArray(exported) ? exported.find(({ name }) => name === subject)?.kind : exported;
  if (typeof kind?.searches !== 'function') throw new Error(`the default export of ${path} must be made by defineKind`);
  return kind;
}
