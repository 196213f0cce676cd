import { nearest } from '../runtime/nearest.ts';
import { type Conventions, readConventions } from './kind/conventions.ts';
import type { Kind } from './kind/kind.ts';
import { kindNamed } from './kinds/index.ts';

/** A subject's declaration, checked. */
export interface Declared {
  readonly name: string;
  readonly kind: Kind;
  readonly conventions: Conventions;
  readonly knownFailure?: string;
  /** Seconds for one call. */
  readonly timeout?: number;
}

const FIELDS = ['name', 'kind', 'conventions', 'knownFailure', 'timeout', 'run'];

function isRecord(data: unknown): data is Record<string, unknown> {
  return typeof data === 'object' && data !== null && !Array.isArray(data);
}

export function readSubject(data: unknown): Declared {
  if (!isRecord(data)) throw new Error('it must be an object with a name and a kind');
  const { name } = data;
  const [conventions, knownFailure, timeout] = [data.conventions ?? {}, data.knownFailure, data.timeout];
  if (typeof name !== 'string' || name === '') throw new Error('it needs a name');
  if (typeof data.kind !== 'string') throw new Error('it needs a kind, such as "auc"');
  const kind = kindNamed(data.kind);
  const stray = Object.keys(data).find((field) => !FIELDS.includes(field));
  if (stray !== undefined) {
    throw new Error(
      `it has no field "${stray}". Did you mean "${nearest(stray, FIELDS)}", or to put it inside "conventions"?`,
    );
  }
  if (!isRecord(conventions)) throw new Error('"conventions" must be an object');
  if (knownFailure != null && (typeof knownFailure !== 'string' || knownFailure === '')) {
    throw new Error('"knownFailure" must be the reason, as text');
  }
  if (timeout != null && (typeof timeout !== 'number' || !(timeout > 0))) {
    throw new Error('"timeout" must be a positive number of seconds');
  }
  return {
    name,
    kind,
    conventions: readConventions(kind, conventions),
    knownFailure: knownFailure ?? undefined,
    timeout: timeout ?? undefined,
  };
}

/** The subjects that `origin` declares. Throws an error that names the one at fault. */
export function readSubjects(origin: string, declarations: readonly unknown[]): Declared[] {
  if (declarations.length === 0) throw new Error(`${origin} declares no subjects: see "noisecheck init auc"`);
  const subjects = declarations.map((data, i) => {
    try {
      return readSubject(data);
    } catch (error) {
      const which = isRecord(data) && data.name ? JSON.stringify(data.name) : i + 1;
      throw new Error(`${origin}, subject ${which}: ${(error as Error).message}`);
    }
  });
  const twin = subjects.find(({ name }, i) => subjects.findIndex((other) => other.name === name) < i);
  if (twin) throw new Error(`${origin} has two subjects named ${JSON.stringify(twin.name)}`);
  return subjects;
}
