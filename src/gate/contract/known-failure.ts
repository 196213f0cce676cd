// A failure that a subject's author knows of, and does not want to stop the run.
import * as v from 'valibot';
import { suggestion } from '../../runtime/nearest.ts';
import type { Fault } from './probe.ts';
import { TRAITS, type Trait } from './tiers.ts';

/** With neither a check nor a trait, it excuses every fault. With both, a fault must have both. */
export interface KnownFailure {
  readonly reason: string;
  readonly check?: string;
  readonly trait?: Trait;
}

const REASON = 'must be the reason, as text, or { reason, check } or { reason, trait }';
const reason = v.pipe(v.string(REASON), v.nonEmpty(REASON));
const trait = v.picklist(TRAITS, ({ input }) => `has no trait "${input}": ${suggestion(`${input}`, TRAITS)}`);

/** A reason that is the name of a trait excuses only that trait. */
export const KNOWN_FAILURE: v.GenericSchema<unknown, KnownFailure> = v.pipe(
  v.unknown(),
  v.transform((data) =>
    typeof data === 'string' ? { reason: data, trait: TRAITS.find((each) => each === data) } : data,
  ),
  v.strictObject({ reason, check: v.optional(reason), trait: v.optional(trait) }, REASON),
);

export const isNarrow = (known: KnownFailure | undefined): known is KnownFailure =>
  known?.check !== undefined || known?.trait !== undefined;

export function excuses(
  known: KnownFailure | undefined,
  { check, explanation }: Pick<Fault, 'check' | 'explanation'>,
  traits: readonly string[],
): boolean {
  if (!known || (known.trait && !traits.includes(known.trait))) return false;
  return known.check === undefined || known.check === (explanation ?? check);
}
