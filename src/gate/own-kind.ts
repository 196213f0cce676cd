// A user's own kind. Its domains and formula are functions, so the lane's process must load their file.
import { dirname, resolve } from 'node:path';
import type { Kind } from './contract/kind.ts';
import type { GateSource } from './process/source.ts';

export const hasOwnKind = (declaration: unknown): boolean => /\.[cm]?[jt]s$/.test(Object(declaration).kind);

/** The kind that a file exports, or that the subject of this name has there. A relative path starts at the gate file. */
export async function ownKind(path: string, subject: string, { language, target }: GateSource): Promise<Kind> {
  const { loadUserFile } = await import('../runtime/load-file.ts');
  const exported = await (await loadUserFile(resolve(language === 'exec' ? '.' : dirname(target), path))).default;
  const kind = Array.isArray(exported) ? exported.find(({ name }) => name === subject)?.kind : exported;
  if (typeof kind?.searches !== 'function') throw new Error(`the default export of ${path} must be made by defineKind`);
  return kind;
}
