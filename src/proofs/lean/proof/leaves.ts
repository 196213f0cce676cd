// One step for each kind of leaf. A leaf that has none is an atom.
import { ONE, type Rational } from '../../../exact/rational.ts';
import { FIELD } from '../statement/basics.ts';
import { derive } from './facts.ts';
import { constant, type Polynomial } from './polynomial.ts';
import type { NormalForms, Rewrite } from './rewrite.ts';
import { by, lambda, membersOf, type Proof } from './script.ts';
import { renamed, rewriteSum } from './sums.ts';
import { add, fraction, ind, isFold, isNumeric, mul, not, number, sub, type Term, term, unusedIndex } from './terms.ts';

const inverse = (a: Term): Term => term('inv', [a]);

/** Replaces one argument by an equal term. */
function within(whole: Term, position: number, to: Term, proof: Proof): Rewrite {
  const hole = unusedIndex(FIELD, whole.free);
  const having = (arg: Term): Term => term(whole.head, whole.args.with(position, arg), whole.name);
  return { to: having(to), proof: by('@congrArg _ _', whole.args[position], to, lambda([hole], having(hole)), proof) };
}

function rewriteInverse(leaf: Term, normal: NormalForms): Rewrite | undefined {
  const [whole] = leaf.args;
  const [polynomial, [a, b]] = [normal.polynomial(whole), whole.args];
  const as = (to: Term): Rewrite => within(leaf, 0, to, normal.equal(whole, to));
  if (polynomial.isZero) return { to: number(0), proof: by('@inv_zero _ _', whole, normal.equal(whole, number(0))) };
  if (polynomial.constant) {
    const to = fraction(ONE.div(polynomial.constant));
    return { to, proof: by('@inv_known _ _', whole, to, normal.equal(mul(whole, to), number(1))) };
  }
  if (whole.head === '*') return { to: mul(inverse(a), inverse(b)), proof: by('Field.inv_mul', a, b) };
  if (whole.head === 'inv') return { to: a, proof: by('Field.inv_inv', a) };
  if (whole.head === '/') return within(leaf, 0, mul(a, inverse(b)), by('Field.div_eq_mul_inv', a, b));
  if (whole.head === '^') return as(Array<Term>(Number(whole.name)).fill(a).reduce(mul));
  const { lead, terms, content } = polynomial;
  const scale = content.mul((terms.get(lead) as Rational).sign);
  const factor = polynomial.commonAtom ?? (scale.eq(1) ? undefined : constant(scale));
  if (factor) return as(mul(factor.term, (polynomial.over(factor) as Polynomial).term));
  return whole === polynomial.term ? undefined : as(polynomial.term);
}

function rewriteIndicator(formula: Term, normal: NormalForms): Rewrite | undefined {
  const [[a, b], one] = [formula.args, number(1)];
  const rewrite = (to: Term, lemma: string): Rewrite => ({ to, proof: by(`@${lemma} ${FIELD} _`, ...formula.args) });
  if (formula.head === 'true' || (['=', 'same'].includes(formula.head) && a === b))
    return { to: one, proof: by(`@ind_yes ${FIELD} _`, formula, a ? 'rfl' : 'trivial') };
  switch (formula.head) {
    case 'false':
      return { to: number(0), proof: by(`@ind_no ${FIELD} _ False id`) };
    case 'not':
      return rewrite(sub(one, ind(a)), 'ind_not');
    case 'and':
      return rewrite(mul(ind(a), ind(b)), 'ind_and');
    case 'or':
      return rewrite(sub(add(ind(a), ind(b)), mul(ind(a), ind(b))), 'ind_or');
    case 'implies':
      return rewrite(ind(term('or', [not(a), b])), 'ind_implies');
    case 'iff':
      return rewrite(ind(term('and', [term('implies', [a, b]), term('implies', [b, a])])), 'ind_iff');
    case '≤':
      return rewrite(ind(not(term('<', [b, a]))), 'ind_le');
    case '=':
      return rewrite(sub(sub(one, ind(term('<', [a, b]))), ind(term('<', [b, a]))), 'ind_eq');
    case 'same':
      return a.id < b.id ? undefined : { to: ind(term('same', [b, a])), proof: turned(a, b) };
    case '<': {
      const { content, primitive } = normal.polynomial(sub(b, a));
      const plain = term('<', [number(0), primitive.term]);
      if (plain !== formula) {
        const positive = derive('pos', constant(content), () => content).proof;
        const same = normal.equal(sub(b, a), mul(fraction(content), primitive.term));
        return { to: ind(plain), proof: by('@ind_lt _ _', a, b, fraction(content), primitive.term, positive, same) };
      }
      const sign = primitive.constant?.sign;
      if (sign === undefined) return undefined;
      return {
        to: number(Math.max(0, sign)),
        proof: by(`@${['ind_minus', 'ind_zero', 'ind_one'][sign + 1]} ${FIELD} _`),
      };
    }
    default:
      return undefined;
  }
}

/** That [a = b] is [b = a]. */
const turned = (a: Term, b: Term): Proof => by(`@ind_same ${FIELD} _ _ _`, by('@eq_comm _', a, b));

export function rewriteLeaf(leaf: Term, normal: NormalForms): Rewrite | undefined {
  const { head, args } = leaf;
  const [a, b, c] = args;
  if (head === '/') return { to: mul(a, inverse(b)), proof: by('Field.div_eq_mul_inv', a, b) };
  if (head === 'inv') return rewriteInverse(leaf, normal);
  if (head === 'ind') return rewriteIndicator(a, normal);
  if (head === 'sum') return rewriteSum(leaf, normal);
  if (head === 'if') {
    const value = normal.polynomial(ind(a)).constant;
    if (!value) return { to: add(mul(ind(a), b), mul(sub(number(1), ind(a)), c)), proof: by('if_ind', a, b, c) };
    const proof = by(value.eq(1) ? '@if_yes _ _' : '@if_no _ _', a, b, c, normal.equal(ind(a), fraction(value)));
    return { to: value.eq(1) ? b : c, proof };
  }
  const normalOf = (arg: Term): Term => (isNumeric(arg) ? normal.polynomial(arg).term : arg);
  if (isFold(leaf)) {
    const first = renamed(leaf);
    if (first || normalOf(b) === b) return first;
    const same = by('funext', lambda([a], normal.equal(b, normalOf(b))));
    const functions = [b, normalOf(b)].map((body) => lambda([a], body));
    return {
      to: term(head, [a, normalOf(b)]),
      proof: by('@congrArg _ _', ...functions, by(head, membersOf(a.set)), same),
    };
  }
  const position = args.findIndex((arg) => normalOf(arg) !== arg);
  if (position === -1) return undefined;
  return within(leaf, position, normalOf(args[position]), normal.equal(args[position], normalOf(args[position])));
}
