// The search for faults in one subject: saved cases first, and then each tier in turn.
import { deriveSeed } from '../../search/cases.ts';
import type { Raw } from '../../search/shape.ts';
import type { Value } from '../kind/answer.ts';
import { rowCount } from '../kind/call.ts';
import type { Search } from '../kind/probe.ts';
import type { Trait } from '../kind/tiers.ts';
import { processDied } from '../process/host.ts';
import { assess, endedProcess } from './assess.ts';
import {
  type Attempt,
  attemptAt,
  attemptsOf,
  type RunningSubject,
  runProbe,
  type Sighting,
  severityOfSighting,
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
  readonly sightings: Sighting[] = [];
  readonly observations: Observation[] = [];
  readonly decided = new Set<string>();
  readonly running: RunningSubject;
  readonly seed: number;
  /** The traits of cases that hung or crashed the subject. Each further such case would cost as much again. */
  readonly #deadly: (readonly Trait[])[] = [];

  constructor(running: RunningSubject, seed: number) {
    this.running = running;
    this.seed = seed;
  }

  get failed(): boolean {
    return this.sightings.some((sighting) => severityOfSighting(sighting) === 'fail');
  }

  async run(saved: readonly Attempt[], searches: readonly Search[]): Promise<this> {
    await this.#tryAll(saved.values());
    for (const search of searches) {
      const attempts = attemptsOf(search, deriveSeed(this.seed, search.name));
      if (!search.steer) await this.#tryAll(attempts);
      else
        for (const attempt of attempts) if (!this.failed) await this.#tryAll([await this.#steered(attempt)].values());
    }
    // State that builds up slowly, or that an extreme input leaves behind, shows on cases that passed before.
    const again = this.observations.filter((seen) => tierOfAttempt(seen) === 'ordinary').slice(0, SECOND_LOOKS);
    await this.#tryAll(again.values());
    return this;
  }

  async #steered(start: Attempt): Promise<Attempt> {
    const { search } = start;
    const tryCase = async (raw: unknown): Promise<readonly Value[] | undefined> => {
      const attempt = attemptAt(search, raw as Raw);
      return attempt && (await runProbe(this.running, attempt.probe)).values;
    };
    return attemptAt(search, (await search.steer?.(start.raw, tryCase)) as Raw) ?? start;
  }

  async #tryAll(attempts: Iterator<Attempt>): Promise<void> {
    const { host, subject, seconds } = this.running;
    let waiting: Attempt[] = [];
    const refill = (size: number): void => {
      for (let rows = 0; waiting.length < size && rows < MOST_ROWS_IN_BATCH; ) {
        const next = attempts.next();
        if (next.done) return;
        if (!this.#isSafe(next.value)) continue;
        waiting.push(next.value);
        for (const call of next.value.probe.calls) rows += rowCount(call);
      }
    };
    for (let size = 1; !this.failed; size = Math.min(2 * size, MOST_IN_BATCH)) {
      if (waiting.length === 0) refill(size);
      const batch = waiting;
      if (batch.length === 0) return;
      waiting = [];
      const history = host.historyOf(subject.name);
      let made = history.calls.length;
      const calls = batch.flatMap(({ probe }) => probe.calls);
      const outcomes = await host.ask(subject.name, calls, seconds, () => refill(size));
      while (outcomes.length > 0 && !this.failed) {
        const attempt = batch.shift() as Attempt;
        const own = outcomes.splice(0, attempt.probe.calls.length);
        const { values, fault } = assess(attempt.probe, own);
        this.cases++;
        if (values) this.#observe({ ...attempt, values });
        if (fault) {
          const before = { calls: history.calls.slice(0, made), shared: history.shared };
          this.#note({ ...attempt, fault, values, before });
        }
        const sequel = values && !fault ? attempt.search.sequel?.(attempt.raw, values) : undefined;
        if (sequel) waiting.push(...[attemptAt(attempt.search, sequel as Raw) ?? []].flat());
        if (own.some(processDied)) this.#deadly.push(attempt.traits);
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
    for (const comparison of observation.probe.decided?.(observation.values) ?? []) this.decided.add(comparison);
  }

  #note(sighting: Sighting): void {
    const alike = (other: Sighting): boolean =>
      tierOfAttempt(other) === tierOfAttempt(sighting) &&
      severityOfSighting(other) === severityOfSighting(sighting) &&
      endedProcess(other.fault) === endedProcess(sighting.fault);
    if (!this.sightings.some(alike)) this.sightings.push(sighting);
  }
}
