// A guard on the translation: on real cases, the derived formulas must give just what the check gives. Some cases are
// drawn, and Z3 finds one for each branch that those do not take.
import type { ForAllClaim } from '../../claims/claim.ts';
import { tryCase } from '../../claims/trial.ts';
import { casesOf, deriveSeed } from '../../search/cases/cases.ts';
import { partsOf, type Raw, replaceAt, type Shape, shapesIn } from '../../search/cases/shape.ts';
import { and, type Formula, holdsAt, quantified } from '../algebra/formula.ts';
import type { Point } from '../algebra/polynomial.ts';
import type { Solver } from '../solver/solver.ts';
import { MOST_WRITTEN_OUT, positionOf } from './instance.ts';
import { type Statement, statementOf } from './language/check.ts';
import { type NoCase, overflows, withCaseOf } from './needle.ts';
import { pointOf } from './point.ts';
import { holdsAtoms, isChoice } from './symbolic/cases.ts';
import { type Branch, explore, pathsOf } from './symbolic/paths.ts';

const SIZES = [1, 2, 3, 4, 5, 6, 8, 12];
const BEYOND_TESTING = 67;
const CASES_OF_A_SIZE = 3;
const MOST_DRAWS = 400;
const ENOUGH_JUDGED = 10;
/** Further cases of a few atoms, which are run only if they take a branch that no other has. */
const SPARE_CASES = 3000;

export type Paths = readonly Branch<Statement | undefined>[];

/** The case with each list of atoms cut or filled to the size, with the atoms of earlier cases. */
function resized(shape: Shape, raw: Raw, size: number, seen: Map<Shape, Raw[]>): Raw {
  let result = raw;
  for (const { shape: list, path } of partsOf(shape, raw).reverse()) {
    if (list.kind !== 'list' || !holdsAtoms(list)) continue;
    const own = path.reduce((part, step) => (part as Record<string, Raw>)[step], result) as Raw[];
    const pool = [...own, ...(seen.get(list) ?? [])].slice(0, 100);
    seen.set(list, pool);
    const length = pool.length === 0 ? 0 : Math.max(list.min, size < BEYOND_TESTING ? Math.min(size, list.max) : size);
    result = replaceAt(
      result,
      path,
      Array.from({ length }, (_, i) => pool[i % pool.length]),
    );
  }
  return result;
}

/** Thrown with a case on which the formulas and the check differ. */
export class Disagreement {
  readonly raw: Raw;

  constructor(raw: Raw) {
    this.raw = raw;
  }
}

/** That some atoms meet the conditions. */
function onSomeAtoms(conditions: readonly Formula[]): Formula {
  const atoms = and(conditions).atoms.filter((atom) => positionOf(atom) < 0);
  const isInner = (condition: Formula): boolean => condition.atoms.some((atom) => atoms.includes(atom));
  const inner = atoms.reduceRight((body, atom) => quantified('some', atom, body), and(conditions.filter(isInner)));
  return and([...conditions.filter((each) => !isInner(each)), inner]);
}

export class Agreement {
  /** How many cases met the hypotheses. */
  judged = 0;
  readonly #claim: ForAllClaim;
  readonly #paths: Paths;
  /** Whether the formulas are about any number of atoms, and otherwise the most that they cover. */
  readonly #most: number | undefined;
  /** For each case that was run, whether it meets a condition. */
  readonly #cases: ((condition: Formula) => boolean)[] = [];
  #spare: Point[] | undefined;
  readonly #tried = new Map<Formula, NoCase | 'run'>();
  readonly #impossible = new Set<Formula>();

  constructor(claim: ForAllClaim, paths: Paths, most: number | undefined) {
    [this.#claim, this.#paths, this.#most] = [claim, paths, most];
  }

  runDrawnCases(): void {
    const [{ shape }, most] = [this.#claim.domain, this.#most ?? Infinity];
    const seen = new Map<Shape, Raw[]>();
    const sizes = SIZES.filter((size) => size <= most).flatMap((size) => Array(CASES_OF_A_SIZE).fill(size));
    if (most === Infinity) sizes.push(BEYOND_TESTING);
    // A drawn case costs far less than one from Z3.
    const enough = Math.max(sizes.length, 2 * this.#paths.length);
    let draws = 0;
    for (const drawn of casesOf(shape, { seed: deriveSeed(1, this.#claim.id, 'agreement'), small: 0 })) {
      // Where hypotheses leave out the first cases, small ones follow until some are judged.
      const size = sizes[draws++] ?? Math.min(most, 1 + (draws % 3));
      const meets = this.#run(resized(shape, drawn, size, seen));
      if (size < BEYOND_TESTING) this.#cases.push(meets);
      if (draws >= MOST_DRAWS || (draws >= enough && this.judged >= ENOUGH_JUDGED)) break;
    }
  }

  /**
   * Runs a case that meets the conditions, unless one has been run, or says why it has none. It goes on from the first
   * condition that no case has met, since one answer there settles every branch behind it.
   */
  async runBranch(conditions: readonly Formula[], solver: Solver): Promise<NoCase | 'run'> {
    const whole = onSomeAtoms(conditions);
    for (let length = 1; length <= conditions.length && !this.#wasMet(whole); length++) {
      const start = conditions.slice(0, length);
      const [branch, anyOptions] = [start, start.filter((each) => !isChoice(each))].map(onSomeAtoms);
      if (this.#impossible.has(anyOptions)) return 'unsat';
      if (!this.#tried.has(branch))
        this.#tried.set(branch, this.#wasMet(branch) ? 'run' : await this.#find(branch, solver));
      const found = this.#tried.get(branch) as NoCase | 'run';
      if (found === 'unsat') this.#impossible.add(anyOptions);
      if (found !== 'run') return found;
    }
    return 'run';
  }

  #wasMet(branch: Formula): boolean {
    return this.#cases.some((meets) => meets(branch));
  }

  async #find(branch: Formula, solver: Solver): Promise<NoCase | 'run'> {
    const run = async (raw: Raw): Promise<object | undefined> => {
      if (overflows(this.#claim, raw)) return undefined;
      this.#cases.unshift(this.#run(raw));
      return this.#cases[0](branch) ? branch : undefined;
    };
    const solve = (formula: Formula): ReturnType<Solver['solve']> => solver.solveQuickly(formula);
    const ofSize = async (size: number | undefined): Promise<NoCase | 'run'> => {
      const found = await withCaseOf(this.#claim.domain.shape, branch, size, solve, run);
      return typeof found === 'string' ? found : 'run';
    };
    const conditions = (branch.kind === 'and' ? branch.parts : [branch]).filter((each) => !isChoice(each));
    const isOpen = this.#most === undefined && shapesIn(this.#claim.domain.shape).some(holdsAtoms);
    let found = await ofSize(isOpen ? 1 : undefined);
    if (found === 'run' || (!isOpen && found !== 'unknown')) return found;
    if (await solver.excludesQuickly(conditions)) return 'unsat';
    const spare = isOpen ? this.#spareCases().find((point) => holdsAt(branch, point)) : undefined;
    if (spare && (await run(spare.raw))) return 'run';
    for (let size = 2; isOpen && found === 'unsat' && size <= MOST_WRITTEN_OUT; size++) found = await ofSize(size);
    if (found === 'run' || found === 'sat') return found;
    return (await solver.solve(conditions)).status === 'unsat' ? 'unsat' : 'unknown';
  }

  /** Z3 is slow on several atoms, and a branch that needs them is seldom rare. */
  #spareCases(): Point[] {
    if (this.#spare) return this.#spare;
    const [{ shape }, seen] = [this.#claim.domain, new Map<Shape, Raw[]>()];
    this.#spare = [];
    for (const drawn of casesOf(shape, { seed: deriveSeed(1, this.#claim.id, 'spare'), small: 0 })) {
      if (this.#spare.push(pointOf(resized(shape, drawn, 2 + (this.#spare.length % 2), seen))) === SPARE_CASES) break;
    }
    return this.#spare;
  }

  #run(raw: Raw): (condition: Formula) => boolean {
    const point = pointOf(raw);
    const known = new Map<Formula, boolean>();
    const meets = (condition: Formula): boolean => {
      if (!known.has(condition))
        known.set(condition, condition.kind === 'and' ? condition.parts.every(meets) : holdsAt(condition, point));
      return known.get(condition) as boolean;
    };
    const path = this.#paths.find(({ conditions }) => conditions.every(meets));
    if (!path || !this.#agrees(path.outcome, point)) throw new Disagreement(raw);
    return meets;
  }

  #agrees(outcome: Paths[number]['outcome'], point: Point): boolean {
    const trial = tryCase({ claim: this.#claim, domain: this.#claim.domain }, point.raw);
    if ('thrown' in outcome || trial.outcome === 'threw') return false;
    if (!outcome.value || trial.outcome === 'skipped') return !outcome.value && trial.outcome === 'skipped';
    this.judged++;
    const [real] = pathsOf(explore(undefined, () => statementOf(trial.check).sides(point)).tree);
    const sameSides = 'value' in real.outcome && `${real.outcome.value}` === `${outcome.value.sides(point)}`;
    return sameSides && trial.holds && holdsAt(outcome.value.formula, point);
  }
}
