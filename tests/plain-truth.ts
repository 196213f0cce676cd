// The truth of an exact check, written apart from the runner's judge so that each can catch a fault in the other.
import { rational } from 'noisecheck';

function same(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((entry, i) => same(entry, b[i]));
  return typeof a === typeof b && typeof a !== 'object' ? a === b : rational(a).eq(b);
}

const within = (some, all) => some.every((a) => all.some((b) => same(a, b)));
/** Sides of a formula that cannot be told apart count as equal. */
const signOf = ({ difference, left, right }) => (difference ? (difference.sign ?? 0) : rational(left).compare(right));

const TRUTH = {
  '=': (fact) => (fact.difference ? signOf(fact) === 0 : same(fact.left, fact.right)),
  '≤': (fact) => signOf(fact) <= 0,
  '<': (fact) => signOf(fact) < 0,
  'same set': ({ left, right }) => within(left, right) && within(right, left),
  not: ({ check }) => !isPlainlyTrue(check),
  or: ({ checks }) => checks.some(isPlainlyTrue),
  '⇒': ({ premise, conclusion }) => !isPlainlyTrue(premise) || isPlainlyTrue(conclusion),
  '⇔': ({ first, second }) => isPlainlyTrue(first) === isPlainlyTrue(second),
};

export function isPlainlyTrue(check) {
  if (typeof check === 'boolean') return check;
  return Array.isArray(check) ? check.every(isPlainlyTrue) : TRUTH[check.relation](check);
}
