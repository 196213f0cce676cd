// The value of one row's loss in doubles, and its derivatives.
import { type Rational, rational } from '../../exact/rational.ts';
import type { Domain, Index, Proposition, Term } from '../core.ts';
import { LIMITS } from '../limits.ts';
import type { RowLoss } from '../row-loss.ts';
import { double, negated, plus, scaled } from './scaled.ts';
import { constant, type Step, Tape } from './tape.ts';

/** A change to a logarithm, and its derivative. */
export interface LogChange {
  log(log: number): number;
  slope(log: number): number;
}

export interface RowPoint {
  /** Each label's share of the loss. Without classes, those of +1 and −1. */
  readonly shares: readonly number[];
  readonly v?: { readonly value: number; readonly exact: Rational };
  readonly z?: readonly number[];
  /** The logarithms of p, which last where p underflows. */
  readonly logs?: readonly number[];
}

/** How code may depart from the formula, to keep away from 0. */
export interface Departures {
  /** To the result of each `log`. */
  readonly inLog?: LogChange;
  /** To the logarithm of each p(k) that is not the argument of a `log`. */
  readonly outside?: LogChange;
  /** Added to the size of each divisor that varies. */
  readonly divisor?: number;
  /** Two sides of a choice that are this near, or relatively so above 1, make a kink. */
  readonly near?: number;
}

export interface RowValue {
  /** NaN where it has none. */
  readonly value: number;
  readonly exact?: Rational;
  /** The derivatives in v, in each z(k) and in each ln p(k). Null at a kink. */
  slopes(): { readonly v: number; readonly z: number[]; readonly logs: number[] } | null;
}

const NO_VALUE = constant(Number.NaN);

class Row {
  readonly tape = new Tape();
  readonly variables: Record<string, Step[]> = { v: [], z: [], p: [] };
  /** A member of a named set is its place in the set. */
  readonly members = new Map<Index, number>();
  isAtKink = false;
  /** A comparison had a side with no value. */
  isUndecided = false;
  readonly #closed = new Map<Term, Step>();
  readonly #probabilities = new Map<Step, Step>();
  readonly #point: RowPoint;
  readonly #departures: Departures;
  #work = 0;

  constructor(point: RowPoint, departures: Departures) {
    this.#point = point;
    this.#departures = departures;
  }

  number(term: Term): Step {
    if (term.free.length > 0) return this.#compute(term);
    const step = this.#closed.get(term) ?? this.#compute(term);
    this.#closed.set(term, step);
    return step;
  }

  #compute(term: Term): Step {
    if (++this.#work > LIMITS.work) throw new RangeError(`one row takes more than ${LIMITS.work} operations`);
    switch (term.kind) {
      case 'number':
        return constant(term.value.toNumber(), term.value);
      case 'size':
        return constant(this.#point.shares.length);
      case 'index': {
        const [{ domain }, member] = [term.index, this.members.get(term.index) as number];
        const value = domain.kind === 'set' && domain.isSigns ? 1 - 2 * member : member;
        return constant(value, this.#point.v && rational(value));
      }
      case 'variable':
        return term.name === 'p' ? this.#probability(this.#variable(term)) : this.#variable(term);
      case 'apply':
        return this.#apply(term);
      case 'if':
        return this.number(this.#holds(term.condition) ? term.yes : term.no);
      case 'sum':
      case 'prod': {
        const [operation, start] = term.kind === 'sum' ? (['+', 0] as const) : (['*', 1] as const);
        const parts = this.#each(term.index, () => this.number(term.body));
        return parts.reduce((total, part) => this.tape.apply(operation, total, part), constant(start, rational(start)));
      }
      case 'min':
      case 'max':
        return this.#extreme(
          term.kind,
          this.#each(term.index, () => this.number(term.body)),
        );
      case 'mean':
        return this.#mean(term, term.law.outcomes);
      case 'call': {
        if (term.name !== 'stop') return this.number(term.body);
        const { value, exact } = this.number(term.body);
        return { value, exact };
      }
      default:
        return NO_VALUE;
    }
  }

  #variable({ name, at }: Extract<Term, { kind: 'variable' }>): Step {
    const { v, z = [], logs = [] } = this.#point;
    const k = at.length > 0 ? double(this.number(at[0]).value) : 0;
    this.variables[name][k] ??= this.tape.record(scaled(v?.value ?? (name === 'z' ? z : logs)[k]), [], v?.exact);
    return this.variables[name][k];
  }

  /** One step for each class, so that p(k) does not tie with itself. */
  #probability(log: Step): Step {
    const step = this.#probabilities.get(log) ?? this.tape.apply('exp', this.#changed(log, 'outside'));
    this.#probabilities.set(log, step);
    return step;
  }

  #changed(log: Step, place: 'inLog' | 'outside'): Step {
    const [change, before] = [this.#departures[place], double(log.value)];
    return change ? this.tape.record(scaled(change.log(before)), [[log, scaled(change.slope(before))]]) : log;
  }

  #apply({ operation, args }: Extract<Term, { kind: 'apply' }>): Step {
    const [{ tape }, [first]] = [this, args];
    if (operation === 'log') {
      const isOfP = first.kind === 'variable' && first.name === 'p';
      const log = isOfP ? this.#variable(first) : tape.apply('log', this.number(first));
      return log.from ? this.#changed(log, 'inLog') : log;
    }
    const [a, b] = args.map((arg) => this.number(arg));
    if (operation === 'abs') return this.#extreme('max', [a, tape.apply('neg', a)]);
    if (operation === 'min' || operation === 'max') return this.#extreme(operation, [a, b]);
    if (operation === 'choose') return this.#choose(a, double(b.value));
    const { divisor } = this.#departures;
    if (operation !== '/' || !divisor || !b.from) return tape.apply(operation, a, b);
    return tape.apply('/', a, tape.apply('+', b, constant(b.value.digits < 0 ? -divisor : divisor)));
  }

  #choose(n: Step, k: number): Step {
    if (!Number.isInteger(k) || k > LIMITS.classes) return NO_VALUE;
    let product = constant(Number(k >= 0));
    for (let i = 0; i < k; i++) {
      product = this.tape.apply(
        '*',
        product,
        this.tape.apply('/', this.tape.apply('-', n, constant(i)), constant(i + 1)),
      );
    }
    return product;
  }

  #mean(term: Extract<Term, { kind: 'mean' }>, [index, ...rest]: readonly Index[]): Step {
    if (index)
      return this.#each(index, () => this.#mean(term, rest)).reduce((a, b) => this.tape.apply('+', a, b), constant(0));
    const mass = this.number(term.law.mass);
    return mass.value.digits === 0 ? mass : this.tape.apply('*', mass, this.number(term.body));
  }

  /** The sign of a − b. */
  #compare(a: Step, b: Step): number {
    const [x, y] = [double(a.value), double(b.value)];
    const sign =
      a === b || (x === y && a.value.scale === b.value.scale) ? 0 : Math.sign(plus(a.value, negated(b.value)).digits);
    const isNear = Math.abs(x - y) <= (this.#departures.near ?? 0) * Math.max(1, Math.min(Math.abs(x), Math.abs(y)));
    if (isNear && a !== b && (a.from || b.from)) this.isAtKink = true;
    if (Number.isNaN(x) || Number.isNaN(y)) this.isUndecided = true;
    return sign;
  }

  /** Only a tie with the winner is a kink. */
  #extreme(kind: 'min' | 'max', parts: readonly Step[]): Step {
    if (parts.length === 0) return NO_VALUE;
    const [wasAtKink, side] = [this.isAtKink, kind === 'max' ? 1 : -1];
    const best = parts.reduce((winner, part) => (side * this.#compare(part, winner) > 0 ? part : winner));
    this.isAtKink = wasAtKink;
    for (const part of parts) this.#compare(part, best);
    return best;
  }

  #holds(formula: Proposition): boolean {
    switch (formula.kind) {
      case 'compare':
      case 'same': {
        const sign = this.#compare(this.number(formula.left), this.number(formula.right));
        return formula.kind === 'same'
          ? sign === 0
          : { '=': sign === 0, '≤': sign <= 0, '<': sign < 0 }[formula.relation];
      }
      case 'not':
        return !this.#holds(formula.body);
      case 'and':
        return this.#holds(formula.left) && this.#holds(formula.right);
      case 'or':
        return this.#holds(formula.left) || this.#holds(formula.right);
      case 'implies':
        return !this.#holds(formula.left) || this.#holds(formula.right);
      case 'iff':
        return this.#holds(formula.left) === this.#holds(formula.right);
      default:
        return this.#each(formula.index, () => this.#holds(formula.body))[formula.kind === 'all' ? 'every' : 'some'](
          Boolean,
        );
    }
  }

  #endsOf(domain: Domain): number[] {
    if (domain.kind === 'range') return [domain.from, domain.to].map((end) => double(this.number(end).value));
    if (domain.name !== 'Y') throw new RangeError(`the loss of one row has no set ${domain.name}`);
    return [0, this.#point.shares.length - 1];
  }

  #each<T>(index: Index, body: () => T): T[] {
    const [[from, to], results] = [this.#endsOf(index.domain), [] as T[]];
    if (!Number.isInteger(from) || !Number.isInteger(to)) this.isUndecided = true;
    for (let member = from; member <= to; member++) {
      this.#work++;
      this.members.set(index, member);
      results.push(body());
    }
    return results;
  }
}

/** Σ share·loss over the labels. */
export function rowValue({ core, label }: RowLoss, point: RowPoint, departures: Departures = {}): RowValue {
  const row = new Row(point, departures);
  let total: Step | undefined;
  for (const [k, share] of point.shares.entries()) {
    if (share === 0) continue;
    row.members.set(label, k);
    const part = share === 1 ? row.number(core) : row.tape.apply('*', constant(share), row.number(core));
    total = total ? row.tape.apply('+', total, part) : part;
  }
  const result = row.isUndecided ? NO_VALUE : (total ?? constant(0));
  let isBack = false;
  return {
    value: double(result.value),
    exact: result.exact,
    slopes() {
      if (row.isAtKink) return null;
      if (!isBack && result.from) row.tape.back(result);
      isBack = true;
      const [v, z, logs] = ['v', 'z', 'p'].map((name) =>
        point.shares.map((_, k) => double(row.variables[name][k]?.slope ?? scaled(0))),
      );
      return [v, z, logs].every((each) => each.every(Number.isFinite)) ? { v: v[0], z, logs } : null;
    },
  };
}
