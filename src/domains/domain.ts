import { CaseArbitrary, type PortableArbitrary } from '../search/cases/arbitrary.ts';
import { readCase } from '../search/cases/read-case.ts';
import type { Raw, Shape } from '../search/cases/shape.ts';
import { type Shown, showConverted, showData } from './shown.ts';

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
export const EXCLUDED = Symbol('excluded');

/** A space of values that a claim ranges over. */
export class Domain<T> {
  readonly shape: Shape;
  readonly build: (raw: Raw, remarks: Remarks) => T;
  readonly show: (raw: Raw, name: string) => Shown;

  constructor(shape: Shape, build: Domain<T>['build'], show: Domain<T>['show'] = showData) {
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

  /** A case as JSON. */
  save(raw: Raw): unknown {
    return JSON.parse(JSON.stringify(raw));
  }

  /** The case that `save` gave. Throws an error that names the field if it does not belong here. */
  open(saved: unknown, field = 'values'): Raw {
    return readCase(this.shape, saved, field);
  }

  /** Converted values. A counterexample shows them as converted, and shrinks as it did before. */
  map<U>(convert: (value: T) => U): Domain<U> {
    const { build } = this;
    const show: Domain<U>['show'] = (raw, name) => {
      const before = build(raw, { trivial: false });
      const after = convert(before);
      const origin = (): Shown => this.show(raw, name);
      // A class instance that was only added to is still what its own domain shows best.
      const isKept = Object.is(after, before) && ![Object, Array].includes(Object(after).constructor);
      return isKept ? origin() : showConverted(after, name, origin);
    };
    return new Domain(this.shape, (raw, remarks) => convert(build(raw, remarks)), show);
  }

  /** Only the values that `keep` accepts. Unlike a hypothesis, the condition is not audited. */
  filter(keep: (value: T) => boolean): Domain<T> {
    const { shape, build } = this.map((value) => {
      if (keep(value)) return value;
      throw EXCLUDED;
    });
    return new Domain(shape, build, this.show);
  }

  /** The same values, shown in a counterexample as `describe` gives them. */
  shownAs(describe: (value: T) => string): Domain<T> {
    return new Domain(this.shape, this.build, (raw, name) => ({
      atoms: [],
      parameters: { [name]: describe(this.build(raw, { trivial: false })) },
    }));
  }

  /** The domain for plain `fc.assert`. */
  get arbitrary(): PortableArbitrary<T> {
    return new CaseArbitrary(this.shape)
      .map((raw) => this.valueAt(raw))
      .filter((built) => built !== undefined)
      .map((built) => built.value) as unknown as PortableArbitrary<T>;
  }
}
