// The file of failing cases beside a gate file.
import { existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { readCase } from '../../search/cases/read-case.ts';
import type { RawRecord } from '../../search/cases/shape.ts';
import type { Declared } from '../contract/declared.ts';
import type { Search } from '../contract/probe.ts';
import { conventionsOf } from '../contract/shared-conventions.ts';
import type { Attempt } from './attempt.ts';

const VERSION = 1;
const LONGEST_INPUT = 1000;

const ENTRY = v.looseObject({
  subject: v.string(),
  kind: v.string(),
  conventions: v.record(v.string(), v.unknown()),
  search: v.string(),
  case: v.looseObject({}),
});

/** Its `case` is what is replayed. A short one also has the `input` that it stands for, which is only for a reader. */
export type SavedFailure = v.InferOutput<typeof ENTRY>;

export function savedFailure(subject: Declared, { search, raw }: Attempt, input: object): SavedFailure {
  const { name, kind } = subject;
  const conventions = { ...subject.conventions, examples: undefined };
  const short = JSON.stringify(input).length <= LONGEST_INPUT ? input : undefined;
  return { subject: name, kind: kind.name, conventions, search: search.name, case: raw as RawRecord, input: short };
}

function damaged(path: string, why: string): Error {
  return new Error(`${path} is damaged, and was left as it is: ${why}. Mend it, or delete it to start again`);
}

export async function readSaved(path: string): Promise<SavedFailure[]> {
  if (!existsSync(path)) return [];
  let data: unknown;
  try {
    data = JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));
  } catch (error) {
    throw damaged(path, (error as Error).message);
  }
  const { version } = Object(data) as { version?: unknown };
  if (typeof version === 'number' && version > VERSION) {
    throw new Error(`${path} has version ${version}, and this noisecheck reads version ${VERSION}: upgrade noisecheck`);
  }
  const read = v.safeParse(v.object({ version: v.literal(VERSION), cases: v.array(ENTRY) }), data);
  if (!read.success) throw damaged(path, `${v.getDotPath(read.issues[0]) ?? 'the file'}: ${read.issues[0].message}`);
  return (data as { cases: SavedFailure[] }).cases;
}

/** The subject's saved cases. One that was saved under other conventions may no longer fit, and is then passed over. */
export function casesFor(
  { name, kind, conventions }: Declared,
  searches: readonly Search[],
  saved: readonly SavedFailure[],
  path: string,
): Pick<Attempt, 'search' | 'raw'>[] {
  return saved.flatMap((entry, i) => {
    if (entry.subject !== name || entry.kind !== kind.name) return [];
    try {
      const search = searches.find((each) => each.name === entry.search);
      if (!search) throw new Error(`cases.${i}.search is not a search of ${kind.name}`);
      return [{ search, raw: readCase(search.domain.shape, entry.case, `cases.${i}.case`) }];
    } catch (error) {
      const current = Object.entries(conventionsOf(kind)).every(
        ([field, { fallback }]) =>
          field === 'examples' || `${entry.conventions[field] ?? fallback}` === `${conventions[field]}`,
      );
      if (current) throw damaged(path, (error as Error).message);
      return [];
    }
  });
}

/** The file's text with these cases added, or undefined if it has them all. Each case has a line of its own. */
export async function withCases(path: string, found: readonly SavedFailure[]): Promise<string | undefined> {
  if (found.length === 0) return undefined;
  const key = (entry: SavedFailure): string => JSON.stringify([entry.subject, entry.kind, entry.search, entry.case]);
  const old = await readSaved(path);
  const known = new Set(old.map(key));
  const added = found.filter((entry) => !known.has(key(entry)) && known.add(key(entry)));
  if (added.length === 0) return undefined;
  // Subjects finish in any order, and the file must not depend on it.
  const all = [...old, ...added].sort((a, b) => Number(a.subject > b.subject) - Number(a.subject < b.subject));
  const lines = all.map((entry) => `    ${JSON.stringify(entry)}`);
  return `{\n  "version": ${VERSION},\n  "cases": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
