// The search for one kind of case: the smallest cases, then random ones, and a guided search from the best of those.
import { type CasePlan, casesOf, deriveSeed, isListedWhole } from '../search/cases/cases.ts';
import { type CaseMeasures, measureCase } from '../search/cases/measure.ts';
import { conform } from '../search/cases/read-case.ts';
import type { Raw } from '../search/cases/shape.ts';
import type { Observation } from '../search/guided/gap.ts';
import { GuidedSearch } from '../search/guided/guided-search.ts';
import { type CheckGaps, gapsIn } from './gaps.ts';
import { type Judged, type Setting, type Trial, tryCase } from './trial.ts';

export interface Goal {
  isMet(trial: Judged): boolean;
  /** How far this case is from the goal. */
  gapsIn(trial: Judged): CheckGaps;
  /** The share of a gap that a climb must keep closing. */
  readonly progress?: number;
}

export function refutation({ claim }: Setting): Goal {
  return { isMet: ({ holds }) => !holds, gapsIn: ({ check }) => gapsIn(check, false, claim.numeric) };
}

export interface CaseSearchOptions extends CasePlan {
  /** Gets every case that is tried, a listed or random one with its measures. It may throw to end the search. */
  readonly onTrial: (raw: Raw, trial: Trial, drawn?: CaseMeasures) => void;
}

/** A search for one case tries this many for each case that the claim itself runs, and stops when it has one. */
export const PATIENCE = 20;
export const SMALL_CASES = 200;
export const DEFAULT_RUNS = 1000;
/** Doubles that differ by less than this soon cancel to noise in a formula. */
const RESOLUTION = { exact: 1e-9, numeric: 1e-6 };
/** About so many undecided cases of so many values and operations get more digits at first, and as many each time that their number triples. */
const MORE_DIGITS = { cases: 30, values: 3, work: 500_000, mostValues: 40 };
/** A formula's case of this many operations uses up as much of a guided search as one small case. */
const SMALL_CASE_WORK = 1500;
const LEFT_OUT: Observation = { region: 'left out' };

export class CaseSearch {
  /** The domain is finite, and `draw` goes through all of it. */
  readonly isExhaustive: boolean;
  /** How many cases `draw` has tried, whether or not they met the hypotheses. */
  tries = 0;
  readonly #setting: Setting;
  readonly #goal: Goal;
  readonly #onTrial: CaseSearchOptions['onTrial'];
  readonly #cases: Iterator<Raw>;
  readonly #guided: GuidedSearch | undefined;
  #isWatching = true;
  #undecided = 0;
  #nextDue = 0;

  constructor(setting: Setting, goal: Goal, { onTrial, ...plan }: CaseSearchOptions) {
    const { shape } = setting.domain;
    [this.#setting, this.#goal, this.#onTrial] = [setting, goal, onTrial];
    this.isExhaustive = isListedWhole(shape, plan);
    this.#cases = casesOf(shape, plan);
    if (this.isExhaustive || !setting.guided) return;
    this.#guided = new GuidedSearch(shape, {
      seed: deriveSeed(plan.seed, 'hunt'),
      resolution: RESOLUTION[setting.claim.numeric ? 'numeric' : 'exact'],
      progress: goal.progress ?? 0.02,
    });
  }

  /** Goes on through the listed and random cases until one meets the goal, or `isEnough`. It tries only the `wanted` ones. */
  draw(isEnough: () => boolean, wanted: (raw: Raw) => boolean = () => true): Raw | undefined {
    while (this.isExhaustive || !isEnough()) {
      const { done, value: raw } = this.#cases.next();
      if (done) break;
      this.tries++;
      if (!wanted(raw)) continue;
      const trial = this.#try(raw);
      const measures = measureCase(this.#setting.domain.shape, raw);
      this.#onTrial(raw, trial, measures);
      if (trial.outcome === 'judged' && this.#goal.isMet(trial)) return raw;
      if (this.#isWatching)
        this.#guided?.watch(raw, measures.values, trial.outcome === 'judged' ? this.#goal.gapsIn(trial) : LEFT_OUT);
    }
    return undefined;
  }

  /** Runs the guided search from the cases drawn so far. */
  guided(runs: number): Raw | undefined {
    this.#isWatching = false;
    return this.#guided?.run(this.#read, this.#share * runs);
  }

  /** Searches the edges of the hypotheses, from a case beyond them that would meet the goal. */
  approach(runs: number, outsider: Raw): Raw | undefined {
    return this.#guided?.approach(this.#read, this.#share * runs, conform(this.#setting.domain.shape, outsider));
  }

  /** No number of digits decides an identity with logarithms, so ever fewer of the undecided cases get more. */
  #try(raw: Raw): Trial {
    let due: { values: number; before: number } | undefined;
    const mayTakeLong = (): boolean => {
      const { values } = measureCase(this.#setting.domain.shape, raw);
      if (values <= MORE_DIGITS.mostValues && ++this.#undecided >= this.#nextDue)
        due = { values, before: this.#spent('long') };
      return due !== undefined || this.isExhaustive;
    };
    const trial = tryCase(this.#setting, raw, mayTakeLong);
    if (due) {
      const cost = Math.max(1, due.values / MORE_DIGITS.values, (this.#spent('long') - due.before) / MORE_DIGITS.work);
      this.#nextDue = this.#undecided * (1 + cost / MORE_DIGITS.cases);
    }
    const isUnsure = trial.outcome === 'judged' && trial.truth === undefined && this.#goal.isMet(trial);
    return isUnsure ? tryCase(this.#setting, raw) : trial;
  }

  #spent(kind: 'quick' | 'long'): number {
    return this.#setting.claim.hooks?.spent()[kind] ?? 0;
  }

  /** A claim that asks for few cases has costly ones. */
  get #share(): number {
    return Math.min(1, Math.sqrt((this.#setting.claim.runs ?? DEFAULT_RUNS) / DEFAULT_RUNS));
  }

  readonly #read = (raw: Raw): Observation => {
    const before = this.#spent('quick');
    const trial = this.#try(raw);
    const cost = (this.#spent('quick') - before) / SMALL_CASE_WORK;
    this.#onTrial(raw, trial);
    if (trial.outcome !== 'judged') return { ...LEFT_OUT, cost };
    const { region, gaps, isClearlyMet } = this.#goal.gapsIn(trial);
    // A search that seeks out extremes would find rounding errors too. It reports only what they cannot explain.
    return { region, gaps, cost, isGoal: this.#goal.isMet(trial) && (isClearlyMet || !this.#setting.claim.numeric) };
  };
}
