// Prints random expressions, one a line, with what each arithmetic makes of them. Arguments: a count and a seed.
import seedrandom from 'seedrandom';
import { Rational, rational } from '../../dist/src/exact/rational.js';
import { roughly } from '../../dist/src/exact/real/arithmetic.js';
import { TooCostly, UNDECIDED } from '../../dist/src/exact/real/enclosures.js';
import { intervals } from '../../dist/src/exact/real/interval.js';
import { LongIntervals } from '../../dist/src/exact/real/long-interval.js';
import { Reals } from '../../dist/src/exact/real/reals.js';
import { UndefinedError } from '../../dist/src/exact/undefined-error.js';

const [count = 4000, seed = 1] = process.argv.slice(2).map(Number);
const random = seedrandom(`${seed}`);
const pick = (options) => options[Math.floor(random() * options.length)];
const below = (n) => Math.floor(random() * n);

/** Small fractions, all scales, numbers near 1, and the places where the code changes its method. */
function number() {
  const plain = rational(1 + below(12), 1 + below(12));
  const scaled = (decades) => plain.mul(rational(10).pow(below(2 * decades) - decades));
  const size = pick([
    () => plain,
    () => plain,
    () => rational(pick([0, 1, 2, 100, 709, 745, 1e12, '0.001'])),
    () => Rational.ofDouble(random()),
    () => scaled(13),
    () => scaled(500),
    () => rational(2).pow(pick([53, 200, 450, 1023, 1074]) * pick([1, -1]) + below(3) - 1),
    () =>
      rational(pick([1, -1]))
        .mul(plain)
        .div(rational(10).pow(2 + below(80)))
        .add(1),
  ])();
  return `${random() < 0.25 ? size.neg() : size}`;
}

/** Parts recur, so that terms cancel. */
function expression(depth, seen) {
  if (seen.length > 0 && random() < 0.2) return pick(seen);
  const part = () => expression(depth - 1, seen);
  const made =
    depth === 0 || random() < 0.1
      ? number()
      : pick([
          () => [pick(['exp', 'exp', 'log', 'sqrt', 'neg', 'abs']), part()],
          () => [pick(['log', 'sqrt']), ['abs', part()]],
          () => [pick(['add', 'sub', 'sub', 'mul', 'div', 'min', 'max']), part(), part()],
          () => [pick(['add', 'sub', 'mul', 'div']), part(), part()],
          () =>
            pick([
              ['power', ['abs', part()], part()],
              ['wholePower', part(), pick([2, 3, -1, -2, 7, 400, 1e9])],
            ]),
          () => (random() < 0.9 ? ['sub', part(), '1'] : ['binomial', 600, below(601)]),
        ])();
  seen.push(made);
  return made;
}

function evaluate(numbers, tree) {
  if (typeof tree === 'number') return tree;
  if (typeof tree === 'string') return numbers.of(rational(tree));
  const value = numbers[tree[0]](...tree.slice(1).map((part) => evaluate(numbers, part)));
  if (typeof value === 'number') throw UNDECIDED;
  return numbers.shortened(value);
}

const binary = ({ low, high, exponent }) => ({ ends: [low, high].map((end) => `${Rational.ofDouble(end)}`), exponent });
const decimal = ({ low, high }) => ({ ends: [`${low}`, `${high}`], exponent: 0 });
const orExact = (ends) => (value) =>
  value instanceof Rational ? { ends: [`${value}`, `${value}`], exponent: 0 } : ends(value.enclosure);

const KINDS = {
  doubles: [roughly, binary],
  'fractions and doubles': [new Reals(intervals, 4096), orExact(binary)],
  '50 digits': [new Reals(new LongIntervals(50), 4096), orExact(decimal)],
  '100 digits': [new Reals(new LongIntervals(100), 4096), orExact(decimal)],
};

for (let i = 0; i < count; i++) {
  const tree = expression(1 + below(4), []);
  const results = {};
  for (const [name, [numbers, printed]] of Object.entries(KINDS)) {
    try {
      results[name] = printed(evaluate(numbers, tree));
    } catch (error) {
      if (error instanceof UndefinedError) results[name] = 'no value';
      else if (error !== UNDECIDED && !(error instanceof TooCostly)) throw error;
    }
  }
  console.log(JSON.stringify({ tree, results }));
}
