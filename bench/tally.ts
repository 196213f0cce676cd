// How often the search refutes some false claims, and in how much CPU time.
import { type Claim, verifyClaim } from 'noisecheck';

export const SEEDS = 5;
export const HEADER: string[] = ['search', 'claims', 'runs refuted', 'CPU time a run'];

export interface Tally {
  readonly id: string;
  readonly refuted: number;
  readonly seconds: number;
}

export async function tallies(claims: readonly Claim[], guided = true): Promise<Tally[]> {
  const all: Tally[] = [];
  for (const claim of claims) {
    const start = process.cpuUsage();
    let refuted = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      if ((await verifyClaim(claim, { seed, guided })).verdict === 'refuted') refuted++;
    }
    const { user, system } = process.cpuUsage(start);
    all.push({ id: claim.id, refuted, seconds: (user + system) / 1e6 });
  }
  return all;
}

export function row(name: string, all: readonly Tally[]): string[] {
  const total = (field: 'refuted' | 'seconds'): number => all.reduce((sum, each) => sum + each[field], 0);
  const runs = SEEDS * all.length;
  const share = `${total('refuted')} of ${runs} (${((100 * total('refuted')) / runs).toFixed(0)}%)`;
  return [name, `${all.length}`, share, `${(total('seconds') / runs).toFixed(2)} s`];
}
