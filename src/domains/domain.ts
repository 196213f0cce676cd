import type { Arbitrary } from 'fast-check';
import { CaseArbitrary } from '../search/arbitrary.ts';
import type { Raw, Shape } from '../search/shape.ts';

/** A case as a reader sees it: a table of atoms, and named parameters. */
export interface Shown {
  readonly atoms: readonly Readonly<Record<string, string>>[];
  readonly parameters: Readonly<Record<string, string>>;
}

/** What building a value learns about its case. */
export interface Remarks {
  /** The case says nothing about noise, as when every flip rate is 0. */
  trivial: boolean;
}

export interface Built<T> {
  readonly value: T;
  readonly trivial: boolean;
}

/** Thrown by `build` to leave a case out. It is no Error, because a stack trace would cost more than the case. */
const EXCLUDED = Symbol('excluded');

/** A space of values that a claim ranges over. */
export class Domain<T> {
  readonly shape: Shape;
  readonly build: (raw: Raw, remarks: Remarks) => T;
  readonly show: (raw: Raw, name: string) => Shown;

  constructor(shape: Shape, build: Domain<T>['build'], show: Domain<T>['show'] = showPlainly) {
    this.shape = shape;
    this.build = build;
    this.show = show;
  }

  /** The value of a case, or undefined if a filter leaves it out. */
  valueAt(raw: Raw): Built<T> | undefined {
    const remarks = { trivial: false };
    try {
      const value = this.build(raw, remarks);
      return { value, trivial: remarks.trivial };
    } catch (thrown) {
      if (thrown === EXCLUDED) return undefined;
      throw thrown;
    }
  }

  /** Converted values. Cases still shrink, and are shown, as they were before conversion. */
  map<U>(convert: (value: T) => U): Domain<U> {
    return new Domain(this.shape, (raw, remarks) => convert(this.build(raw, remarks)), this.show);
  }

  /** Only the values that `keep` accepts. Unlike a hypothesis, the condition is not audited. */
  filter(keep: (value: T) => boolean): Domain<T> {
    return this.map((value) => {
      if (keep(value)) return value;
      throw EXCLUDED;
    });
  }

  /** The same values, shown in a counterexample as `describe` gives them. */
  shownAs(describe: (value: T) => string): Domain<T> {
    return new Domain(this.shape, this.build, (raw, name) => ({
      atoms: [],
      parameters: { [name]: describe(this.build(raw, { trivial: false })) },
    }));
  }

  /** The domain for plain `fc.assert`. */
  get arbitrary(): Arbitrary<T> {
    return new CaseArbitrary(this.shape)
      .map((raw) => this.valueAt(raw))
      .filter((built) => built !== undefined)
      .map((built) => built.value);
  }
}

/** Fractions and words as they are, and lists in brackets. */
export function format(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(format).join(', ')})`;
  if (value === null || typeof value !== 'object' || value.toString !== Object.prototype.toString) return String(value);
  return `{${Object.entries(value)
    .map(([field, entry]) => `${field}: ${format(entry)}`)
    .join(', ')}}`;
}

function showPlainly(raw: Raw, name: string): Shown {
  return { atoms: [], parameters: { [name]: format(raw) } };
}
