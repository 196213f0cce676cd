// Tightens each sharp bound of the catalogue by 1%, which makes it false, and asks the search alone to refute it.
// `node tests/search/sharpness.mjs SEEDS` tries that many seeds. It exits 1 if a bound survives.
import { claims } from '../../dist/properties/index.js';
import { dot, features, greatest, rational, verifyClaim } from '../../dist/src/index.js';
import { tightenedFormula } from './tightened-formula.mjs';

const seeds = Array.from({ length: Number(process.argv[2] ?? 1) }, (_, i) => i + 1);
const SHARE = rational(1, 100);

/** The check with each inequality that `isChosen` tightened on its greater side. Premises stay as they are. */
function tightened(check, isChosen) {
  const inner = (part) => tightened(part, isChosen);
  if (Array.isArray(check)) return check.map(inner);
  if (check.relation === '⇒') return { ...check, conclusion: inner(check.conclusion) };
  if (check.relation !== '≤' || !isChosen(check)) return check;
  return { ...check, right: rational(check.right).sub(rational(check.right).abs().mul(SHARE)) };
}

function boundOf(claim, part) {
  const isChosen = (label) => part === undefined || label === part;
  if (claim.formula) return tightenedFormula(claim, SHARE, part);
  return { check: (...inputs) => tightened(claim.check(...inputs), ({ label }) => isChosen(label)) };
}

/** Sharp bounds that `tight` does not mark: a threshold and a hypothesis. */
const UNMARKED = {
  'hinge-is-unhinged': (claim) => ({
    check: (values) => ({ ...claim.check(values), second: values['λ/λ*'].ge(SHARE.complement()) }),
  }),
  'hinge-is-unhinged-ball': () => ({
    assuming: {
      '‖w‖ ≤ 1.01/R': ({ problem: { clean, w } }) =>
        dot(w, w)
          .mul(greatest(features(clean).map((x) => dot(x, x))))
          .le(SHARE.add(1).pow(2)),
    },
  }),
};

const sharp = claims.filter(({ id, tight }) => tight || id in UNMARKED);
const survivors = [];
for (const claim of sharp) {
  // Of several inequalities, only the one that the audit shows to be tight is changed.
  const part = claim.tight ? (await verifyClaim(claim)).tightCase.part : undefined;
  const changed = { ...claim, ...(UNMARKED[claim.id] ?? boundOf)(claim, part), tight: undefined, reaches: undefined };
  for (const seed of seeds) {
    const { verdict, closest } = await verifyClaim(changed, { seed });
    if (verdict !== 'refuted')
      survivors.push(`${claim.id}, seed ${seed}: ${verdict} at a ratio of ${closest?.ratio.toFixed(3)}`);
  }
}
const runs = sharp.length * seeds.length;
console.log(
  `${sharp.length} sharp bounds, tightened by 1%: the search alone refuted ${runs - survivors.length} of ${runs} runs.`,
);
for (const line of survivors) console.log(line);
if (survivors.length > 0) process.exitCode = 1;
