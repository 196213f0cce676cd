// What a theorem may assume of log, exp and sqrt. A test holds the real functions to each law.
import { FIELD } from '../statement/basics.ts';
import type { Known, Normaliser } from './normal.ts';
import { by, hypothesis, type Proof } from './script.ts';
import { add, indexAt, isFold, mul, number, sub, type Term, term } from './terms.ts';

interface Law {
  /** As Lean, with its variables in the order of `over`. */
  readonly text: string;
  /** Each variable is tried at the arguments that this function has in the proof. */
  readonly over: readonly ('log' | 'exp' | 'sqrt')[];
  readonly at: (a: Term, b: Term, c: Term) => Term;
  /** Whether this instance is worth trying. `same` compares normal forms. */
  readonly fits?: (same: (a: Term, b: Term) => boolean, a: Term, b: Term, c: Term) => boolean;
}

const [log, exp, sqrt] = ['log', 'exp', 'sqrt'].map(
  (name) =>
    (a: Term): Term =>
      term('call', [a], `c.${name}`),
);
const [eq, lt, le] = (['=', '<', '≤'] as const).map(
  (head) =>
    (a: Term, b: Term): Term =>
      term(head, [a, b]),
);
const positive = (a: Term): Term => lt(number(0), a);
const given = (...parts: Term[]): Term => parts.reduceRight((rest, each) => term('implies', [each, rest]));

export const LAWS: readonly Law[] = [
  { text: '0 < exp a', over: ['exp'], at: (a) => positive(exp(a)) },
  { text: '1 + a ≤ exp a', over: ['exp'], at: (a) => le(add(number(1), a), exp(a)) },
  {
    text: 'a + b = 0 → exp a * exp b = 1',
    over: ['exp', 'exp'],
    at: (a, b) => given(eq(add(a, b), number(0)), eq(mul(exp(a), exp(b)), number(1))),
    fits: (same, a, b) => a.id <= b.id && same(add(a, b), number(0)),
  },
  {
    text: 'a + b = c → exp c = exp a * exp b',
    over: ['exp', 'exp', 'exp'],
    at: (a, b, c) => given(eq(add(a, b), c), eq(exp(c), mul(exp(a), exp(b)))),
    fits: (same, a, b, c) => a.id <= b.id && same(add(a, b), c),
  },
  {
    text: '0 < a → b = log a → exp b = a',
    over: ['log', 'exp'],
    at: (a, b) => given(positive(a), eq(b, log(a)), eq(exp(b), a)),
    fits: (same, a, b) => same(b, log(a)),
  },
  {
    text: 'a = exp b → log a = b',
    over: ['log', 'exp'],
    at: (a, b) => given(eq(a, exp(b)), eq(log(a), b)),
  },
  {
    text: 'a * exp b = 1 → log a = -b',
    over: ['log', 'exp'],
    at: (a, b) => given(eq(mul(a, exp(b)), number(1)), eq(log(a), term('neg', [b]))),
  },
  { text: '0 < a → log a ≤ a - 1', over: ['log'], at: (a) => given(positive(a), le(log(a), sub(a, number(1)))) },
  {
    text: '0 < a → a - 1 ≤ a * log a',
    over: ['log'],
    at: (a) => given(positive(a), le(sub(a, number(1)), mul(a, log(a)))),
  },
  {
    text: '0 < a → 0 < b → b * (log a - log b) ≤ a - b',
    over: ['log', 'log'],
    at: (a, b) => given(positive(a), positive(b), le(mul(b, sub(log(a), log(b))), sub(a, b))),
    fits: (_, a, b) => a !== b,
  },
  {
    text: '0 < a → b = a * exp c → log b = log a + c',
    over: ['log', 'log', 'exp'],
    at: (a, b, c) => given(positive(a), eq(b, mul(a, exp(c))), eq(log(b), add(log(a), c))),
    fits: (_, a, b) => a !== b,
  },
  {
    text: '0 < a → 0 < b → a * b = c → log c = log a + log b',
    over: ['log', 'log', 'log'],
    at: (a, b, c) => given(positive(a), positive(b), eq(mul(a, b), c), eq(log(c), add(log(a), log(b)))),
    fits: (_, a, b, c) => a.id <= b.id && c !== a && c !== b,
  },
  {
    text: '0 ≤ a → 0 ≤ sqrt a ∧ sqrt a * sqrt a = a',
    over: ['sqrt'],
    at: (a) => given(le(number(0), a), term('and', [le(number(0), sqrt(a)), eq(mul(sqrt(a), sqrt(a)), a)])),
  },
];

/** A function is taken at no more arguments than this. */
const MOST_ARGUMENTS = 5;

export class Functions {
  /** One for each of the laws. A theorem states those that its proof needs. */
  readonly hypotheses: readonly Proof[] = LAWS.map(({ over, at }) => {
    const [a, b, c] = [0, 1, 2].map((level) => indexAt(FIELD, level));
    return hypothesis(
      [a, b, c].slice(0, over.length).reduceRight((body, index) => term('all', [index, body]), at(a, b, c)),
    );
  });

  instances(atoms: readonly Term[], normal: Normaliser): Known[] {
    const same = (a: Term, b: Term): boolean => normal.polynomial(sub(a, b)).isZero;
    const parts = new Set(atoms);
    for (const part of parts) if (!isFold(part)) for (const arg of part.args) parts.add(arg);
    const argumentsOf = (name: string): Term[] =>
      [...parts]
        .flatMap((atom) => (atom.head === 'call' && atom.name === `c.${name}` ? atom.args : []))
        .slice(0, MOST_ARGUMENTS);
    return LAWS.flatMap(({ over, at, fits }, i) =>
      over
        .reduce<Term[][]>((rows, name) => rows.flatMap((row) => argumentsOf(name).map((each) => [...row, each])), [[]])
        .filter(([a, b, c]) => fits?.(same, a, b, c) ?? true)
        .map((row) => ({ formula: at(row[0], row[1], row[2]), proof: by(this.hypotheses[i], ...row) })),
    );
  }
}
