// A number in the notation, as the prover's polynomial, with small cases and the evaluator's value in each.
import { formulas } from 'noisecheck';
import { beginAttempt } from '../../src/proofs/algebra/attempt.ts';
import { Cases, unlessRefused } from '../../src/proofs/formula/cases.ts';
import { Lowering } from '../../src/proofs/formula/lower/lowering.ts';
import { pointOf } from '../../src/proofs/formula/samples.ts';

const VARIABLES = `for a in [0, 1]
  for t, u real
  for n in 1..inf
  for b(X) in 0..1
  for m(X) simplex
  for r(X) in [0, 1]
  for v(X), w(X) real
  for p(Y), q(Y), T(Y, Y) simplex
  for c(X, Y) real
  for D distribution`.split('\n');

/** `computed` is undefined where the evaluator gives no value. Terms of an earlier call may no longer be used. */
export function lowered(term: string, sizes = {}) {
  const used = VARIABLES.filter((line) => line.match(/\b\w\b(?![^(]*\))/g).some((name) => term.match(`\\b${name}\\b`)));
  const text = ['claim term', 'classes K', ...(/\bI\b/.test(term) ? ['set I'] : []), ...used, `show ${term} = 0`];
  const [claim] = formulas(text.join('\n  '));
  const node = claim.formula.shows[0].core.left;
  const scope = { sizes, wholes: {} };
  beginAttempt(1e9);
  const lowering = new Lowering(claim.formula, scope);
  const cases = new Cases(claim).drawn(scope, 60).map((sample) => ({
    point: pointOf(sample),
    computed: unlessRefused(() => sample.evaluation.value(node)),
    text: JSON.stringify(sample.values),
  }));
  return { ...lowering.term(node), lowering, cases };
}

/** The point, with each of the atoms at each of its members. */
export const everyChoice = (point, atoms) =>
  atoms.reduce((found, atom) => found.flatMap((each) => each.each(atom)), [point]);
