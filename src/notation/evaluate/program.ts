// Compiles the core to closures, for one arithmetic. Loops, conditions and variables have files of their own.
import { ONE, Rational, rational, ZERO } from '../../exact/rational.ts';
import type { Arithmetic } from '../../exact/real/arithmetic.ts';
import { TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Core, Domain, Proposition, Term } from '../core.ts';
import { condition, ifReached } from './conditions.ts';
import type { Compiler, Context, Level, Run, Truth } from './level.ts';
import { draws, fold, mean } from './loops.ts';
import { isLabel, mayGrowLong } from './traits.ts';
import { loss, variable } from './variables.ts';

type Of<Kind> = Extract<Term, { kind: Kind }>;

export class Program<T> implements Compiler<T> {
  readonly context: Context;
  readonly level: Level<T>;
  readonly numbers: Arithmetic<T>;
  readonly exact: Compiler<T>['exact'];
  readonly keepsFractions: boolean;
  readonly #runs = new Map<Core, Run<unknown>>();

  /** `exact` gives whole numbers and scores, and settles ties. It is left out if this program keeps fractions itself. */
  constructor(context: Context, level: Level<T>, exact?: Compiler<T>['exact']) {
    this.context = context;
    this.level = level;
    this.numbers = level.numbers;
    this.keepsFractions = !exact;
    this.exact = exact ?? (this as unknown as Compiler<T>['exact']);
  }

  term(node: Term): Run<T> {
    return this.#compiled(node, () => {
      const run = this.#term(node);
      return mayGrowLong(node) ? () => this.numbers.shortened(run()) : run;
    });
  }

  truth(node: Proposition): Run<Truth> {
    return this.#compiled(node, () => condition(this, node));
  }

  member(node: Term): Run<number> {
    const { state } = this.context;
    if (node.kind === 'number') {
      const position = node.value.sign > 0 ? 0 : 1;
      return () => position;
    }
    const cursor = state.cursor(node.kind === 'drawn' ? node.sample : (node as Of<'index'>).index);
    if (node.kind !== 'drawn') return () => cursor.at;
    const which = this.context.isCountedByRange(node.sample)
      ? this.whole(node.at, 'the number of a draw')
      : this.member(node.at);
    return () => {
      const at = cursor.draws[which() - cursor.first];
      if (at === undefined) throw this.noValue(node, `there is no draw number ${which()}`);
      return at;
    };
  }

  whole(node: Term, role: string): Run<number> {
    if (node.kind === 'index' && node.index.domain.kind === 'range') return this.member(node);
    const constant =
      node.kind === 'number' && node.value.denominator === 1n ? Number(node.value.numerator) : Number.NaN;
    if (Number.isSafeInteger(constant)) return () => constant;
    const [run, { numbers }] = [this.exact.term(node), this.exact];
    return () => {
      const value = run();
      if (numbers.isSurelyNotWhole(value)) throw this.noValue(node, `${role} must be a whole number`);
      if (!(value instanceof Rational)) throw UNDECIDED;
      const whole = Rational.nearestDouble(value);
      if (Math.abs(whole) > Number.MAX_SAFE_INTEGER / 2) throw new TooCostly(`${role} is too large to work with`);
      return whole;
    };
  }

  span(domain: Domain): { first: Run<number>; last: Run<number> } {
    if (domain.kind === 'range') {
      const [first, last] = [domain.from, domain.to].map((end) => this.whole(end, 'the end of a range'));
      return { first, last };
    }
    const [{ state }, { name, least }] = [this.context, domain];
    return { first: () => 0, last: domain.isFixed ? () => least - 1 : () => state.sizes[name] - 1 };
  }

  noValue(node: Core, reason: string): Error {
    this.context.state.current = node.id;
    return new UndefinedError(reason);
  }

  #compiled<R>(node: Core, compile: () => Run<R>): Run<R> {
    if (!this.#runs.has(node)) this.#runs.set(node, this.#keeping(node, compile()));
    return this.#runs.get(node) as Run<R>;
  }

  #keeping<R>(node: Core, run: Run<R>): Run<R> {
    const { state, plan } = this.context;
    const keeping = plan.keeping(node);
    const isInstant =
      node.kind === 'number' || node.kind === 'index' || (node.kind === 'variable' && this.keepsFractions);
    if (!keeping || isInstant) return run;
    const cursors = node.free.map((index) => state.cursor(index));
    const cursor = cursors.at(-1);
    if (!cursor || keeping === 'last') {
      let [time, value] = [-1, undefined as R];
      return () => {
        const now = cursor ? cursor.time : state.epoch;
        if (time !== now) {
          value = run();
          time = now;
        }
        return value;
      };
    }
    const [outer] = cursors;
    const [epochs, values]: [number[], R[]] = [[], []];
    return () => {
      // Pairs are numbered square by square, so that small sets use the start of the table.
      const [i, j] = [outer.at, cursor.at];
      const key = outer === cursor ? i : i < j ? j * j + i : i * i + i + j;
      if (epochs[key] !== state.epoch) {
        values[key] = run();
        epochs[key] = state.epoch;
      }
      return values[key];
    };
  }

  #term(node: Term): Run<T> {
    const [{ numbers }, { state }] = [this, this.context];
    switch (node.kind) {
      case 'number': {
        const value = numbers.of([ZERO, ONE].find((plain) => plain.eq(node.value)) ?? node.value);
        return () => value;
      }
      case 'size':
        return () => numbers.of(rational(state.sizes[node.set.name]));
      case 'index':
      case 'drawn': {
        const [at, signs] = [this.member(node), [ONE, ONE.neg()].map((sign) => numbers.of(sign))];
        const { domain } = node.kind === 'index' ? node.index : node.sample;
        return domain.kind === 'set' ? () => signs[at()] : () => numbers.of(rational(at()));
      }
      case 'variable':
      case 'loss': {
        const read = node.kind === 'loss' ? loss(this, node) : variable(this, node);
        return this.keepsFractions ? (read as Run<T>) : () => numbers.of(read());
      }
      case 'apply':
        return this.#apply(node);
      case 'if': {
        const [holds, yes, no] = [this.truth(node.condition), this.term(node.yes), this.term(node.no)];
        return () => {
          const truth = holds();
          return truth ? yes() : truth === false ? no() : numbers.either(ifReached(yes), ifReached(no));
        };
      }
      case 'mean':
        return mean(this, node);
      case 'draws':
        return draws(this, node);
      case 'call':
        return this.term(node.body);
      case 'undefined':
        return () => {
          throw this.noValue(node, node.reason);
        };
      default:
        return fold(this, node);
    }
  }

  #apply(node: Of<'apply'>): Run<T> {
    const [{ numbers }, { state, plan }, { id, operation, args }] = [this, this.context, node];
    if (operation === 'choose') return this.#choose(node);
    const fused = this.#fused(node);
    if (fused) return fused;
    const a = this.term(args[0]);
    if (args.length === 1) {
      const f = numbers[operation as 'neg'].bind(numbers);
      return () => {
        const x = a();
        state.current = id;
        return f(x);
      };
    }
    if (operation === '^' && plan.isWhole(args[1])) {
      const exponent = this.whole(args[1], 'an exponent');
      return () => {
        const x = a();
        const n = exponent();
        state.current = id;
        return numbers.wholePower(x, n);
      };
    }
    const b = this.term(args[1]);
    return () => {
      const x = a();
      const y = b();
      state.current = id;
      // Each call has its own line, so that the engine can inline it.
      if (operation === '*') return numbers.mul(x, y);
      if (operation === '-') return numbers.sub(x, y);
      if (operation === '+') return numbers.add(x, y);
      if (operation === '/') return numbers.div(x, y);
      return operation === '^' ? numbers.power(x, y) : operation === 'min' ? numbers.min(x, y) : numbers.max(x, y);
    };
  }

  /** A label times a number is a change of sign, and a·b ± c·d is reduced once and not three times. */
  #fused({ id, operation, args: [left, right] }: Of<'apply'>): Run<T> | undefined {
    const [{ numbers }, { state, plan }] = [this, this.context];
    if (operation === '*' && (isLabel(left) || isLabel(right))) {
      const [label, other] = isLabel(left)
        ? [this.member(left), this.term(right)]
        : [this.member(right), this.term(left)];
      return () => (label() === 0 ? other() : numbers.neg(other()));
    }
    const factors = [left, right].flatMap((side) =>
      side?.kind === 'apply' && side.operation === '*' && !plan.keeping(side) && !mayGrowLong(side) ? side.args : [],
    );
    if ((operation !== '+' && operation !== '-') || factors.length < 4) return undefined;
    const [a, b, c, d] = factors.map((factor) => this.term(factor));
    return () => {
      const p = a();
      const q = b();
      const r = c();
      const s = d();
      state.current = id;
      return numbers.mulAdd(p, q, operation === '-' ? numbers.neg(r) : r, s);
    };
  }

  #choose(node: Of<'apply'>): Run<T> {
    const [{ numbers, level }, [upper, lower]] = [this, node.args];
    const wholeTop = this.context.plan.isWhole(upper) && this.whole(upper, 'the n of choose(n, k)');
    const [top, bottom] = [this.term(upper), this.whole(lower, 'the k of choose(n, k)')];
    return () => {
      const [n, k] = [wholeTop ? wholeTop() : -1, bottom()];
      if (n >= 0) return k < 0 || k > n ? numbers.of(ZERO) : numbers.binomial(n, k);
      const x = top();
      level.meter.spend(5 * Math.max(0, k));
      this.context.state.current = node.id;
      let result = numbers.of(k < 0 ? ZERO : ONE);
      for (let i = 0; i < k; i++) {
        const factor = numbers.div(numbers.sub(x, numbers.of(rational(i))), numbers.of(rational(i + 1)));
        result = numbers.shortened(numbers.mul(result, factor));
      }
      return result;
    };
  }
}
