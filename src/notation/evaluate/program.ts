// Compiles the core to closures, for one arithmetic. Loops are in loops.ts, and conditions in conditions.ts.
import { HALF, ONE, Rational, rational, ZERO } from '../../exact/rational.ts';
import type { Arithmetic } from '../../exact/real/arithmetic.ts';
import { TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import { middle } from '../../exact/real/interval.ts';
import type { Real } from '../../exact/real/reals.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Loss } from '../../model/losses.ts';
import type { ByLabel } from '../../model/pointwise.ts';
import type { Core, Domain, Proposition, Term } from '../core.ts';
import { condition, ifReached } from './conditions.ts';
import type { Compiler, Context, Level, Run, Truth } from './level.ts';
import { draws, fold, mean } from './loops.ts';
import type { Table } from './state.ts';
import { mayGrowLong } from './traits.ts';

type Of<Kind> = Extract<Term, { kind: Kind }>;

const METHODS = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '^': 'power', min: 'min', max: 'max' } as const;
/** Where a loss variable is read at irrational scores, it stands for that loss of the score rounded to 9 decimals. */
const SCORE_STEPS = 1e9;

export class Program<T> implements Compiler<T> {
  readonly context: Context;
  readonly level: Level<T>;
  readonly numbers: Arithmetic<T>;
  readonly exact: Compiler<T>['exact'];
  readonly #runs = new Map<Core, Run<unknown>>();
  readonly #losses = new Map<string, (score: Rational) => ByLabel>();

  /** `exact` gives whole numbers and scores, and settles ties. It is left out if this program keeps fractions itself. */
  constructor(context: Context, level: Level<T>, exact?: Compiler<T>['exact']) {
    this.context = context;
    this.level = level;
    this.numbers = level.numbers;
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
      node.kind === 'number' || node.kind === 'index' || (node.kind === 'variable' && this.exact === (this as unknown));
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
      case 'variable': {
        const [slot, members] = [this.context.slotOf(node.name), node.at.map((member) => this.member(member))];
        return () => {
          let value = state.values[slot] as Table;
          for (let i = 0; i < members.length; i++) value = (value as readonly Table[])[members[i]()];
          return numbers.of(value as Rational);
        };
      }
      case 'loss': {
        const [label, score, at] = [this.member(node.label), this.#score(node.score), this.#loss(node.name)];
        return () => numbers.of(at(score())[label() === 0 ? 'plus' : 'minus']);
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
    const a = this.term(args[0]);
    if (args.length === 1) {
      const f = numbers[operation as 'neg'].bind(numbers);
      return () => {
        const x = a();
        state.current = id;
        return f(x);
      };
    }
    const isWholePower = operation === '^' && plan.isWhole(args[1]);
    const b = isWholePower ? this.whole(args[1], 'an exponent') : this.term(args[1]);
    const f = numbers[isWholePower ? 'wholePower' : METHODS[operation as '+']].bind(numbers) as (
      x: T,
      y: T | number,
    ) => T;
    return () => {
      const x = a();
      const y = b();
      state.current = id;
      return f(x, y);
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

  /** A loss variable is any function, so one of the rounded score will do, as long as every score is rounded alike. */
  #score(node: Term): Run<Rational> {
    const [run, { numbers }] = [this.exact.term(node), this.exact];
    const rounded = (score: Real<unknown>): Rational => {
      if (typeof score === 'number') throw this.noValue(node, 'a loss has no value at an infinite score');
      const steps = numbers.add(numbers.mul(score, rational(SCORE_STEPS)), HALF) as typeof score;
      if (steps instanceof Rational) {
        const { numerator: n, denominator: d } = steps;
        return rational((n < 0n ? n - d + 1n : n) / d, SCORE_STEPS);
      }
      if (!numbers.isSurelyNotWhole(steps)) throw UNDECIDED;
      return rational(Math.floor(middle(numbers.rough(steps))), SCORE_STEPS);
    };
    if (this.context.plan.roundsScores) return () => rounded(run());
    return () => {
      const score = run();
      if (score instanceof Rational) return score;
      throw UNDECIDED;
    };
  }

  /** A loss gives both labels at once, and they are mostly read one after the other. */
  #loss(name: string): (score: Rational) => ByLabel {
    const [{ state }, slot] = [this.context, this.context.slotOf(name)];
    let last: { epoch: number; score: Rational; values: ByLabel } | undefined;
    const at = (score: Rational): ByLabel => {
      if (last?.score !== score || last.epoch !== state.epoch) {
        last = { epoch: state.epoch, score, values: (state.values[slot] as Loss).at(score) };
      }
      return last.values;
    };
    if (!this.#losses.has(name)) this.#losses.set(name, at);
    return this.#losses.get(name) as typeof at;
  }
}
