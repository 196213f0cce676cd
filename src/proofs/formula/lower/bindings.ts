import type { Term } from '../../../notation/core.ts';
import type { Members } from './binders.ts';
import type { Marks } from './draws.ts';
import type { Extended } from './extended.ts';
import type { Member } from './variables.ts';

export type Of<Kind> = Extract<Term, { kind: Kind }>;

/** What the bound names stand for: an index under its id, and an outcome under "sample's id@draw". */
export interface Bindings {
  readonly members: ReadonlyMap<string, Member>;
  /** The draws over sets of any size that are under way. */
  readonly draws: readonly { readonly node: Of<'draws'>; readonly marks: Marks; readonly outer: Bindings }[];
}

export const NONE: Bindings = { members: new Map(), draws: [] };

export const bound = (outer: Bindings, keys: readonly (string | number)[], members: Members): Bindings => ({
  ...outer,
  members: new Map([...outer.members, ...keys.map((key, i): [string, Member] => [`${key}`, members[i]])]),
});

export type Lower = (node: Term, at: Bindings) => Extended;
