// Below 1 a tolerance is absolute, so it excuses any two tiny sides. That is right where they are what is left of
// greater numbers, as in a divergence near 0, and wrong where they are accurate, as in a tail bound. Rounding errors
// change their size and sign from one case to its neighbours. A real failure does not.
import { Rational } from '../exact/rational.ts';
import { partsOf, type Raw, replaceAt, type Shape } from '../search/cases/shape.ts';
import type { Numeric } from './claim.ts';
import { type Finding, judge } from './judge.ts';
import { doubleOf, LEAST_FULL_DOUBLE, order, pairsIn, type Tolerance } from './sides.ts';
import { type Judged, type Setting, tryCase } from './trial.ts';

/** The steps to neighbours, as shares of each value, double from the first to the last. */
const STEPS = { first: 2 ** -44, last: 1 / 2 };
/** A step this small changes an accurate side by less than a tenth. */
const TINY_STEP = 1e-9;
const LEAST_NEIGHBOURS = 3;
/** A greater tolerance allows for an approximation, whose error may well be compared with 0. */
const FOR_ROUNDING = 1e-9;
/** So many of the widest failures against 0 are followed to their ends, by so many halvings, where they must have shrunk to this share. */
const FADING = { cases: 12, halvings: 36, share: 1e-4 };

type Sides = readonly [number, number];

const signsOf = ([x, y]: Sides): string => [x, y, x - y].map(Math.sign).join();
const widthOf = ([x, y]: Sides): number => Math.abs(x - y);

interface Excused {
  readonly raw: Raw;
  isAlike(raw: Raw): boolean;
  /** Picks the comparison that is excused in such a case. */
  blamed(raw: Raw): () => Finding | undefined;
}

/** Whether the claim's tolerance has an absolute part that its author did not ask for by name. */
export const hasFloor = (numeric: Numeric | undefined): numeric is Numeric =>
  numeric !== undefined && !numeric.relative && !numeric.absolute && numeric.tolerance > 0;

/** The tolerance, without its absolute part for sides that differ grossly. */
function withoutFloor(numeric: Numeric, excusesZero: boolean): Tolerance {
  const admits = (x: number, y: number): boolean =>
    Math.abs(x - y) <= Math.sqrt(numeric.tolerance) * Math.max(Math.abs(x), Math.abs(y)) ||
    (excusesZero && Math.min(Math.abs(x), Math.abs(y)) < LEAST_FULL_DOUBLE);
  return { ...numeric, admits };
}

/** The sides that then break the check. */
function excusedSides({ check, holds }: Judged, numeric: Numeric, excusesZero: boolean): Sides | undefined {
  const strict = withoutFloor(numeric, excusesZero);
  const { truth, findings } = judge(check, strict);
  const { fact, negated } = findings.at(-1) ?? {};
  if (!holds || truth !== false || negated || !fact || !('left' in fact)) return undefined;
  const pair = pairsIn(fact.left, fact.right)?.find(([left, right]) => order(left, right, strict) !== 0);
  return pair && [doubleOf(pair[0]), doubleOf(pair[1])];
}

/** The case with each number changed by about this share of itself, where it can be. */
function moved(shape: Shape, raw: Raw, share: number): Raw {
  return partsOf(shape, raw).reduce((result: Raw, { shape: leaf, raw: value, path }, i) => {
    if (leaf.kind !== 'leaf' || !leaf.range) return result;
    // The values must not keep their ratios.
    const factor = 1 + share * (0.5 + ((i * 0.618) % 0.5));
    const next = value instanceof Rational ? value.mul(Rational.ofDouble(factor)) : Math.round(Number(value) * factor);
    return leaf.read(next) === undefined ? result : replaceAt(result, path, next);
  }, raw);
}

export class SmallSides {
  readonly #setting: Setting;
  readonly #numeric: Numeric;
  /** Each case that is seen pays for one neighbour. */
  #budget = 500;
  #holdsUnaided = false;
  /** Cases that fail against a side of 0: the first, and the widest. */
  readonly #zeroSided: Raw[] = [];
  readonly #widest: { raw: Raw; sides: Sides }[] = [];
  /** A case that fails steadily, and that only the absolute tolerance saves. */
  #found: Raw | undefined;

  constructor(setting: Setting, numeric: Numeric) {
    this.#setting = setting;
    this.#numeric = numeric;
  }

  note(raw: Raw, trial: Judged): void {
    this.#budget++;
    if (this.#found !== undefined || trial.trivial) return;
    const sides = excusedSides(trial, this.#numeric, false);
    this.#holdsUnaided ||= !sides;
    if (!sides) return;
    if (this.#zeroSided.length < 100) this.#zeroSided.push(raw);
    if (sides.includes(0) && !this.#widest.some((other) => widthOf(other.sides) === widthOf(sides))) {
      this.#widest.push({ raw, sides });
      this.#widest.sort((a, b) => widthOf(b.sides) - widthOf(a.sides)).splice(FADING.cases);
    }
    if (this.#budget > 0 && excusedSides(trial, this.#numeric, true) && this.#failsSteadily(raw, true))
      this.#found = raw;
  }

  /**
   * The case, and how to tell others like it. A side of 0 is usually all that is left of a difference, so it counts
   * only if the claim never holds without the absolute tolerance, or if the failure fades out where it ends.
   */
  get result(): Excused | undefined {
    const excusesZero =
      this.#found !== undefined || this.#numeric.tolerance > FOR_ROUNDING || (this.#holdsUnaided && !this.#fadesOut());
    const isAlike = (raw: Raw): boolean => this.#failsSteadily(raw, excusesZero);
    const raw = excusesZero ? this.#found : [...this.#zeroSided, ...this.#widest.map((each) => each.raw)].find(isAlike);
    const blamed = (each: Raw) => (): Finding | undefined =>
      judge((tryCase(this.#setting, each) as Judged).check, withoutFloor(this.#numeric, excusesZero)).findings.at(-1);
    return raw === undefined ? undefined : { raw, isAlike, blamed };
  }

  /** Null if the case is left out. */
  #sidesAt(raw: Raw, excusesZero: boolean): Sides | undefined | null {
    this.#budget--;
    const trial = tryCase(this.#setting, raw);
    return trial.outcome === 'judged' ? excusedSides(trial, this.#numeric, excusesZero) : null;
  }

  /** An accurate side passes through 0 where the failure begins. A term that rounding swallows goes at one jump. */
  #fadesOut(): boolean {
    let hasFaded = false;
    for (const { raw, sides } of this.#widest) {
      for (const direction of [1, -1]) {
        const left = this.#widthAtEnd(raw, sides, direction);
        if (left === undefined) continue;
        if (left > FADING.share * widthOf(sides)) return false;
        hasFaded ||= left > LEAST_FULL_DOUBLE / FADING.share;
      }
    }
    return hasFaded;
  }

  /** How wide the failure still is where it ends, if it ends near this case. */
  #widthAtEnd(raw: Raw, sides: Sides, direction: number): number | undefined {
    let [inside, outside, width] = [0, STEPS.first, widthOf(sides)];
    const failsAt = (step: number): boolean => {
      const others = this.#sidesAt(moved(this.#setting.domain.shape, raw, direction * step), false);
      if (others === null) return true;
      if (!others || signsOf(others) !== signsOf(sides)) return false;
      [inside, width] = [step, widthOf(others)];
      return true;
    };
    while (outside <= STEPS.last && failsAt(outside)) outside *= 2;
    if (outside > STEPS.last) return undefined;
    for (let i = 0; i < FADING.halvings; i++) {
      const step = (inside + outside) / 2;
      if (!failsAt(step)) outside = step;
    }
    return width;
  }

  /** Whether it fails alike on both sides of this case, out to where the sides have moved further than they are apart. */
  #failsSteadily(raw: Raw, excusesZero: boolean): boolean {
    const sides = this.#sidesAt(raw, excusesZero);
    if (!sides) return false;
    const farEnough = Math.min(Math.log(4), (4 * Math.abs(sides[0] - sides[1])) / Math.max(...sides.map(Math.abs)));
    return [1, -1].every((direction) => {
      let [last, agreeing, isConstant] = [JSON.stringify(raw), 0, true];
      for (let step = STEPS.first; step <= STEPS.last; step *= 2) {
        const neighbour = moved(this.#setting.domain.shape, raw, direction * step);
        if (JSON.stringify(neighbour) === last) continue;
        last = JSON.stringify(neighbour);
        const others = this.#sidesAt(neighbour, excusesZero);
        if (others === null) continue;
        if (!others || signsOf(others) !== signsOf(sides)) return false;
        const shift = Math.max(...others.map((side, i) => Math.abs(Math.log(side / sides[i])) || 0));
        if (step <= TINY_STEP && shift > 0.1) return false;
        isConstant &&= shift === 0;
        if (++agreeing >= LEAST_NEIGHBOURS && shift >= farEnough) return true;
      }
      // The rounding error of a constant is steady too.
      return agreeing >= LEAST_NEIGHBOURS && !(isConstant && sides.includes(0));
    });
  }
}
