// The normal form of a sum. It is linear, a sum against [k = j] picks one term, and of nested sums any may come first.
import { ONE, type Rational } from '../../../exact/rational.ts';
import { FIELD } from '../statement/basics.ts';
import { factorsOf, letterOf, type Monomial, Polynomial, single } from './polynomial.ts';
import type { NormalForms, Rewrite } from './rewrite.ts';
import { by, functionOf, lambda, later, membersOf, type Proof, step } from './script.ts';
import {
  add,
  bodyAt,
  compare,
  ind,
  mul,
  number,
  rebound,
  substitute,
  sum,
  type Term,
  term,
  unusedIndex,
} from './terms.ts';
import { remember } from './work.ts';

/** A fold's index is the first that it does not otherwise use. */
export function renamed(fold: Term): Rewrite | undefined {
  const index = unusedIndex(fold.args[0].set, fold.free);
  return index === fold.args[0] ? undefined : { to: rebound(fold, index), proof: by('Eq.refl', fold) };
}

/** The body as Σ coefficient·monomial, where only the monomials have the index. */
function partsOf({ args: [index, body] }: Term, normal: NormalForms): [Polynomial, Term][] {
  const groups = new Map<Monomial, [Monomial, Rational][]>();
  for (const [monomial, coefficient] of normal.polynomial(body).terms) {
    const [inside, outside] = [true, false].map((has) =>
      factorsOf(monomial)
        .filter(({ free }) => free.includes(index) === has)
        .map(letterOf)
        .join(''),
    );
    remember(groups, inside, () => []).push([outside, coefficient]);
  }
  return [...groups].map(([inside, terms]) => [new Polynomial(terms), single(inside).term]);
}

function linear(whole: Term, normal: NormalForms): Rewrite | undefined {
  const [[index, body], parts] = [whole.args, partsOf(whole, normal)];
  if (parts.length === 1 && parts[0][1] === body && parts[0][0].constant?.eq(ONE)) return undefined;
  const combined = (each: (inside: Term) => Term): Term =>
    parts.reduceRight((rest, [outside, inside]) => add(mul(outside.term, each(inside)), rest), number(0));
  const proof = step(() => {
    const [set, target] = [membersOf(index.set), combined((inside) => inside)];
    const spread = parts.reduceRight(
      (rest, [outside, inside]) => by('sum_more', set, outside.term, lambda([index], inside), rest),
      by('sum_zero', set),
    );
    return ['Eq.trans', withBody(whole, target, normal.equal(body, target)), spread];
  });
  return { to: combined((inside) => sum(index, inside)), proof };
}

/** The factors of a normal body, each with the product of the others. */
function factored({ args: [, body] }: Term, normal: NormalForms): [Term, Term][] {
  const { lead } = normal.polynomial(body);
  return factorsOf(lead).map((atom) => [atom, single(lead.replace(letterOf(atom), '')).term]);
}

function withBody(whole: Term, body: Term, proof: Proof): Proof {
  const [index] = whole.args;
  return by('@sum_same _ _ _', membersOf(index.set), functionOf(whole), lambda([index], body), lambda([index], proof));
}

function picked(whole: Term, normal: NormalForms): Rewrite | undefined {
  const [index, body] = whole.args;
  const found = factored(whole, normal).find(([{ head, args }]) => head === 'ind' && args[0].head === 'same');
  if (!found) return undefined;
  const [mark, rest] = found;
  const other = mark.args[0].args.find((each) => each !== index) as Term;
  const target = mul(ind(term('same', [index, other])), rest);
  const pick = by('sum_pick', index.set, other, lambda([index], rest));
  return {
    to: substitute(rest, index, other),
    proof: by('Eq.trans', withBody(whole, target, normal.equal(body, target)), pick),
  };
}

/** A normal sum, with each of the sums inside it brought to the front. */
export function rotations(whole: Term, normal: NormalForms): Rewrite[] {
  const [index, body] = whole.args;
  return factored(whole, normal).flatMap(([child, rest]) => {
    if (child.head !== 'sum') return [];
    return [{ to: child, proof: by('Eq.refl', child) }, ...rotations(child, normal)].map((inner) => {
      const front = unusedIndex(inner.to.args[0].set, [index, ...body.free]);
      const [entry, hole] = [bodyAt(inner.to, front), unusedIndex(FIELD, body.free)];
      const proof = later(() => {
        const replaced = by('@congrArg _ _', child, inner.to, lambda([hole], mul(rest, hole)), inner.proof);
        const same = by('Eq.trans', normal.equal(body, mul(rest, child)), replaced);
        const sets = [index, front].map(({ set }) => membersOf(set));
        const swap = by('sum_swap', ...sets, lambda([index], rest), lambda([index, front], entry));
        return by('Eq.trans', withBody(whole, mul(rest, inner.to), same), swap);
      });
      return { to: sum(front, sum(index, mul(rest, entry))), proof };
    });
  });
}

/** The greatest of the sums that this one comes to if its own index stays in front. */
function greatestIn(whole: Term, normal: NormalForms): Term {
  const first = renamed(whole);
  if (first) return greatestIn(first.to, normal);
  if (!linear(whole, normal)) return picked(whole, normal) ? number(0) : whole;
  const sums = partsOf(whole, normal).map(([, inside]) => greatestIn(sum(whole.args[0], inside), normal));
  return sums.sort(compare).at(-1) ?? number(0);
}

export function rewriteSum(whole: Term, normal: NormalForms): Rewrite | undefined {
  const plain = renamed(whole) ?? linear(whole, normal) ?? picked(whole, normal);
  if (plain) return plain;
  const [best] = rotations(whole, normal)
    .map((rewrite) => ({ rewrite, greatest: greatestIn(rewrite.to, normal) }))
    .sort((a, b) => compare(a.greatest, b.greatest));
  return best && compare(best.greatest, whole) < 0 ? best.rewrite : undefined;
}
