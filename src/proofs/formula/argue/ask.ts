// Puts a fault to Z3, with more and more facts.
import { TooLarge } from '../../algebra/attempt.ts';
import { and, FALSE, type Formula, TRUE, variablesOf } from '../../algebra/formula.ts';
import type { Polynomial } from '../../algebra/polynomial.ts';
import { METHODS, OutOfTime, type Solution, type Solver } from '../../solver/solver.ts';
import { Total } from '../terms/totals.ts';
import { byBoxes } from './boxes.ts';
import { factsAt, TIERS } from './logarithms.ts';
import { questionOf } from './question.ts';
import type { Refutation } from './step.ts';

/** What an answer takes of the patience, in about hundredths of a second. One that closes a goal takes less than it cost. */
const COSTS = {
  quick: { unsat: 0.3, sat: 1.5, unknown: 9 },
  other: { unsat: 1, sat: 10, unknown: 15 },
  patient: { unsat: 3, sat: 10, unknown: 40 },
};
/** After so many questions on which Z3 overran its own count of steps, the attempt ends. */
const MOST_OVERRUNS = 2;
const BY_BOXES = 'a polynomial on a box has the sign that its Bernstein coefficients share';

export class Asker {
  /** What is left for the line in hand. */
  patience = 0;
  readonly #solver: Solver;
  readonly #written: ReadonlySet<Polynomial>;
  readonly #asked = new Set<string>();
  readonly #overruns = new Set<Formula>();

  constructor(solver: Solver, written: ReadonlySet<Polynomial>) {
    [this.#solver, this.#written] = [solver, written];
  }

  /** One quick try, with all that is known. */
  async briefly(known: readonly Formula[], fault: Formula): Promise<Refutation | undefined> {
    const question = questionOf(and([...known, fault]), { isFull: true, tier: 0 }, this.#written);
    return (await this.#ask(question, 'quick')).status === 'unsat'
      ? { rule: question === FALSE ? 'algebra' : 'Z3', fault, from: [] }
      : undefined;
  }

  async fully(known: readonly Formula[], fault: Formula): Promise<Refutation | undefined> {
    const isNear = (each: Formula): boolean =>
      variablesOf(each).every((v) => !(v instanceof Total) || variablesOf(fault).includes(v));
    const [near, whole] = [known.filter(isNear), known].map((parts) => and([...parts, fault]));
    const open = new Map<Formula, number>();
    const found = (tier: number): Refutation => ({ rule: 'Z3', fault, facts: factsAt(tier), from: [] });
    const plain = questionOf(near, { isFull: false, tier: 0 }, this.#written);
    if (byBoxes(plain) !== plain && (await this.#settle(byBoxes(plain))).status === 'unsat')
      return { rule: 'Z3', fault, facts: [BY_BOXES], from: [] };
    for (const tier of TIERS.keys()) {
      for (const isFull of [false, true]) {
        const question = questionOf(isFull ? whole : near, { isFull, tier }, this.#written);
        const { status } = await this.#ask(question, 'quick');
        if (status === 'unsat') return question === FALSE ? { rule: 'algebra', fault, from: [] } : found(tier);
        if (status !== 'unknown' || open.has(question)) continue;
        open.set(question, tier);
        if (tier > 0 && (await this.#ask(question, 'other')).status === 'unsat') return found(tier);
      }
    }
    for (const [question, tier] of [...open].slice(0, 3))
      if ((await this.#ask(question, 'patient')).status === 'unsat') return found(tier);
    return undefined;
  }

  /** With sizes fixed, and no log or exp, its values are a case. */
  model(formula: Formula): Promise<Solution> {
    return this.#settle(questionOf(formula, { isFull: true, tier: 3 }, this.#written));
  }

  async #settle(question: Formula): Promise<Solution> {
    const solution = await this.#ask(question, 'quick');
    return solution.status === 'unknown' ? this.#ask(question, 'patient') : solution;
  }

  async #ask(question: Formula, method: keyof typeof COSTS): Promise<Solution> {
    const key = `${question.id} ${method}`;
    const isFree = this.#asked.has(key) || question === TRUE || question === FALSE;
    if (!isFree && this.patience < 0) throw new TooLarge('it has too many branches');
    this.#asked.add(key);
    const solution = await this.#answer(question, method);
    if (!isFree) this.patience -= COSTS[method][solution.status];
    return solution;
  }

  /** Running out of time counts as running out of steps, so that a slow machine takes the same path. */
  async #answer(question: Formula, method: keyof typeof COSTS): Promise<Solution> {
    if (this.#overruns.has(question)) return { status: 'unknown' };
    try {
      return await this.#solver.ask(question, METHODS[method], false);
    } catch (thrown) {
      if (!(thrown instanceof OutOfTime) || this.#overruns.add(question).size >= MOST_OVERRUNS) throw thrown;
      return { status: 'unknown' };
    }
  }
}
