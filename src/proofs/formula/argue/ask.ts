// Puts a fault to Z3, with more and more facts.
import { and, FALSE, type Formula, variablesOf } from '../../algebra/formula.ts';
import type { Polynomial } from '../../algebra/polynomial.ts';
import { atTheEnds } from '../../solver/rules.ts';
import { METHODS, type Method, OutOfTime, type Solution, type Solver } from '../../solver/solver.ts';
import { Total } from '../terms/totals.ts';
import { TIERS } from './logarithms.ts';
import { questionOf } from './question.ts';
import type { Refutation } from './step.ts';

/** After so many questions on which Z3 overran its own count of steps, the attempt ends. */
const MOST_OVERRUNS = 2;

export class Asker {
  readonly #solver: Solver;
  readonly #written: ReadonlySet<Polynomial>;
  readonly #overruns = new Set<Formula>();

  constructor(solver: Solver, written: ReadonlySet<Polynomial>) {
    [this.#solver, this.#written] = [solver, written];
  }

  /** One quick try, with all that is known. */
  async briefly(known: readonly Formula[], fault: Formula): Promise<Refutation | undefined> {
    const question = questionOf(and([...known, fault]), { isFull: true, tier: 0 }, this.#written);
    return (await this.#ask(question, METHODS.quick)).status === 'unsat'
      ? { rule: question === FALSE ? 'algebra' : 'Z3', fault, from: [] }
      : undefined;
  }

  async fully(known: readonly Formula[], fault: Formula): Promise<Refutation | undefined> {
    const isNear = (each: Formula): boolean =>
      variablesOf(each).every((v) => !(v instanceof Total) || variablesOf(fault).includes(v));
    const [near, whole] = [known.filter(isNear), known].map((parts) => and([...parts, fault]));
    const open = new Map<Formula, number>();
    const found = (tier: number): Refutation => ({ rule: 'Z3', fault, facts: TIERS[tier].facts, from: [] });
    for (const tier of TIERS.keys()) {
      for (const isFull of [false, true]) {
        const question = questionOf(isFull ? whole : near, { isFull, tier }, this.#written);
        const { status } = await this.#ask(question, METHODS.quick);
        if (status === 'unsat') return question === FALSE ? { rule: 'algebra', fault, from: [] } : found(tier);
        if (status !== 'unknown' || open.has(question)) continue;
        open.set(question, tier);
        if (tier > 0 && (await this.#ask(question, METHODS.other)).status === 'unsat') return found(tier);
      }
    }
    for (const [question, tier] of [...open].slice(0, 3)) {
      const tries: [Formula, Method][] = [
        [question, METHODS.patient],
        [question, METHODS.other],
      ];
      if (atTheEnds(question) !== question) tries.push([atTheEnds(question), METHODS.stubborn]);
      for (const [each, method] of tries) {
        const { status } = await this.#ask(each, method);
        if (status === 'unsat') return found(tier);
        if (status === 'sat') break;
      }
    }
    return undefined;
  }

  /** With sizes fixed, and no log or exp, its values are a case. */
  async model(formula: Formula): Promise<Solution> {
    const question = questionOf(formula, { isFull: true, tier: 2 }, this.#written);
    const solution = await this.#ask(question, METHODS.quick);
    return solution.status === 'unknown' ? this.#ask(question, METHODS.patient) : solution;
  }

  async #ask(question: Formula, method: Method): Promise<Solution> {
    if (this.#overruns.has(question)) return { status: 'unknown' };
    try {
      return await this.#solver.ask(question, method);
    } catch (thrown) {
      if (!(thrown instanceof OutOfTime) || this.#overruns.add(question).size >= MOST_OVERRUNS) throw thrown;
      return { status: 'unknown' };
    }
  }
}
