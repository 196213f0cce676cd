import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formulas } from '../../../src/claims/formula/claim.ts';
import { ROOT } from '../../noisecheck.ts';

export const FORMS = join(ROOT, 'tests/proofs/lean/forms.claims');
export const CATALOGUE = readdirSync(join(ROOT, 'properties'), { recursive: true })
  .filter((name) => name.endsWith('.claims'))
  .map((name) => join(ROOT, 'properties', name));

/** Each claim of some files, with the text of its file. */
export function claimsOf(...paths) {
  return paths.flatMap((path) => {
    const text = readFileSync(path, 'utf8');
    return formulas(text, path).map((claim) => ({ claim, text, id: claim.id }));
  });
}

export const formulaOf = (lines) => formulas(`claim c\n${lines.replaceAll(/^\s*/gm, '  ')}`)[0].formula;

/** What stands between the theorem's name and its proof. */
export const statementIn = (file) => file.match(/^theorem (?:claim|counterexample)\b(.*) :=(?: by)?\n/ms)[1];
