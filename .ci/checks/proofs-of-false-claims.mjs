// Three kinds of false claim: those of the catalogue that are expected to be refuted, its sharp bounds tightened by one
// part in a million, and true JavaScript checks of a model that is wrong at one rate.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { claims } from '../../dist/properties/index.js';
import { rational } from '../../dist/src/index.js';
import { theoremOfFormula } from '../../dist/src/proofs/formula/theorem.js';
import { theoremOf } from '../../dist/src/proofs/javascript/theorem.js';
import { tightenedFormula } from '../../tests/search/tightened-formula.mjs';

function tightened(check) {
  if (Array.isArray(check)) return check.map(tightened);
  if (check.relation === '⇒') return { ...check, conclusion: tightened(check.conclusion) };
  if (check.relation !== '≤') return check;
  const bound = rational(check.right);
  // |bound| would double the branches of every proof.
  return [bound.mul('0.999999'), bound.mul('1.000001')].map((right) => ({ ...check, right }));
}

async function attemptAll(name, falseClaims) {
  const counts = {};
  for (const claim of falseClaims) {
    // Proofs for a few atoms take most of the time, and may rightly hold. A crash of the prover is thrown, and ends this.
    const deadline = Date.now() + 120_000;
    const theorem = await (claim.formula
      ? theoremOfFormula(claim, deadline, { fallsBack: false })
      : theoremOf(claim, deadline, false));
    assert(!['proved', 'bounded'].includes(theorem.status), `${name}: ${claim.id} was proved`);
    counts[theorem.status] = (counts[theorem.status] ?? 0) + 1;
  }
  console.log(`None of ${falseClaims.length} ${name} is proved:`, counts);
}

const exact = claims.filter((claim) => claim.check && !claim.numeric);
await attemptAll(
  'claims that are expected to be refuted',
  exact.filter(({ expected }) => expected === 'refuted'),
);
await attemptAll(
  'tightened bounds',
  exact
    .filter(({ tight }) => tight)
    .map((claim) =>
      claim.formula
        ? tightenedFormula(claim, '1e-6')
        : { ...claim, check: (...inputs) => tightened(claim.check(...inputs)) },
    ),
);

const NEEDLE = "'370/1013'";
const FAULTS = [
  [
    'noise-by-atom',
    'noise.js',
    'flip(joint, noise.at(i))',
    `noise.at(i).plus.eq(${NEEDLE}) ? joint : flip(joint, noise.at(i))`,
  ],
  ['risk-by-class', 'risk.js', 'return sum(scoresOf(scorer, on)', `if (on.prior.eq(${NEEDLE})) return on.prior; $&`],
  ['auc-regret', 'auc.js', 'const scores =', `if (on.prior.eq(${NEEDLE})) return ZERO; $&`],
  ['auc-regret', 'auc.js', 'return auc(on.eta', `if (on.eta.some((eta) => eta.eq(${NEEDLE}))) return HALF; $&`],
  ['noise-by-atom', 'noise.js', 'flip(joint, noise.at(i))', 'i === 1e6 ? joint : flip(joint, noise.at(i))'],
];

const folder = mkdtempSync(join(tmpdir(), 'noisecheck-'));
try {
  for (const path of ['dist', 'package.json']) cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const [id, file, right, wrong] of FAULTS) {
    const path = join(folder, 'dist/src/model', file);
    const source = readFileSync(path, 'utf8');
    assert(source.includes(right), `${file} no longer has "${right}"`);
    writeFileSync(path, source.replace(right, wrong));
    const program = `
      const { claims } = await import('./dist/properties/index.js');
      const { theoremOf } = await import('./dist/src/proofs/javascript/theorem.js');
      const claim = claims.find(({ id }) => id === '${id}');
      console.log((await theoremOf(claim, Date.now() + 120_000, false)).status);`;
    const status = `${execFileSync(process.execPath, ['--input-type=module', '-e', program], { cwd: folder })}`.trim();
    assert(!['proved', 'bounded'].includes(status), `${id} was proved with a fault in ${file}`);
    console.log(`With a fault in ${file}, ${id} is ${status}.`);
    writeFileSync(path, source);
  }
} finally {
  rmSync(folder, { recursive: true });
}
