import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { suggestion } from '../runtime/nearest.ts';
import { type Declared, readConventions, readFields } from './contract/declared.ts';
import { exampleSearches } from './contract/examples.ts';
import type { Kind } from './contract/kind.ts';
import { KNOWN_FAILURE } from './contract/known-failure.ts';
import { kindNamed } from './kinds/index.ts';
import type { GateSource } from './process/source.ts';
import { casesFor, readSaved, type SavedFailure } from './run/saved.ts';

/** One subject to check. It is plain data, so that it can cross processes. */
export interface Task {
  readonly source: GateSource;
  readonly name: string;
  readonly kind: string;
  readonly timeout?: number;
  readonly declaration: unknown;
  readonly saved: readonly SavedFailure[];
}

const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);
const text = (message: string): v.GenericSchema<string> => v.pipe(v.string(message), v.nonEmpty(message));
const SECONDS = 'must be a positive number of seconds';

const FIELDS = {
  name: text('must be text'),
  kind: text('must be the name of a kind, such as "auc", or be made by defineKind'),
  conventions: v.nullish(v.custom(isRecord, 'must be an object'), {}),
  knownFailure: v.nullish(KNOWN_FAILURE),
  timeout: v.nullish(v.pipe(v.number(SECONDS), v.gtValue(0, SECONDS))),
  inputs: v.optional(v.unknown()),
  parameters: v.nullish(v.array(v.string())),
  reference: v.nullish(v.boolean('must be a function')),
  run: v.optional(v.unknown()),
};

/** The domains and formula of a user's own kind are functions, so the lane's process must load their file. */
export const hasOwnKind = (declaration: unknown): boolean => /\.[cm]?[jt]s$/.test(Object(declaration).kind);

/** The kind that a file exports, or that the subject of this name has there. A relative path starts at the gate file. */
async function ownKind(path: string, subject: string, { language, target }: GateSource): Promise<Kind> {
  const { loadUserFile } = await import('../runtime/load-file.ts');
  const exported = await (await loadUserFile(resolve(language === 'exec' ? '.' : dirname(target), path))).default;
  const kind = Array.isArray(exported) ? exported.find(({ name }) => name === subject)?.kind : exported;
  if (typeof kind?.searches !== 'function') throw new Error(`the default export of ${path} must be made by defineKind`);
  return kind;
}

export async function readSubject(data: unknown, source: GateSource): Promise<Declared> {
  if (!isRecord(data)) throw new Error('it must be an object with a name and a kind');
  const fields = readFields(FIELDS, data, {
    missing: (field) => (field === 'kind' ? 'it needs a kind, such as "auc"' : `it needs a ${field}`),
    stray: (field) =>
      `it has no field "${field}". If that is a convention, put it inside "conventions"; if not, ${suggestion(field, Object.keys(FIELDS))}`,
  });
  const kind = hasOwnKind(fields) ? await ownKind(fields.kind, fields.name, source) : kindNamed(fields.kind);
  // The names of a function's parameters choose its inputs, unless it lists them.
  const inputs = fields.inputs ?? fields.parameters?.filter((name) => Object.hasOwn(kind.inputs, name));
  const written = { ...(inputs !== undefined && { inputs }), ...(fields.conventions as object) };
  const conventions = readConventions(kind, written, fields.reference === true);
  if (conventions.arrays !== 'lists' && source.language !== 'python') throw new Error('"arrays" is for Python only');
  const [knownFailure, timeout] = [fields.knownFailure ?? undefined, fields.timeout ?? undefined];
  const subject = { name: fields.name, kind, conventions, written, knownFailure, timeout };
  exampleSearches(subject);
  return subject;
}

/** The subjects that a source declares. Throws an error that names the one at fault. */
export async function readSubjects(source: GateSource, declarations: readonly unknown[]): Promise<Declared[]> {
  const { origin } = source;
  if (declarations.length === 0) throw new Error(`${origin} declares no subjects: see "noisecheck init auc"`);
  const subjects: Declared[] = [];
  for (const [i, data] of declarations.entries()) {
    const subject = await readSubject(data, source).catch((error: Error) => {
      const which = isRecord(data) && data.name ? JSON.stringify(data.name) : i + 1;
      throw new Error(`${origin}, subject ${which}: ${error.message}`);
    });
    if (subjects.some(({ name }) => name === subject.name)) {
      throw new Error(`${origin} has two subjects named ${JSON.stringify(subject.name)}`);
    }
    subjects.push(subject);
  }
  return subjects;
}

export async function readTasks(source: GateSource, declarations: readonly unknown[]): Promise<Task[]> {
  const saved = await readSaved(source.casesFile);
  return (await readSubjects(source, declarations)).map((subject, i) => {
    const { name, kind, conventions, timeout } = subject;
    const own = saved.filter((entry) => entry.subject === name);
    if (own.length > 0) casesFor(subject, kind.searches(conventions, 1), saved, source.casesFile);
    return { source, name, kind: kind.name, timeout, declaration: declarations[i], saved: own };
  });
}
