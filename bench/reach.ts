// The share of false claims that a default search refutes, with and without its guided step.
import { readFileSync } from 'node:fs';
import { type Claim, formulas } from 'noisecheck';
import { alignRows } from '../src/report/terminal/table.ts';
import * as groups from '../tests/search/false-claims.ts';
import { HEADER, row, SEEDS, tallies } from './tally.ts';

const read = (file: string): Claim[] =>
  formulas(readFileSync(new URL(`../tests/search/${file}`, import.meta.url), 'utf8'), file);
const SETS: Record<string, Claim[]> = {
  'held-out formulas': read('held-out.claims'),
  'formulas tuned on': read('false.claims'),
  'checks tuned on': Object.values(groups).flat(),
};

const [rows, misses] = [[HEADER], [] as string[]];
for (const [name, claims] of Object.entries(SETS)) {
  const guided = await tallies(claims);
  rows.push(row(name, guided), row('  unguided', await tallies(claims, false)));
  for (const { id, refuted } of guided)
    if (refuted < SEEDS) misses.push(`${id} was refuted on ${refuted} of ${SEEDS} seeds`);
}
console.log([...alignRows(rows), ...misses].join('\n'));
