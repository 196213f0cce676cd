// The types of a gate file, made from the kinds' own declarations.
import type { SHARED, ValuesIn } from './contract/conventions.ts';
import type { Input } from './contract/input.ts';
import type { Kind, ResultForm } from './contract/kind.ts';
import type { KnownFailure } from './contract/known-failure.ts';
import type { KINDS } from './kinds/index.ts';

type List = ArrayLike<number>;
type LossValue = number | List;

interface Results {
  number: number;
  'per-row': List;
  list: List;
  interval: List;
  matrix: ArrayLike<List>;
  any: unknown;
  loss: LossValue | { readonly value: LossValue; readonly gradient: List | ArrayLike<List> };
}

type RequiredIn<Own> = { [Name in keyof Own as Own[Name] extends { required: true } ? Name : never]: Own[Name] };
/** Which shared conventions a kind has is checked when the gate runs. */
type Declarable<Own> = Partial<ValuesIn<Own & Omit<typeof SHARED, keyof Own>>>;
type Given<In> = { -readonly [Name in keyof In]: In[Name] extends Input<infer T> ? T : never };
/** Some inputs, such as `weights`, are passed only under a convention. */
type Run<In, Form extends ResultForm> = (input: Given<In>) => Results[Form] | PromiseLike<Results[Form]>;

type SubjectOf<K, Named> =
  K extends Kind<infer Name, infer Own, infer In, infer Form>
    ? {
        readonly name: string;
        readonly kind: Named extends true ? Name : K;
        /** Why it fails. It then does not fail the run until it starts to pass. */
        readonly knownFailure?: string | KnownFailure;
        /** Seconds for one call. */
        readonly timeout?: number;
        readonly run: Run<In, Form>;
        /** A plainly right function, which replaces the kind's right value. */
        readonly reference?: Run<In, Form>;
        readonly conventions?: Declarable<Own>;
      } & ([keyof RequiredIn<Own>] extends [never]
        ? unknown
        :
            | { readonly conventions: ValuesIn<RequiredIn<Own>> }
            | { readonly reference: unknown }
            | { readonly conventions: { readonly formula: string } })
    : never;

/** A subject of a built-in kind, or of one of the kinds `Own`. */
export type Subject<Own = never> = SubjectOf<(typeof KINDS)[number], true> | SubjectOf<Own, false>;

/** The subjects of a gate file. It only adds types: a plain array works too. */
export function defineGate<Own = never>(subjects: readonly Subject<Own>[]): readonly Subject<Own>[] {
  return subjects;
}
