// The search for faults in one subject: saved cases first, and then each tier in turn.
import { deriveSeed } from '../../search/cases.ts';
import type { Raw } from '../../search/shape.ts';
import { rowCount } from '../kind/call.ts';
import type { Search, Value } from '../kind/kind.ts';
import type { Trait } from '../kind/tiers.ts';
import { isLoss } from '../process/host.ts';
import { assess, lostProcess } from './assess.ts';
import {
  type Attempt,
  attemptAt,
  attemptsOf,
  type Bench,
  type Finding,
  runTrial,
  severityOfFinding,
  tierOfAttempt,
} from './attempt.ts';

export interface Observation extends Attempt {
  readonly values: readonly Value[];
}

/** Calls go out in batches, and the next batch is worked out while the subject answers this one. */
const MOST_IN_BATCH = 32;
const MOST_ROWS_IN_BATCH = 20_000;
/** Memory for diagnosis does not grow with --runs. */
const MOST_OBSERVATIONS = 2000;
const SECOND_LOOKS = 4;

export class Exploration {
  cases = 0;
  /** At most one for each tier and severity. Only the last can be a failure, since a failure ends the search. */
  readonly findings: Finding[] = [];
  readonly observations: Observation[] = [];
  readonly decided = new Set<string>();
  readonly #bench: Bench;
  readonly #seed: number;
  /** The traits of cases that hung or crashed the subject. Each further such case would cost as much again. */
  readonly #deadly: (readonly Trait[])[] = [];

  constructor(bench: Bench, seed: number) {
    this.#bench = bench;
    this.#seed = seed;
  }

  get failed(): boolean {
    return this.findings.some((finding) => severityOfFinding(finding) === 'fail');
  }

  async run(saved: readonly Attempt[], searches: readonly Search[]): Promise<void> {
    await this.#tryAll(saved.values());
    for (const search of searches) {
      const attempts = attemptsOf(search, deriveSeed(this.#seed, search.name));
      if (!search.steer) await this.#tryAll(attempts);
      else
        for (const attempt of attempts) if (!this.failed) await this.#tryAll([await this.#steered(attempt)].values());
    }
    // State that builds up slowly, or that an extreme input leaves behind, shows on cases that passed before.
    const again = this.observations.filter((seen) => tierOfAttempt(seen) === 'ordinary').slice(0, SECOND_LOOKS);
    await this.#tryAll(again.values());
  }

  async #steered(start: Attempt): Promise<Attempt> {
    const { search } = start;
    const tryCase = async (raw: unknown): Promise<readonly Value[] | undefined> => {
      const attempt = attemptAt(search, raw as Raw);
      return attempt && (await runTrial(this.#bench, attempt.trial)).values;
    };
    return attemptAt(search, (await search.steer?.(start.raw, tryCase)) as Raw) ?? start;
  }

  async #tryAll(attempts: Iterator<Attempt>): Promise<void> {
    const { host, subject, seconds } = this.#bench;
    let waiting: Attempt[] = [];
    const refill = (size: number): void => {
      for (let rows = 0; waiting.length < size && rows < MOST_ROWS_IN_BATCH; ) {
        const next = attempts.next();
        if (next.done) return;
        if (!this.#isSafe(next.value)) continue;
        waiting.push(next.value);
        for (const call of next.value.trial.calls) rows += rowCount(call);
      }
    };
    for (let size = 1; !this.failed; size = Math.min(2 * size, MOST_IN_BATCH)) {
      if (waiting.length === 0) refill(size);
      const batch = waiting;
      if (batch.length === 0) return;
      waiting = [];
      const history = host.historyOf(subject.name);
      let made = history.calls.length;
      const calls = batch.flatMap(({ trial }) => trial.calls);
      const outcomes = await host.ask(subject.name, calls, seconds, () => refill(size));
      while (outcomes.length > 0 && !this.failed) {
        const attempt = batch.shift() as Attempt;
        const own = outcomes.splice(0, attempt.trial.calls.length);
        const { values, fault } = assess(attempt.trial, own);
        this.cases++;
        if (values) this.#observe({ ...attempt, values });
        if (fault) {
          const before = { calls: history.calls.slice(0, made), shared: history.shared };
          this.#note({ ...attempt, fault, values, before });
        }
        if (own.some(isLoss)) this.#deadly.push(attempt.traits);
        made += own.length;
      }
      waiting = [...batch, ...waiting].filter((attempt) => this.#isSafe(attempt));
    }
  }

  #isSafe({ traits }: Attempt): boolean {
    return !this.#deadly.some((deadly) => deadly.every((trait) => traits.includes(trait)));
  }

  #observe(observation: Observation): void {
    if (this.observations.length < MOST_OBSERVATIONS) this.observations.push(observation);
    if (tierOfAttempt(observation) !== 'ordinary') return;
    for (const comparison of observation.trial.decided?.(observation.values) ?? []) this.decided.add(comparison);
  }

  #note(finding: Finding): void {
    const alike = (other: Finding): boolean =>
      tierOfAttempt(other) === tierOfAttempt(finding) &&
      severityOfFinding(other) === severityOfFinding(finding) &&
      lostProcess(other.fault) === lostProcess(finding.fault);
    if (!this.findings.some(alike)) this.findings.push(finding);
  }
}
