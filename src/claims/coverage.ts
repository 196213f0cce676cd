// What a search for a counterexample has looked at, and whether that is enough to say that the claim holds.
import type { CaseMeasures } from '../search/cases/measure.ts';
import { type Family, partsOf, type Raw, type RawRecord, type Shape } from '../search/cases/shape.ts';
import { boundsIn, type Finding, truthOf } from './judge.ts';
import type { ClaimResult } from './result.ts';
import { showCase } from './show-case.ts';
import { differenceOf, ratioOf } from './sides.ts';
import { askAlone, type Judged, type Setting, seemsToFail } from './trial.ts';

/** Fewer non-trivial cases than this share of those asked for, or fewer of a named kind, make a claim vacuous. */
const LEAST_NON_TRIVIAL = 0.05;
const LEAST_REACHED = 0.005;
/** Counting stops here, so that memory does not grow with the number of cases. */
const MOST_DISTINCT = 100_000;
const SAME_RATIO = 1e-9;
/** So many of the first undecided cases are asked whether their sides are in truth equal. */
const MOST_SUSPECTS = 20;

/** The families whose every choice must be reached. */
function familiesIn(shape: Shape): Family[] {
  if (shape.kind === 'leaf') return [];
  if (shape.kind === 'list') return shape.max > 0 ? familiesIn(shape.item) : [];
  const below = (shape.kind === 'fields' ? [shape.fields] : shape.members).flatMap(Object.values).flatMap(familiesIn);
  return shape.kind === 'family' && !shape.optional ? [shape, ...below] : below;
}

export class SearchCoverage {
  /** Listed and random cases that met the hypotheses. */
  cases = 0;
  /** The first of those that is not trivial. */
  first: Raw | undefined;
  #nonTrivialCases = 0;
  #guidedCases = 0;
  #mostAtoms = 0;
  #hasDoubles = false;
  #undecidedCases = 0;
  /** Drawn cases that would fail if the sides that could not be told apart were equal. */
  #unseparatedCases = 0;
  readonly #suspects: { raw: Raw; trial: Judged }[] = [];
  #tooCostly: { cases: number; reason: string } | undefined;
  #extent: number[] = [];
  #closest: { raw: Raw; ratio: number; values: number; at: number } | undefined;
  readonly #setting: Setting;
  readonly #distinct = new Set<number>();
  readonly #reached: Map<string, number>;
  readonly #unreached: Map<Shape, Set<unknown>>;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#reached = new Map(Object.keys(setting.claim.reaches ?? {}).map((name) => [name, 0]));
    this.#unreached = new Map(familiesIn(setting.domain.shape).map((each) => [each, new Set(each.options.simplest)]));
  }

  noteSkipped(tooCostly: string | undefined): void {
    if (tooCostly) this.#tooCostly = { reason: tooCostly, cases: (this.#tooCostly?.cases ?? 0) + 1 };
  }

  noteExtent({ values }: Judged): void {
    const { hooks } = this.#setting.claim;
    if (hooks) this.#extent = hooks.extent.of(values).map((size, i) => Math.max(size, this.#extent[i] ?? 0));
  }

  get closestRatio(): number {
    return this.#closest?.ratio ?? 0;
  }

  get skippedCostly(): boolean {
    return this.#tooCostly !== undefined;
  }

  /** Only a listed or random case comes with its measures. */
  note(raw: Raw, trial: Judged, drawn: CaseMeasures | undefined): void {
    const { claim } = this.#setting;
    if (!drawn) this.#guidedCases++;
    else {
      this.cases++;
      if (this.#distinct.size < MOST_DISTINCT) this.#distinct.add(drawn.fingerprint);
      this.#mostAtoms = Math.max(this.#mostAtoms, drawn.atoms);
    }
    this.#hasDoubles ||= trial.doubles === 'doubles';
    if (trial.truth === undefined && drawn) this.#undecidedCases++;
    if (trial.isUndecided && drawn && this.#unseparatedCases++ < MOST_SUSPECTS) this.#suspects.push({ raw, trial });
    if (trial.trivial || !trial.holds) return;
    this.noteExtent(trial);
    for (const bound of boundsIn(trial.findings, ['≤', '<'])) {
      const ratio = ratioOf(differenceOf(bound.fact, undefined));
      const best = this.#closest ?? { ratio: 0, values: 0 };
      const values = drawn?.values ?? best.values;
      // Of cases that differ only by rounding, the smallest is kept.
      const margin = values < best.values ? 1 - SAME_RATIO : 1 + SAME_RATIO;
      // An inequality that fails, in a check that holds, is one branch of an `or`.
      if (ratio > best.ratio * margin && truthOf(bound.fact, claim.numeric) !== false) {
        this.#closest = { raw, ratio, values, at: trial.findings.indexOf(bound) };
      }
    }
    if (!drawn) return;
    this.#nonTrivialCases++;
    this.first ??= raw;
    for (const [name, condition] of Object.entries(claim.reaches ?? {})) {
      if (askAlone(condition, trial.values, name)) this.#reached.set(name, (this.#reached.get(name) as number) + 1);
    }
    for (const [family, choice] of this.#newChoicesIn(raw)) {
      const left = this.#unreached.get(family);
      if (left?.delete(choice) && left.size === 0) this.#unreached.delete(family);
    }
  }

  get lacksChoice(): boolean {
    return this.#unreached.size > 0;
  }

  hasNewChoice(raw: Raw): boolean {
    return this.#newChoicesIn(raw).length > 0;
  }

  #newChoicesIn(raw: Raw): [Shape, unknown][] {
    if (!this.lacksChoice) return [];
    return partsOf(this.#setting.domain.shape, raw).flatMap(({ shape, raw: part }) => {
      const choice = shape.kind === 'family' && (part as RawRecord)[shape.tag];
      return this.#unreached.get(shape)?.has(choice) ? [[shape, choice]] : [];
    });
  }

  /** A case that most likely breaks a strict inequality, though no enclosure can prove that its sides are equal. */
  get suspect(): Raw | undefined {
    return this.#suspects.find(({ trial }) => seemsToFail(this.#setting, trial))?.raw;
  }

  /** Why the claim was not really tested, if it was not. `runs` is undefined if every case was tried. */
  shortfall(runs: number | undefined): string | undefined {
    const isEnough = (count: number, share: number): boolean => count >= (runs === undefined ? 1 : share * runs);
    // Sides that differ too little to be told apart count as tested, as they do for ≤, once some case has shown a gap.
    const tested = this.#nonTrivialCases && this.#nonTrivialCases + this.#unseparatedCases;
    if (!isEnough(tested, LEAST_NON_TRIVIAL)) {
      const why = [
        this.#unseparatedCases > 0 &&
          `in ${this.#unseparatedCases}, sides that must differ agree to 450 digits: divide out what they share, or narrow a range`,
        this.#tooCostly && `${this.#tooCostly.cases} others were too costly: ${this.#tooCostly.reason}`,
      ];
      const counts = `${this.cases} cases met the hypotheses, and only ${this.#nonTrivialCases} of them were non-trivial`;
      return [counts, ...why.filter(Boolean)].join('; ');
    }
    const [name, count] = [...this.#reached].find(([, reached]) => !isEnough(reached, LEAST_REACHED)) ?? [];
    if (name !== undefined) return `only ${count} cases reached "${name}"`;
    const [[family, choices] = []] = this.#unreached;
    if (!choices) return undefined;
    return `no non-trivial case with ${(family as Family).tag} = ${[...choices].join(' or ')} met the hypotheses. Drop that choice, or build its cases to meet them`;
  }

  get counts(): Pick<ClaimResult, 'cases' | 'distinctCases' | 'guidedCases' | 'mostAtoms'> {
    const mostAtoms = this.#setting.claim.hooks ? undefined : this.#mostAtoms || undefined;
    return { cases: this.cases, distinctCases: this.#distinct.size, guidedCases: this.#guidedCases, mostAtoms };
  }

  /** What is only worth saying of a claim that was not refuted. */
  get findings(): Pick<ClaimResult, 'nonTrivialCases' | 'closest' | 'reached' | 'undecidedCases' | 'costlyCases'> & {
    evidence?: 'numeric';
  } {
    const [closest, { hooks }] = [this.#closest, this.#setting.claim];
    const pick = (all: readonly Finding[]): Finding | undefined => all[closest?.at ?? 0];
    return {
      ...(this.#hasDoubles && { evidence: 'numeric' }),
      reached: hooks && this.#extent.map((greatest, i) => ({ name: hooks.extent.names[i], greatest })),
      undecidedCases: this.#undecidedCases || undefined,
      costlyCases: this.#tooCostly?.cases,
      nonTrivialCases: this.#nonTrivialCases,
      closest: closest && {
        ratio: Number(closest.ratio.toPrecision(15)),
        ...showCase(this.#setting, closest.raw, pick),
      },
    };
  }
}
