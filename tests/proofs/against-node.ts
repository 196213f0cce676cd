// Runs a program once on unknown values in the interpreter, and on several real ones in Node, and compares the results.
import { dot, greatest, HALF, least, ONE, Rational, rational, scale, sum, ZERO } from 'noisecheck';
import { expect } from 'vitest';
import { beginAttempt, TooLarge, Unsupported } from '../../src/proofs/algebra/attempt.ts';
import { holdsAt } from '../../src/proofs/algebra/formula.ts';
import { Polynomial } from '../../src/proofs/algebra/polynomial.ts';
import { unknown } from '../../src/proofs/algebra/variables.ts';
import { call } from '../../src/proofs/javascript/language/interpreter.ts';
import { Column, Entries } from '../../src/proofs/javascript/symbolic/lists.ts';
import { isStackOverflow } from '../../src/proofs/javascript/symbolic/numbers.ts';
import { explore, pathsOf } from '../../src/proofs/javascript/symbolic/paths.ts';
import { Text } from '../../src/proofs/javascript/symbolic/text.ts';
import { Count, Index, Opaque, Whole } from '../../src/proofs/javascript/symbolic/values.ts';
import { randomProgram } from './random-programs.ts';

const RARE = rational(370, 1013);
const LIBRARY = { dot, greatest, HALF, least, ONE, RARE, Rational, rational, scale, sum, ZERO };
const CLASSES = `const hidden = 'outside';
class Pair { x; constructor(x, y) { this.x = x; this.y = y; } get total() { return this.x.add(this.y); } }
class Weighted extends Pair { constructor(x) { super(x, HALF); } scaled(by) { return this.total.mul(by); } }
class Early extends Pair { constructor(x) { if (x) this.x = x; if (x !== null) super(x, x); } }`;

const CASES = [
  ['370/1013', '1/3', 0, ['1/4']],
  ['370/1013', '370/1013', 1, ['370/1013', '1', '0']],
  ['0', '1', -3, ['3/4', '1/5']],
  ['1/2', '0', 2, ['1/2', '1/2']],
  ['1', '1/2', 1000, ['2/3', '1/7', '370/1013', '1/7']],
  ['-2/7', '5/3', 1, ['0']],
].map(([p, q, n, eta]) => ({ p: rational(p), q: rational(q), n, eta: eta.map((each) => rational(each)) }));

function pointOf(raw, positions = {}) {
  return {
    raw,
    positions: new Proxy(positions, { get: (known, atom) => known[atom] ?? 0 }),
    each: (atom) => raw.eta.map((_, i) => pointOf(raw, { ...positions, [atom]: i })),
    valueOf(variable) {
      return variable.evaluate(this);
    },
  };
}

const IN_ORDER = {
  join: (parts) => (point) => parts.flatMap((part) => part(point)),
  branch: (condition, yes, no) => (point) => (holdsAt(condition, point) ? yes : no)(point),
  over: (atom, entries) => (point) => point.each(atom).flatMap(entries),
};

/** What a value, real or not, is in each case, as plain data. */
function dataOf(value, depth = 0) {
  const inner = (part) => dataOf(part, depth + 1);
  if (depth > 5) return () => 'deep';
  if (value instanceof Entries) {
    const entries = value.fold(IN_ORDER, (entry) => {
      const data = inner(entry);
      return (point) => [data(point)];
    });
    return (point) => ({ kind: 'Array', length: entries(point).length, ...entries(point) });
  }
  if (value instanceof Polynomial) return (point) => ({ fraction: `${value.evaluate(point)}` });
  if (value instanceof Rational) return () => ({ fraction: `${value}` });
  // A proof cannot tell −0 from 0 in an unknown whole number.
  if (value instanceof Whole) return (point) => expect.closeTo(value.value.evaluate(point).toNumber(), 9);
  if (value instanceof Count) return (point) => point.raw.eta.length;
  if (value instanceof Index) return (point) => point.positions[value.atom];
  if (value instanceof Text) {
    const at = (fraction, point) => (fraction instanceof Polynomial ? fraction.evaluate(point) : (fraction ?? ''));
    return (point) => value.words.map((word, i) => `${word}${at(value.fractions[i], point)}`).join('');
  }
  if (value instanceof Opaque && value.type === 'string') return () => expect.any(String);
  if (typeof value === 'function' || (value instanceof Opaque && value.type === 'function')) return () => 'a function';
  if (value instanceof Error) return () => ({ error: value.constructor.name });
  if (typeof value !== 'object' || value === null) return () => value;
  const kind = Object.getPrototypeOf(value).constructor.name;
  const fields = Object.getOwnPropertyNames(value).map((key) => [key, inner(value[key])]);
  return (point) => ({ kind, ...Object.fromEntries(fields.map(([key, data]) => [key, data(point)])) });
}

function pathsThrough(program) {
  beginAttempt(200_000);
  const [p, q, n] = ['p', 'q', 'n'].map((name) => unknown({ name, value: ({ raw }) => rational(raw[name]) }));
  const entry = { name: 'eta', value: ({ raw }, [position]) => raw.eta[position] };
  const run = () => {
    const eta = Column.of('["eta"]', ({ atom }) => unknown(entry, [atom]));
    try {
      return { returned: dataOf(call(program, undefined, [p, q, new Whole(n, 1000), eta])) };
    } catch (thrown) {
      if (thrown.catchable) return { threw: dataOf(thrown.value) };
      throw thrown;
    }
  };
  return pathsOf(explore(undefined, run).tree);
}

function inNode(program, { p, q, n, eta }) {
  try {
    return { returned: dataOf(program(p, q, n, [...eta]))() };
  } catch (thrown) {
    return { threw: dataOf(thrown)() };
  }
}

/** Fails unless the two agree in every case, or the interpreter refuses. */
export function compare(source) {
  const program = new Function(...Object.keys(LIBRARY), `${CLASSES}\nreturn ${source}`)(...Object.values(LIBRARY));
  let paths = [];
  try {
    paths = pathsThrough(program);
  } catch (error) {
    if (error instanceof Unsupported || error instanceof TooLarge || isStackOverflow(error)) return 'refused';
    throw new Error(`the interpreter stopped on ${source}`, { cause: error });
  }
  const endings = CASES.map((raw) => {
    const point = pointOf(raw);
    const taken = paths.filter(({ conditions }) => conditions.every((each) => holdsAt(each, point)));
    const context = `${source}\non ${JSON.stringify(raw)}\n`;
    expect(taken, context).toHaveLength(1);
    // An atom may throw, in an order that is unknown. No theorem results while such a path can be taken.
    if (taken[0].outcome.thrown) return 'refused';
    const [[ending, data]] = Object.entries(taken[0].outcome.value);
    expect(inNode(program, raw), context).toEqual({ [ending]: data(point) });
    return ending;
  });
  return ['returned', 'threw', 'refused'].find((ending) => endings.includes(ending));
}

/** Compares the programs of some seeds. Most must run to their end, or agreeing would be easy. */
export function compareRandomPrograms(firstSeed, count) {
  const counts = { returned: 0, threw: 0, refused: 0 };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) counts[compare(randomProgram(seed))]++;
  expect(counts.returned / count, JSON.stringify(counts)).toBeGreaterThan(0.5);
  expect(counts.refused / count).toBeLessThan(1 / 3);
  expect(counts.threw / count).toBeGreaterThan(0.02);
}
