// Random formulas that are nearly true: a law of sums, classes, draws or logarithms, with random terms in its holes.
// The terms may break the law's conditions, as by being 0 or negative, and one formula in three has a slip as well.
import { Random } from '../../src/search/guided/random.ts';

/** The members that are bound, by set. */
type Bound = Readonly<Record<'X' | 'Y', readonly string[]>>;

const TYPES: Readonly<Record<string, readonly string[]>> = {
  a: ['in [0, 1]', 'in (0, 1)', 'in (0, 1]'],
  b: ['in [0, inf)', 'in (0, inf)', 'in 0..3'],
  t: ['real', 'in [-1, 1]'],
  'm(X)': ['simplex', 'positive simplex'],
  'r(X)': ['in [0, 1]', 'in (0, 1]', 'in 0..1'],
  'v(X)': ['real', 'in [-1, 2]', 'in (0, 2]'],
  'p(Y)': ['simplex', 'positive simplex'],
  'q(Y)': ['simplex', 'positive simplex'],
  'T(Y, Y)': ['simplex', 'positive simplex'],
  'c(X, Y)': ['real', 'in [0, 1]'],
};

/** A and B are numbers, F and G depend on x, H and L on y, and W on both. */
const LAWS = [
  'log(A * B) = log(A) + log(B)',
  'log(A / B) = log(A) - log(B)',
  'log(A^2) = 2 * log(A)',
  'exp(log(A)) = A',
  'exp(A + B) = exp(A) * exp(B)',
  'log(A) <= A - 1',
  'A - 1 <= A * log(A)',
  '1 + A <= exp(A)',
  'A <= B => log(A) <= log(B)',
  'sqrt(A^2) = A',
  'sqrt(A * B) = sqrt(A) * sqrt(B)',
  '2 * sqrt(A * B) <= A + B',
  'A^a * A^(1 - a) = A',
  'A^a <= 1 + a * (A - 1)',
  'A / B * B = A',
  'A <= B => 1 / B <= 1 / A',
  'max(A, B) + min(A, B) = A + B',
  'abs(A + B) <= abs(A) + abs(B)',
  '[A < B] + [B < A] = 1',
  'sum(x in X: sum(y in Y: W)) = sum(y in Y: sum(x in X: W))',
  'sum(x in X: F * G) <= sum(x in X: F) * sum(x in X: G)',
  'all(x in X: F <= sum(x in X: F))',
  'all(x in X: F <= G) => E(x ~ m: F) <= E(x ~ m: G)',
  'E(x ~ m: F) = 0 => all(x in X: F = 0)',
  'some(x in X: F > 0) => E(x ~ m: F) > 0',
  'E(x ~ m: F)^2 <= E(x ~ m: F^2)',
  'E(x ~ m: F * G)^2 <= E(x ~ m: F^2) * E(x ~ m: G^2)',
  'abs(E(x ~ m: F)) <= E(x ~ m: abs(F))',
  'E(x ~ m: log(F)) <= log(E(x ~ m: F))',
  'exp(E(x ~ m: F)) <= E(x ~ m: exp(F))',
  'E(x ~ m: sqrt(F)) <= sqrt(E(x ~ m: F))',
  'A * P(x ~ m: F >= A) <= E(x ~ m: F)',
  'min(x in X: F) <= E(x ~ m: F)',
  'max(x in X: F + G) <= max(x in X: F) + max(x in X: G)',
  'max(x in X: A * F) = A * max(x in X: F)',
  'sum(x in X: F / sum(x in X: F)) = 1',
  'log(prod(x in X: F)) = sum(x in X: log(F))',
  'prod(x in X: F) <= min(x in X: F)',
  'all(x in X: r(x) = A) => E(x ~ m: r(x) * F) = A * E(x ~ m: F)',
  'a = 0 => E(x ~ m: F^a) = 1',
  'all(k in Y: sum(y in Y: [y != k] * H) + sum(y in Y: [y = k] * H) = sum(y in Y: H))',
  'all(k in Y: sum(y in Y: [y != k] * H) > 0)',
  'all(k in Y: sum(y in Y: [y != k] * A) / (K - 2) >= A)',
  'all(y in Y, k in Y: p(y) + p(k) <= 1 + [y = k] * H)',
  'E(k ~ p: E(y ~ T(k): H)) = sum(y in Y: H * sum(k in Y: p(k) * T(k, y)))',
  'E(y ~ p: H) <= max(y in Y: H)',
  'E(y ~ p: log(H)) <= E(y ~ p: log(p(y))) + log(sum(y in Y: H))',
  'E(y ~ p: log(q(y))) <= E(y ~ p: log(p(y))) + A',
  'sum(y in Y: H * L)^2 <= sum(y in Y: H^2) * sum(y in Y: L^2)',
  'E(z ~ p for i in I: sum(i in I: h(z(i)))) = size(I) * E(y ~ p: h(y))',
  'E(z ~ p for i in I: sum(i in I: h(z(i)))^2) = size(I) * E(y ~ p: h(y)^2) + size(I) * (size(I) - 1) * E(y ~ p: h(y))^2',
  'E(z ~ p for i in I: sum(i in I, j in I: [z(i) = z(j)] * h(z(j)))) >= size(I)^2 * E(y ~ p: p(y) * h(y))',
  'E(z ~ p for i in I: prod(i in I: h(z(i)))) = prod(i in I: E(y ~ p: h(y)))',
];

/** The relation of the conclusion: it is not in square brackets, and no => follows. */
const SHOWN = / (<?=) (?![^[]*\]|.*=>)/;

const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/ <= /, ' < '],
  [/ <= /, ' = '],
  [SHOWN, ' + 1e-6 $1 '],
  [SHOWN, ' + [a = 0] $1 '],
  [SHOWN, ' + [K = 2] $1 '],
  [SHOWN, ' + [size(X) = 1] $1 '],
  [/E\(x ~ m:/, 'sum(x in X:'],
  [/y ~ p/, 'y ~ q'],
  [/T\(k, y\)/, 'T(y, k)'],
];

export class Formulas {
  readonly #random: Random;
  #names = 0;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  term(depth: number, bound: Bound = { X: [], Y: [] }): string {
    const random = this.#random;
    const part = (): string => this.term(depth - random.int(1, 2), bound);
    const over = (set: keyof Bound, write: (name: string, body: string) => string) => (): string => {
      const name = `${set.toLowerCase()}${++this.#names}`;
      return write(name, this.term(depth - 1, { ...bound, [set]: [name, ...bound[set]] }));
    };
    if (depth <= 0) return this.#leaf(bound);
    return random.pick([
      () => `(${part()} ${random.pick(['+', '-', '*', '*', '/'])} ${part()})`,
      () => `(${part()} ${random.pick(['+', '-', '*'])} ${part()})`,
      () => `${random.pick(['abs', 'log', 'exp', 'sqrt'])}(${part()})`,
      () => `${random.pick(['min', 'max'])}(${part()}, ${part()})`,
      () => `(${part()}^${random.pick(['2', '2', '(-1)', '(1/2)', 'a'])})`,
      () => `[${part()} ${random.pick(['<', '<=', '='])} ${part()}]`,
      over('X', (x, body) => `${random.pick(['sum', 'sum', 'max', 'min', 'prod'])}(${x} in X: ${body})`),
      over('Y', (y, body) => `${random.pick(['sum', 'sum', 'max'])}(${y} in Y: ${body})`),
      over('X', (x, body) => `E(${x} ~ m: ${body})`),
      over('Y', (y, body) => `E(${y} ~ ${random.pick(['p', ...bound.Y.map((k) => `T(${k})`)])}: ${body})`),
    ])();
  }

  /** The text of a claim that shows the statement, with the variables that it uses. */
  claim(id: string, statement: string): string {
    const random = this.#random;
    const [premise, conclusion] = statement.split(' => ');
    const lines = [
      ...(/\bh\(/.test(statement) ? ['set I', `let h(y in Y) = ${this.term(1, { X: [], Y: ['y'] })}`] : []),
      ...(conclusion && random.either() ? [`assume ${premise}`, `show ${conclusion}`] : [`show ${statement}`]),
    ];
    const variables = Object.entries(TYPES)
      .filter(([name]) => new RegExp(`\\b${name[0]}\\b`).test(lines.join()))
      .map(([name, types]) => `for ${name} ${random.pick(types)}`);
    return [`claim ${id}`, `classes ${random.pick(['K', 'K', 'K', '2'])}`, ...variables, ...lines].join('\n  ');
  }

  nearlyTrue(id: string): string {
    const random = this.#random;
    const law = random.pick(LAWS);
    const slip = random.chance(1 / 3) && random.pick(SLIPS.filter(([at]) => at.test(law)));
    const slipped = slip ? law.replace(...slip) : law;
    const filled = new Map<string, string>();
    const hole = (name: string): string => {
      const bound = { X: 'FGW'.includes(name) ? ['x'] : [], Y: 'HLW'.includes(name) ? ['y'] : [] };
      if (!filled.has(name)) filled.set(name, this.term(random.pick([0, 0, 1, 1, 2]), bound));
      return filled.get(name) as string;
    };
    return this.claim(id, slipped.replace(/\b[ABFGHLW]\b/g, hole));
  }

  #leaf({ X, Y }: Bound): string {
    const random = this.#random;
    const [x, y] = [X, Y].map((names) => () => random.pick(names));
    const ofMembers = [
      ...(X.length > 0 ? [`v(${x()})`, `r(${x()})`, `m(${x()})`] : []),
      ...(Y.length > 0 ? [`p(${y()})`, `q(${y()})`, `T(${y()}, ${y()})`] : []),
      ...(X.length > 0 && Y.length > 0 ? [`c(${x()}, ${y()})`] : []),
      ...[X, Y].flatMap((names) => (names.length > 1 ? [`[${names[0]} = ${names[1]}]`] : [])),
    ];
    const plain = ['a', 'a', 'b', 'b', 't', 't', '1', '2', '(1/2)', 'K', '(K - 2)', '(size(X) - 1)'];
    return random.pick(ofMembers.length > 0 && random.chance(4 / 5) ? ofMembers : plain);
  }
}
