import * as v from 'valibot';
import { suggestion } from '../runtime/nearest.ts';
import { type Declared, readConventions, readFields } from './kind/declared.ts';
import { kindNamed } from './kinds/index.ts';
import type { GateSource } from './process/source.ts';

const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);
const text = (message: string): v.GenericSchema<string> => v.pipe(v.string(message), v.nonEmpty(message));
const SECONDS = 'must be a positive number of seconds';

const FIELDS = {
  name: text('must be text'),
  kind: text('must be the name of a kind, such as "auc"'),
  conventions: v.nullish(v.custom(isRecord, 'must be an object'), {}),
  knownFailure: v.nullish(text('must be the reason, as text')),
  timeout: v.nullish(v.pipe(v.number(SECONDS), v.gtValue(0, SECONDS))),
  run: v.optional(v.unknown()),
};

export async function readSubject(data: unknown, _source: GateSource): Promise<Declared> {
  if (!isRecord(data)) throw new Error('it must be an object with a name and a kind');
  const fields = readFields(FIELDS, data, {
    missing: (field) => (field === 'kind' ? 'it needs a kind, such as "auc"' : `it needs a ${field}`),
    stray: (field) =>
      `it has no field "${field}". If that is a convention, put it inside "conventions"; if not, ${suggestion(field, Object.keys(FIELDS))}`,
  });
  const kind = kindNamed(fields.kind);
  return {
    name: fields.name,
    kind,
    conventions: readConventions(kind, fields.conventions),
    knownFailure: fields.knownFailure ?? undefined,
    timeout: fields.timeout ?? undefined,
  };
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
