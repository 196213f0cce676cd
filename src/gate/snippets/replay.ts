// What a JavaScript snippet imports, to load a subject and call it as the gate did.
import { loadEntries, plain } from '../process/js-subjects.ts';

/** Each row as often as its count, in the gate's order. */
export function population(rows: readonly unknown[], counts: readonly number[], stride: number): unknown[] {
  const sorted = rows.flatMap((row, i) => Array(counts[i]).fill(row));
  return sorted.map((_, i) => sorted[(i * stride) % sorted.length]);
}

/** A number, or the sum of a list. */
export function total(value: number | readonly number[]): number {
  return ([value].flat(8) as number[]).reduce((sum, entry) => sum + (entry ?? Number.NaN), 0);
}

/** In a list, the gate reads null as NaN, and a boolean as a number. */
function asRead(this: unknown, _: string, value: unknown): unknown {
  if (Array.isArray(this) && (value === null || typeof value === 'boolean')) return Number(value ?? Number.NaN);
  return typeof value === 'string' && /^(NaN|-?Infinity)$/.test(value) ? Number(value) : value;
}

/** The result of each call, as plain numbers and lists. `folder` was the working directory of the run. */
export async function replay(
  name: string,
  calls: object[],
  { folder, file }: Record<string, string>,
): Promise<unknown[]> {
  process.chdir(folder);
  const entry = (await loadEntries(file)).find((each) => each.name === name);
  if (!entry) throw new Error(`${file} no longer has a subject "${name}"`);
  const results: unknown[] = [];
  for (const input of calls) {
    const result = plain(await entry.run(JSON.parse(JSON.stringify(input))));
    const isPair = entry.conventions?.gradient && Array.isArray(result) && result.length === 2;
    results.push(JSON.parse(JSON.stringify(isPair ? { value: result[0], gradient: result[1] } : result), asRead));
  }
  return results;
}
