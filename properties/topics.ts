import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Claim, formulas } from 'noisecheck';

/** The formulas of a file in this folder. Each claim of `coded` goes where a comment "# In TypeScript: ID" stands. */
export function stated(path: string, coded: readonly Claim[] = []): Claim[] {
  const file = fileURLToPath(new URL(`${path}.claims`, import.meta.url));
  const text = readFileSync(file, 'utf8');
  const ids = [...text.matchAll(/^(?:claim|# In TypeScript:) (.+)/gm)].flatMap(([, list]) => list.trim().split(', '));
  const claims = [...formulas(text, basename(file)), ...coded];
  const own = claims.map(({ id }) => id);
  const odd = [...ids, ...own].find((id) => !ids.includes(id) || !own.includes(id));
  if (odd) throw new Error(`${basename(file)} and its claims in TypeScript disagree about ${odd}`);
  return claims.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
