// The search for faults in one subject: examples and saved cases first, and then each tier in turn.
import { deriveSeed } from '../../search/cases/cases.ts';
import type { Raw } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import { numbersIn, rowCount } from '../contract/call.ts';
import type { Search } from '../contract/probe.ts';
import { type Trait, tierOf } from '../contract/tiers.ts';
import { processDied } from '../process/host.ts';
import type { CallOutcome } from '../process/protocol.ts';
import { type Assessment, assess, endedProcess, withCommas } from './assess.ts';
import {
  type Attempt,
  attemptAt,
  attemptsOf,
  type FailedAttempt,
  failedAt,
  type RunningSubject,
  runAttempt,
} from './attempt.ts';

type Observation = Attempt & { readonly values: readonly Value[] };

/** Calls go out in batches, and the next batch is worked out while the subject answers this one. */
const MOST_IN_BATCH = 32;
const MOST_NUMBERS_IN_BATCH = 100_000;
/** Memory for diagnosis does not grow with --runs or K. */
const MOST_OBSERVED = { cases: 2000, numbers: 3_000_000 };
const SECOND_LOOKS = 4;
/** A larger case follows only if a call took under this share of its limit. One that is nearly as quick is timed again. */
const QUICK = 1 / 100;
const NEARLY_QUICK = 1 / 20;

const sortOf = ({ traits, severity, fault, excused }: FailedAttempt): string =>
  `${[tierOf(traits), severity, endedProcess(fault), excused]}`;

export class Exploration {
  cases = 0;
  /** At most one of each sort. A failure that is not excused ends the search. */
  readonly failedAttempts: FailedAttempt[] = [];
  readonly observations: Observation[] = [];
  readonly decided = new Set<string>();
  /** What has been tried, so that a pass can say how much it means. */
  readonly tried = { rows: 0, classes: new Set<number>() };
  /** What changes no verdict. */
  readonly remarks: string[] = [];
  /** Why the subject's reference gave no value, for each case on which it gave none. */
  readonly unanswered: string[] = [];
  /** On ordinary cases, how many more times the reference gave no value than one. */
  shortfall = 0;
  readonly running: RunningSubject;
  readonly seed: number;
  /** The traits of cases that hung or crashed the subject. Each further such case would cost as much again. */
  readonly #deadly: (readonly Trait[])[] = [];
  #observed = 0;
  readonly #least: 'fail' | 'warn';

  /** A fault of the severity `least` ends the search. */
  constructor(running: RunningSubject, seed: number, least: 'fail' | 'warn' = 'fail') {
    this.#least = least;
    this.running = running;
    this.seed = seed;
  }

  get failed(): boolean {
    return this.failedAttempts.some(({ severity, excused }) => ['fail', this.#least].includes(severity) && !excused);
  }

  async run(first: readonly Pick<Attempt, 'search' | 'raw'>[], searches: readonly Search[]): Promise<this> {
    await this.#tryAll(first.flatMap(({ search, raw }) => attemptAt(search, raw) ?? []).values());
    for (const search of searches) {
      const attempts = attemptsOf(search, deriveSeed(this.seed, search.name));
      // Steering and growing each take one case at a time. Plain cases go in batches, which use them all up.
      if (!search.steer && !search.larger) await this.#tryAll(attempts);
      for (const attempt of this.failed ? [] : attempts) {
        await (search.larger ? this.#grow(attempt) : this.#tryAll([await this.#steered(attempt)].values()));
        if (this.failed) break;
      }
    }
    // State that builds up slowly, or that an extreme input leaves behind, shows on cases that passed before.
    const again = this.observations.filter((seen) => tierOf(seen.traits) === 'ordinary').slice(0, SECOND_LOOKS);
    await this.#tryAll(again.values());
    return this;
  }

  async #steered(start: Attempt): Promise<Attempt> {
    const { search } = start;
    const tryCase = async (raw: unknown): Promise<readonly Value[] | undefined> => {
      const attempt = attemptAt(search, raw as Raw);
      return attempt && (await runAttempt(this.running, attempt)).values;
    };
    return attemptAt(search, (await search.steer?.(start.raw, tryCase)) as Raw) ?? start;
  }

  /** A large case, and then ever larger ones. They are not counted, since how many there are depends on the clock. */
  async #grow({ search, raw: first }: Attempt): Promise<void> {
    const { host, subject, seconds } = this.running;
    const timed = async ({ probe }: Attempt): Promise<[CallOutcome[], number]> => {
      await host.start();
      const began = performance.now();
      const outcomes = await host.ask(subject.name, probe.calls, seconds);
      return [outcomes, (performance.now() - began) / 1000 / seconds / probe.calls.length];
    };
    const sizes = [first, ...(search.larger?.(first) ?? [])] as Raw[];
    for (const raw of sizes) {
      const before = process.cpuUsage();
      const attempt = attemptAt(search, raw);
      // Only built-in kinds, which have starters, are known to take about linear time.
      const isSlow = process.cpuUsage(before).user / 1e6 > seconds * (subject.kind.starter ? NEARLY_QUICK : QUICK);
      if (!attempt || !this.#isSafe(attempt)) return;
      const history = host.historyOf(subject.name);
      const calls = [...history.calls];
      let [outcomes, share] = await timed(attempt);
      if (!this.#take(attempt, outcomes, () => ({ ...history, calls })) || raw === sizes.at(-1)) return;
      if (share >= QUICK && share < NEARLY_QUICK) [, share] = await timed(attempt);
      if (share < QUICK && !isSlow) continue;
      const what =
        share < QUICK ? 'the right value took long to work out' : 'a call took over a hundredth of its time limit';
      this.remarks.push(`With ${withCommas(rowCount(attempt.probe.calls[0]))} rows ${what}, so no more were tried.`);
      return;
    }
  }

  async #tryAll(attempts: Iterator<Attempt>): Promise<void> {
    const { host, subject, seconds } = this.running;
    let waiting: Attempt[] = [];
    const refill = (size: number): void => {
      for (let [numbers, cost] = [0, waiting.length]; cost < size && numbers < MOST_NUMBERS_IN_BATCH; ) {
        const next = attempts.next();
        if (next.done) return;
        if (!this.#isSafe(next.value)) continue;
        waiting.push(next.value);
        cost += next.value.cost;
        numbers += numbersIn(next.value.probe.calls);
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
        this.cases++;
        const values = this.#take(attempt, own, () => ({ ...history, calls: history.calls.slice(0, made) }));
        const sequel = values && attempt.probe.isDoubtful?.(values) && attempt.search.sequel?.(attempt.raw);
        if (sequel) waiting.push(...[attemptAt(attempt.search, sequel as Raw) ?? []].flat());
        made += own.length;
      }
      waiting = [...batch, ...waiting].filter((attempt) => this.#isSafe(attempt));
    }
  }

  /** Records what a case showed. Gives its results if it passed. */
  #take(attempt: Attempt, outcomes: CallOutcome[], before: () => FailedAttempt['before']): Assessment['values'] {
    const { values, fault, remark, unanswered } = assess(attempt, outcomes);
    if (remark) this.remarks.push(remark);
    if (unanswered) this.unanswered.push(unanswered);
    if (attempt.search.name === 'ordinary') this.shortfall += unanswered ? 1 : -1;
    if (fault && outcomes.some(processDied)) this.#deadly.push(attempt.traits);
    const failed = fault && failedAt(this.running, attempt, fault, values);
    if (values && !failed?.excused) this.#observe({ ...attempt, values });
    if (!failed) return values;
    const isNew = !this.failedAttempts.some((other) => sortOf(other) === sortOf(failed));
    if (isNew) this.failedAttempts.push({ ...failed, before: before() });
    return undefined;
  }

  #isSafe({ traits }: Attempt): boolean {
    return !this.#deadly.some((deadly) => deadly.every((trait) => traits.includes(trait)));
  }

  #observe(observation: Observation): void {
    const { search, probe, values } = observation;
    if (this.observations.length < MOST_OBSERVED.cases && this.#observed < MOST_OBSERVED.numbers && !search.larger) {
      this.observations.push(observation);
      this.#observed += numbersIn(probe.calls);
    }
    for (const call of probe.calls) this.tried.rows = Math.max(this.tried.rows, rowCount(call));
    if ('classes' in Object(observation.raw)) this.tried.classes.add(Object(observation.raw).classes);
    if (tierOf(observation.traits) !== 'ordinary') return;
    if (!this.decided.has('gradient') || this.running.subject.kind.decisive)
      for (const comparison of probe.decided?.(values) ?? []) this.decided.add(comparison);
  }
}
