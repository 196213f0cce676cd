// Runs each benchmark in a process of its own. `npm run bench -- exact` runs one.
import { spawnSync } from 'node:child_process';

const BENCHMARKS = {
  exact: 'exact.ts',
  formulas: 'formulas.ts',
  reach: 'reach.ts',
  search: 'search.ts',
  estimators: 'estimators.ts',
  gate: 'gate.mjs',
  tables: 'tables.mjs',
  start: 'start.ts',
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) {
  if (!BENCHMARKS[name]) {
    console.error(`error: the benchmarks are ${Object.keys(BENCHMARKS).join(', ')}`);
    process.exit(2);
  }
  console.log(`\n== ${name}`);
  const loader = BENCHMARKS[name].endsWith('.ts') ? ['node_modules/jiti/lib/jiti-cli.mjs'] : [];
  // jiti's default interop puts a proxy in front of every imported function.
  const env = { ...process.env, JITI_INTEROP_DEFAULT: 'false' };
  const { status } = spawnSync(process.execPath, [...loader, `bench/${BENCHMARKS[name]}`], { stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}
