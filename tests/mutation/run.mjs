// Mutation testing in two stages, each on a copy of the tree in reports/mutation:
//   units    every kind of mutant in src/exact and src/model, against their unit tests
//   claims   arithmetic and comparison mutants in the model's formulas, against the claims and the notation's library alone
// `npm run mutate -- STAGE` repeats one stage and keeps the other's result. With --survivors, earlier kills stand
// wherever the code and the killing test are unchanged.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { exposeMethods } from './methods.mjs';

const TARGET = 0.95;
const OUTPUT = resolve('reports/mutation');
const NOT_ARITHMETIC = [
  'ArrayDeclaration',
  'ArrowFunction',
  'AssignmentOperator',
  'BlockStatement',
  'ConditionalExpression',
  'LogicalOperator',
  'ObjectLiteral',
  'OptionalChaining',
  'Regex',
  'StringLiteral',
];

const STAGES = {
  units: { mutate: ['src/{exact,model}/*.ts', '!**/*.test.ts'] },
  claims: {
    mutate: ['src/model/*.ts', '!**/*.test.ts', '!src/model/fields.ts'],
    mutator: { excludedMutations: NOT_ARITHMETIC },
    ignorers: ['guards'],
  },
};

function readReport(stage) {
  const report = JSON.parse(readFileSync(`${OUTPUT}/${stage}.json`, 'utf8'));
  const tests = Object.values(report.testFiles).flatMap((file) => file.tests).length;
  // A mutant in code that runs on import faces every test. If it stops a test file from loading, vitest fails, but
  // Stryker sees no failed test. Such a mutant shows as one that survived fewer tests than there are.
  for (const mutant of Object.values(report.files).flatMap(({ mutants }) => mutants)) {
    if (mutant.status === 'Survived' && mutant.static && mutant.testsCompleted < tests) mutant.status = 'RuntimeError';
  }
  return report;
}

const survived = ({ status }) => status === 'Survived' || status === 'NoCoverage';

function runStage(stage, onlySurvivors) {
  const folder = `${OUTPUT}/${stage}`;
  rmSync(folder, { recursive: true, force: true });
  for (const part of ['src', 'properties', 'tests/mutation', 'package.json', 'tsconfig.json', 'vitest.config.ts']) {
    cpSync(part, `${folder}/${part}`, { recursive: true });
  }
  symlinkSync(resolve('node_modules'), `${folder}/node_modules`, 'junction');
  for (const name of stage === 'claims' ? readdirSync('src/model').filter((file) => file.endsWith('.ts')) : []) {
    writeFileSync(`${folder}/src/model/${name}`, exposeMethods(readFileSync(`src/model/${name}`, 'utf8')));
  }
  if (onlySurvivors) {
    const earlier = readReport(stage);
    for (const file of Object.values(earlier.files)) file.mutants = file.mutants.filter((mutant) => !survived(mutant));
    writeFileSync(`${folder}/earlier.json`, JSON.stringify(earlier));
  }
  const config = {
    ...STAGES[stage],
    incremental: onlySurvivors,
    incrementalFile: 'earlier.json',
    testRunner: 'vitest',
    plugins: ['@stryker-mutator/vitest-runner', './tests/mutation/guards.mjs'],
    vitest: { configFile: 'tests/mutation/vitest.config.ts', related: false },
    inPlace: true,
    concurrency: availableParallelism(),
    // A time-out counts as a kill, so a merely slow run must not cause one.
    timeoutFactor: 2,
    timeoutMS: 5000,
    dryRunTimeoutMinutes: 20,
    reporters: ['progress-append-only', 'json', 'html'],
    jsonReporter: { fileName: `${OUTPUT}/${stage}.json` },
    htmlReporter: { fileName: `${OUTPUT}/${stage}.html` },
  };
  writeFileSync(`${folder}/stryker.config.json`, JSON.stringify(config));
  const stryker = resolve('node_modules/@stryker-mutator/core/bin/stryker.js');
  const { status } = spawnSync(process.execPath, [stryker, 'run'], {
    cwd: folder,
    stdio: 'inherit',
    env: { ...process.env, MUTATION_STAGE: stage },
  });
  rmSync(folder, { recursive: true });
  if (status !== 0) process.exit(2);
}

/** Each mutant that ran, as "file: the mutated line". */
function mutantsOf(stage) {
  const { files } = readReport(stage);
  const plain = (line) =>
    line.replace(
      /(?:\?\.|(\??))\[(true|false) \? '(\w+)' : '(\w+)'\]/g,
      (all, _, kept, name, swap) => `${all[0] === '?' ? '?' : ''}.${kept === 'true' ? name : swap}`,
    );
  return Object.entries(files).flatMap(([file, { source, mutants }]) => {
    const lines = source.split('\n');
    return mutants
      .filter(({ status }) => status !== 'Ignored')
      .map(({ status, replacement, location: { start, end } }) => {
        const line =
          lines[start.line - 1].slice(0, start.column - 1) + replacement + lines[end.line - 1].slice(end.column - 1);
        return {
          status,
          name: `${file.replace('src/', '')}: ${plain(line).replace(/\s+/g, ' ').trim().slice(0, 120)}`,
        };
      });
  });
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { survivors: { type: 'boolean', default: false } },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(STAGES);
if (chosen.some((stage) => !STAGES[stage] && stage !== 'report')) {
  console.error('error: the stages are "units" and "claims"; "report" runs neither');
  process.exit(2);
}
for (const stage of chosen.filter((name) => STAGES[name])) runStage(stage, values.survivors);

const recorded = readFileSync('tests/mutation/survivors.md', 'utf8');
for (const stage of Object.keys(STAGES).filter((name) => existsSync(`${OUTPUT}/${name}.json`))) {
  const mutants = mutantsOf(stage);
  const survivors = mutants.filter(survived);
  const count = (...statuses) => mutants.filter(({ status }) => statuses.includes(status)).length;
  const score = 1 - survivors.length / mutants.length;
  console.log(
    `${stage}: of ${mutants.length} mutants, ${count('Killed')} failed a test, ${count('Timeout')} timed out, ${count('RuntimeError', 'CompileError')} stopped a file from loading, and ${survivors.length} survived: ${(100 * score).toFixed(1)}% were noticed`,
  );
  const unexplained = survivors.filter(({ name }) => !recorded.includes(name));
  for (const { name } of unexplained) console.log(`  not in tests/mutation/survivors.md: ${name}`);
  if (score < TARGET || unexplained.length > 0) process.exitCode = 1;
}
