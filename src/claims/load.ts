// Users' files of claims: formulas, or modules that export claims.
import { readFileSync, statSync } from 'node:fs';
import { loadUserFile } from '../runtime/load-file.ts';
import { type Claim, collectClaims } from './claim.ts';
import { formulas } from './formula/claim.ts';

export const isFormulaFile = (path: string): boolean => /\.claims$/i.test(path);

export function formulasIn(path: string): Claim[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${path} ${stats ? 'is not a file' : 'does not exist'}`);
  return formulas(readFileSync(path, 'utf8'), path);
}

export async function claimsIn(path: string): Promise<Claim[]> {
  if (isFormulaFile(path)) return formulasIn(path);
  if (!/\.[cm]?[jt]sx?$/i.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`${path} must end in .claims if it holds formulas, or in .ts or .js if it holds code`);
  }
  const claims = collectClaims(await loadUserFile(path));
  if (claims.length === 0) throw new Error(`${path} exports no claim: write "export const name = claim({ … })"`);
  return claims;
}
