// These need Lean: .ci/checks/lean-statements.sh runs them.
import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formulas } from '../../../src/claims/formula/claim.ts';
import { isRational } from '../../../src/notation/evaluate/compile.ts';
import { notationText } from '../../../src/notation/print/text.ts';
import { counterexampleFile } from '../../../src/proofs/lean/counterexample.ts';
import { checkWithLean } from '../../../src/proofs/lean/kernel.ts';
import { theoremFile } from '../../../src/proofs/lean/theorem.ts';
import { folderWith, noisecheck } from '../../noisecheck.ts';
import { CATALOGUE, claimsOf, FORMS, statementIn } from './claims.ts';

/** Each side of each comparison, summed over the quantifiers around it. Any other formula counts as 1 or 0. */
function sidesOf(formula) {
  const { kind, operator, binder } = formula;
  if (kind === 'infix') return [formula.left, formula.right].flatMap(sidesOf);
  if (operator === 'not') return sidesOf(formula.operand);
  if (binder) return sidesOf(formula.body).map((body) => ({ ...formula, binder: 'sum', body }));
  const isOfMembers = (operands) => operands.every((each) => each.kind === 'name');
  const truth = { kind: 'indicator', condition: formula };
  return kind === 'chain' && !isOfMembers(formula.operands) ? [...formula.operands, truth] : [truth];
}

/** The same claim, with these `show` lines after its own. */
function showing({ claim, text }, lines) {
  const rows = text.split('\n');
  const next = rows.findIndex((row, i) => i >= claim.formula.place.line && /^(claim|define|topic) /.test(row));
  const [head, own] = [
    rows.slice(0, claim.formula.place.line - 1),
    rows.slice(claim.formula.place.line - 1, next < 0 ? undefined : next),
  ];
  const whole = [...head, ...own, ...lines.map((line) => `  show ${line}`)].join('\n');
  return formulas(whole).at(-1);
}

/** Small cases that meet the hypotheses, the largest first. */
function casesOf({ domain, assuming }) {
  const meets = (given) => {
    try {
      return Object.values(assuming).every((holds) => holds(given));
    } catch {
      return false;
    }
  };
  const size = ({ sizes }) => Object.values(sizes).reduce((a, b) => a * b, 1);
  const isSmall = (given) => size(given) <= 12 && JSON.stringify(given.values).length < 400;
  const drawn = fc
    .sample(domain.arbitrary, { numRuns: 400, seed: 1 })
    .filter((given) => isSmall(given) && meets(given));
  return drawn.sort((a, b) => size(b) - size(a));
}

describe.runIf(process.env.NOISECHECK_LEAN)('Lean', () => {
  test('checks a theorem or a counterexample in every form of the notation', () => {
    const { claims } = noisecheck([
      'verify',
      '--file',
      FORMS,
      '--lean',
      folderWith(),
      '--runs',
      '100',
      '--json',
    ]).json();
    expect(claims.length).toBeGreaterThan(20);
    expect(claims.filter(({ checkedBy }) => checkedBy !== 'lean').map(({ id, lean }) => [id, lean.reason])).toEqual([]);
  }, 900_000);

  const rational = claimsOf(FORMS, ...CATALOGUE).filter(
    ({ claim }) => isRational(claim.formula) && claim.expected !== 'holds',
  );
  test.concurrent.each(rational)('finds the sides of $id as the evaluator does', async (source) => {
    const own = source.claim.formula.shows;
    const sides = own.flatMap(({ syntax }) => sidesOf(syntax)).map((side) => `(${notationText(side)})`);
    const probe = showing(
      source,
      sides.map((side) => `${side} = 0`),
    );
    const cases = casesOf(probe).slice(0, 2);
    expect(cases).not.toEqual([]);
    for (const given of cases) {
      const values = probe.formula.shows.slice(own.length).map(({ core }) => {
        try {
          return given.evaluation.value(core.left).exact;
        } catch {
          // A side may have no value where the formula does not read it.
          return undefined;
        }
      });
      const lines = sides.flatMap((side, i) => (values[i] ? [`${side} = ${values[i]}`] : []));
      expect(lines).not.toEqual([]);
      const file = counterexampleFile(showing(source, lines).formula, given, ({ assumes, shows }) => [
        ...assumes,
        ...shows.slice(own.length),
      ]);
      expect(await checkWithLean(file, 'counterexample', 200)).toEqual({ status: 'accepted' });
    }
  });

  const CHANGED =
    /^(sln-corrected-loss|symmetric-loss|idn-eta|idn-regret|multiclass-backward-symmetric|numerals-alone|guarded-divisor|logarithms-and-roots)$/;
  test.each(claimsOf(FORMS, ...CATALOGUE).filter(({ id }) => CHANGED.test(id)))(
    'rejects $id with any one number changed',
    ({ claim }) => {
      const file = theoremFile(claim.formula);
      const [statement, start, end] = [statementIn(file), file.indexOf('theorem claim'), file.lastIndexOf('\nend\n')];
      const changed = [...statement.matchAll(/(?<![\p{L}\d])\d+/gu)].map(({ 0: digits, index }, i) => {
        const other = statement.slice(0, index) + (Number(digits) + 1) + statement.slice(index + digits.length);
        return `${file.slice(start, end).replace(`claim${statement}`, () => `changed${i}${other}`)}\n#print axioms changed${i}\n`;
      });
      const input = file.slice(0, end) + changed.join('') + file.slice(end);
      const { stdout } = spawnSync('lean', ['--stdin'], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
      const axioms = [...stdout.matchAll(/^'(\w+)' depends on axioms: \[([^\]]*)\]/gm)];
      expect(axioms.length).toBe(changed.length + 1);
      expect(axioms.filter(([, , used]) => !used.includes('sorryAx')).map(([, name]) => name)).toEqual(['claim']);
    },
  );

  test('is not taken at its exit code', async () => {
    for (const text of ['theorem claim : False := sorry', 'axiom bad : False\ntheorem claim : False := bad'])
      expect((await checkWithLean(`${text}\n#print axioms claim\n`, 'claim', 200)).status).toBe('rejected');
  });
});
