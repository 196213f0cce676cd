import { remembered, TooLarge } from '../algebra/attempt.ts';
import { and, FALSE, type Formula, TRUE, variablesOf } from '../algebra/formula.ts';
import type { Variable } from '../algebra/polynomial.ts';
import { Sum } from '../algebra/sums.ts';
import { atTheEnds, boundsOnMeans, withoutQuantifiers, withSumsKept, withSumsOpened } from './rules.ts';
import { isWhole, scriptOf } from './smt.ts';
import { askZ3, type Z3Question } from './z3.ts';

export type Solution =
  { readonly status: 'sat'; readonly values: ReadonlyMap<Variable, string> } | { readonly status: 'unsat' | 'unknown' };

export type Method = Required<Pick<Z3Question, 'tactic' | 'effort' | 'seconds'>>;

const QUICK: Method = { tactic: 'qfnra-nlsat', effort: 40_000, seconds: 3 };
const PATIENT: Method = { ...QUICK, effort: 400_000, seconds: 8 };
const STUBBORN: Method = { ...QUICK, effort: 2_000_000, seconds: 15 };
/** It decides at once some questions on which the other method is lost. */
const OTHER: Method = { ...QUICK, tactic: 'smt', effort: 20_000 };

export const METHODS: Readonly<Record<'quick' | 'patient' | 'stubborn' | 'other', Method>> = {
  quick: QUICK,
  patient: PATIENT,
  stubborn: STUBBORN,
  other: OTHER,
};

export class OutOfTime extends TooLarge {}

const MOST_QUESTIONS = 150;
const UNSAT: Solution = { status: 'unsat' };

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
    const [near, alone, plain, fuller, fullest] = questionsFrom(conditions);
    const excludes = async (question: Formula, method: Method): Promise<boolean> =>
      (await this.ask(question, method)).status === 'unsat';
    for (const question of [near, alone, plain]) if (await excludes(question(), QUICK)) return UNSAT;
    if (await excludes(alone(), PATIENT)) return UNSAT;
    const lowered = atTheEnds(alone());
    const isWorthIt = lowered !== alone() && !this.#known.has(`${alone().id}`) && alone() !== fullest();
    if (isWorthIt && (await excludes(lowered, STUBBORN))) return UNSAT;
    if (await excludes(fuller(), QUICK)) return UNSAT;
    const solution = await this.ask(fullest(), PATIENT);
    return solution.status === 'unknown' ? this.ask(fullest(), OTHER) : solution;
  }

  /** Whether quick tries show that no case meets the conditions. They are not counted among the questions. */
  async excludesQuickly(conditions: readonly Formula[]): Promise<boolean> {
    const [, alone, plain, , fullest] = questionsFrom(conditions);
    for (const question of [alone, plain, fullest]) {
      if ((await this.ask(question(), QUICK, false)).status === 'unsat') return true;
    }
    return false;
  }

  /** A quick try by each method, for a formula that has no sums. */
  async solveQuickly(formula: Formula): Promise<Solution> {
    const question = withoutQuantifiers(formula, false);
    const solution = await this.ask(question, QUICK, false);
    return solution.status === 'unknown' ? this.ask(question, OTHER, false) : solution;
  }

  /** Each question is put once by each method. */
  async ask(question: Formula, method: Method, isCounted = true): Promise<Solution> {
    const key = `${question.id} ${method.tactic} ${method.effort}`;
    const known = this.#known.get(`${question.id}`) ?? this.#known.get(key);
    if (known) return known;
    if (isCounted && question !== TRUE && question !== FALSE) {
      if (++this.#asked > MOST_QUESTIONS) throw new TooLarge('it has too many branches');
      if (method !== QUICK && this.#hardLeft-- <= 0) {
        this.#known.set(key, { status: 'unknown' });
        return { status: 'unknown' };
      }
    }
    const solution = await this.#answer(question, method);
    this.#known.set(solution.status === 'unknown' ? key : `${question.id}`, solution);
    return solution;
  }

  async #answer(formula: Formula, method: Method): Promise<Solution> {
    if (formula === FALSE) return UNSAT;
    if (formula === TRUE) return { status: 'sat', values: new Map() };
    const { script, variables } = scriptOf(formula);
    const answer = await askZ3({ script, variables: variables.length, ...method }, this.#deadline);
    if (answer.status === 'timeout') throw new OutOfTime('Z3 ran out of time');
    if (answer.status === 'error') throw new Error(answer.detail);
    if (answer.status === 'sat') {
      return { status: 'sat', values: new Map(variables.map((each, i) => [each, answer.values[i]])) };
    }
    // The method for polynomials knows little about whole numbers.
    const hasOtherWay = answer.status === 'unknown' && method === QUICK && variables.some(isWhole);
    return hasOtherWay ? this.#answer(formula, OTHER) : { status: answer.status };
  }
}
