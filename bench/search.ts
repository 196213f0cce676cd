// The guided search beside Hypothesis with target(), on the same false claims: the share refuted, and the CPU time.
import * as n from 'noisecheck';
import { alignRows } from '../src/report/terminal/table.ts';
import * as groups from '../tests/search/false-claims.ts';
import { runPython } from './python.ts';

const SEEDS = 5;
const claims: n.Claim[] = Object.values(groups).flat();

interface Tally {
  readonly refuted: number;
  readonly seconds: number;
}

async function tally({ id }: { id: string }, guided: boolean): Promise<Tally> {
  const claim = claims.find((each) => each.id === id) as n.Claim;
  const start = process.cpuUsage();
  let refuted = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    if ((await n.verifyClaim(claim, { seed, guided })).verdict === 'refuted') refuted++;
  }
  const { user, system } = process.cpuUsage(start);
  return { refuted, seconds: (user + system) / 1e6 };
}

async function tallies(of: readonly { id: string }[], guided: boolean): Promise<Tally[]> {
  const all: Tally[] = [];
  for (const each of of) all.push(await tally(each, guided));
  return all;
}

function row(name: string, all: readonly Tally[]): string[] {
  const total = (field: keyof Tally): number => all.reduce((sum, each) => sum + each[field], 0);
  const runs = SEEDS * all.length;
  const share = `${total('refuted')} of ${runs} (${((100 * total('refuted')) / runs).toFixed(0)}%)`;
  return [name, `${all.length}`, share, `${(total('seconds') / runs).toFixed(2)} s`];
}

const peer = runPython<(Tally & { id: string })[]>('search.py', [`${SEEDS}`]);
const guided = await tallies(claims, true);
console.log(
  alignRows([
    ['search', 'claims', 'runs refuted', 'CPU time a run'],
    row('noisecheck', guided),
    row('noisecheck, unguided', await tallies(claims, false)),
    row(
      "noisecheck, on the peer's claims",
      guided.filter((_, i) => peer.some(({ id }) => id === claims[i].id)),
    ),
    row('Hypothesis with target()', peer),
  ]).join('\n'),
);
for (const [i, { refuted }] of guided.entries()) {
  if (refuted < SEEDS) console.log(`${claims[i].id} was refuted on ${refuted} of ${SEEDS} seeds`);
}
