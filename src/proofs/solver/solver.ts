import { remembered, TooLarge } from '../algebra/attempt.ts';
import { and, FALSE, type Formula, TRUE, variablesOf } from '../algebra/formula.ts';
import type { Variable } from '../algebra/polynomial.ts';
import { Sum } from '../algebra/sums.ts';
import { atTheEnds, boundsOnMeans, withoutQuantifiers, withSumsKept, withSumsOpened } from './rules.ts';
import { scriptOf } from './smt.ts';
import { askZ3, type Z3Question } from './z3.ts';

export type Solution =
  { readonly status: 'sat'; readonly values: ReadonlyMap<Variable, string> } | { readonly status: 'unsat' | 'unknown' };

type Method = Required<Pick<Z3Question, 'tactic' | 'effort' | 'seconds'>>;

const QUICK: Method = { tactic: 'qfnra-nlsat', effort: 40_000, seconds: 3 };
const PATIENT: Method = { ...QUICK, effort: 400_000, seconds: 8 };
const STUBBORN: Method = { ...QUICK, effort: 2_000_000, seconds: 15 };
/** It decides at once some questions on which the other method is lost. */
const OTHER: Method = { ...QUICK, tactic: 'smt', effort: 20_000 };

const MOST_QUESTIONS = 150;

const grounded = remembered<Formula>();

/** Formulas that follow from the conditions. The first are the easiest, and many paths share them. The last says most. */
function questionsFrom(conditions: readonly Formula[]): (() => Formula)[] {
  const [fault = TRUE, ...before] = conditions.toReversed();
  const plain = and([...before, fault]);
  const opened = withSumsOpened(fault);
  const beside = (formula: Formula, matters: (variable: Variable) => boolean): Formula => {
    const isNear = (variable: Variable): boolean => matters(variable) || variablesOf(formula).includes(variable);
    return and([...before.filter((each) => variablesOf(each).every(isNear)), formula]);
  };
  const ground = (formula: Formula, attained: boolean) => (): Formula =>
    grounded(`${formula.id} ${attained}`, () => withoutQuantifiers(formula, attained));
  return [
    ground(
      beside(fault, () => false),
      true,
    ),
    ground(
      beside(opened, (variable) => !(variable instanceof Sum)),
      false,
    ),
    ground(and([plain, boundsOnMeans(plain)]), true),
    ground(and([...before, withSumsKept(fault)]), true),
    ground(and([withSumsKept(plain), boundsOnMeans(plain)]), true),
  ];
}

/** Answers the questions of one attempt. */
export class Solver {
  readonly #deadline: number;
  readonly #known = new Map<string, Solution>();
  #hardLeft: number;
  #asked = 0;

  /** `hard` is how many questions may get more than a quick try. */
  constructor(deadline: number, hard: number) {
    this.#hardLeft = hard;
    this.#deadline = deadline;
  }

  /** "unsat" means that no case meets the conditions, of which the last is the fault. A model need not be a case. */
  async solve(conditions: readonly Formula[]): Promise<Solution> {
    const questions = questionsFrom(conditions);
    const [near, alone, plain, fuller, fullest] = questions;
    const lowered = (): Formula => atTheEnds(alone());
    const tries = [
      ...[near, alone, plain].map((question) => ({ question, method: QUICK })),
      { question: alone, method: PATIENT },
      { question: lowered, method: STUBBORN },
      { question: fuller, method: QUICK },
      { question: fullest, method: PATIENT },
      { question: fullest, method: OTHER },
    ];
    for (const { question, method } of tries) {
      if (question === lowered && (lowered() === alone() || this.#known.has(`${alone().id}`) || alone() === fullest()))
        continue;
      const key = `${question().id} ${method.tactic} ${method.effort}`;
      const solution =
        this.#known.get(`${question().id}`) ?? this.#known.get(key) ?? (await this.#ask(question(), method));
      this.#known.set(solution.status === 'unknown' ? key : `${question().id}`, solution);
      if (solution.status === 'unsat' || (solution.status === 'sat' && question === fullest)) return solution;
    }
    return { status: 'unknown' };
  }

  async #ask(formula: Formula, method: Method): Promise<Solution> {
    if (formula === FALSE) return { status: 'unsat' };
    if (formula === TRUE) return { status: 'sat', values: new Map() };
    if (++this.#asked > MOST_QUESTIONS) throw new TooLarge('it has too many branches');
    if (method !== QUICK && this.#hardLeft-- <= 0) return { status: 'unknown' };
    const { script, variables } = scriptOf(formula);
    const answer = await askZ3({ script, variables: variables.length, ...method }, this.#deadline);
    if (answer.status === 'timeout') throw new TooLarge('Z3 ran out of time');
    if (answer.status !== 'sat') return { status: answer.status === 'unsat' ? 'unsat' : 'unknown' };
    return { status: 'sat', values: new Map(variables.map((each, i) => [each, answer.values[i]])) };
  }
}
