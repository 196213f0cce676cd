// The guided search beside Hypothesis with target(), on the same false claims: the share refuted, and the CPU time.
import type { Claim } from 'noisecheck';
import { alignRows } from '../src/report/terminal/table.ts';
import * as groups from '../tests/search/false-claims.ts';
import { runPython } from './python.ts';
import { HEADER, row, SEEDS, type Tally, tallies } from './tally.ts';

const claims: Claim[] = Object.values(groups).flat();
const peer = runPython<Tally[]>('search.py', [`${SEEDS}`]);
const own = await tallies(claims.filter((claim) => peer.some(({ id }) => id === claim.id)));
console.log(alignRows([HEADER, row('noisecheck', own), row('Hypothesis with target()', peer)]).join('\n'));
