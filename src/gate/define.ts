// The types of a gate file, made from the kinds' own declarations.
import type { CLASS_CONVENTIONS, SHARED_CONVENTIONS, ValuesIn } from './kind/conventions.ts';
import type { Input } from './kind/input.ts';
import type { Kind } from './kind/kind.ts';
import type { KINDS } from './kinds/index.ts';

type List = ArrayLike<number>;

interface Results {
  number: number;
  'per-row': List;
  list: List;
  interval: List;
  matrix: ArrayLike<List>;
}

type RequiredIn<Own> = { [Name in keyof Own as Own[Name] extends { required: true } ? Name : never]: Own[Name] };
type Declarable<Own> = Partial<ValuesIn<Own & typeof SHARED_CONVENTIONS & typeof CLASS_CONVENTIONS>> &
  ValuesIn<RequiredIn<Own>>;
type Given<In> = { -readonly [Name in keyof In]: In[Name] extends Input<infer T> ? T : never };

type SubjectOf<K> =
  K extends Kind<infer Name, infer Own, infer In, infer Form>
    ? {
        readonly name: string;
        readonly kind: Name;
        /** Why it fails. It then does not fail the run until it starts to pass. */
        readonly knownFailure?: string;
        /** Seconds for one call. */
        readonly timeout?: number;
        /** Some inputs, such as `weights`, are passed only under a convention. */
        readonly run: (input: Given<In>) => Results[Form] | PromiseLike<Results[Form]>;
      } & ([keyof RequiredIn<Own>] extends [never]
        ? { readonly conventions?: Declarable<Own> }
        : { readonly conventions: Declarable<Own> })
    : never;

export type Subject = SubjectOf<(typeof KINDS)[number]>;

/** The subjects of a gate file. It only adds types: a plain array works too. */
export function defineGate(subjects: readonly Subject[]): readonly Subject[] {
  return subjects;
}
