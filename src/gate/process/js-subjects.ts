// How the subjects of a TypeScript or JavaScript gate file are loaded and called, by the worker and by snippets alike.
import { inspect } from 'node:util';
import { loadUserFile } from '../../runtime/load-file.ts';

type Run = (input: unknown) => unknown;

export interface Entry {
  readonly name?: unknown;
  readonly kind?: unknown;
  readonly conventions?: { readonly gradient?: unknown };
  readonly run: Run;
  readonly reference?: Run;
}

const MOST_NESTING = 8;

/** The file loaded, but does not list subjects. */
export class ListError extends Error {}

export async function loadEntries(file: string): Promise<Entry[]> {
  const exports = await loadUserFile(file);
  const entries = (await exports.default) ?? exports;
  if (!Array.isArray(entries)) {
    throw new ListError('its default export must be a list of subjects: export default defineGate([…])');
  }
  for (const [i, entry] of entries.entries()) {
    const subject = `subject ${JSON.stringify(entry?.name ?? i + 1)}`;
    if (typeof entry?.run !== 'function') throw new ListError(`${subject} needs a function "run"`);
    if (entry.reference != null && typeof entry.reference !== 'function') {
      throw new ListError(`the "reference" of ${subject} must be a function`);
    }
  }
  return entries;
}

/** A result as JSON data. Whatever is not numbers becomes text, which is then reported as a wrong shape. */
export function plain(value: unknown, depth = 0): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : `${value}`;
  if (typeof value === 'bigint' || value instanceof Number) return plain(Number(value));
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  if (typeof value === 'object' && depth < MOST_NESTING) {
    const inner = (entry: unknown): unknown => plain(entry, depth + 1);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], inner);
    if ('arraySync' in value && typeof value.arraySync === 'function') return inner(value.arraySync());
    const parts = depth === 0 ? Object.entries(value) : [];
    if (parts.length > 0) return Object.fromEntries(parts.map(([name, part]) => [name, inner(part)]));
  }
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY }).slice(0, 200);
}
