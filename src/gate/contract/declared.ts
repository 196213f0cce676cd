// A subject's declaration, checked against its kind.
import * as v from 'valibot';
import { suggestion } from '../../runtime/nearest.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Conventions, coded } from './conventions.ts';
import { isMulticlass, type Kind } from './kind.ts';
import type { KnownFailure } from './known-failure.ts';
import { isHalf, PRECISIONS } from './precision.ts';
import { conventionsOf } from './shared-conventions.ts';

export interface Declared {
  readonly name: string;
  readonly kind: Kind;
  readonly conventions: Conventions;
  /** The conventions as the user wrote them. */
  readonly written?: object;
  readonly knownFailure?: KnownFailure;
  /** Seconds for one call. */
  readonly timeout?: number;
}

/** The fields of an object that has no others. A stray field is reported first, since it may be a missing one mistyped. */
export function readFields<Entries extends v.ObjectEntries>(
  entries: Entries,
  data: unknown,
  say: { stray(field: string): string; missing(field: string): string },
): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
  const read = v.safeParse(v.strictObject(entries), data);
  if (read.success) return read.output;
  const issue = read.issues.find(({ expected }) => expected === 'never') ?? read.issues[0];
  const field = `${issue.path?.[0].key}`;
  if (!Object.hasOwn(entries, field)) throw new Error(say.stray(field));
  throw new Error(issue.input == null && issue.path?.length === 1 ? say.missing(field) : `"${field}" ${issue.message}`);
}

/** Why these conventions do not go together, if they do not. `given` are those that the user wrote. */
function refusalOf(kind: Kind, conventions: Conventions, given: Record<string, unknown>): string | undefined {
  const [{ name, hasFormula, result, inputs }, isBinary] = [kind, !isMulticlass(kind, conventions)];
  const { precision, arrays, maskedLogit, whenEmpty, ignoreLabel, weights, formula, reference } = conventions;
  if (weights && !inputs.weights) return `${name} takes no weights`;
  if (conventions.labels === 'pm1' && !isBinary) return `${name} has the labels 0 to K − 1, not "pm1"`;
  if (given.classes && given.maxClasses && given.classes !== given.maxClasses)
    return '"classes" fixes K, so leave out "maxClasses"';
  if (isBinary && [0, 1].some((label) => coded(label, conventions) === ignoreLabel))
    return `"ignoreLabel" must differ from both labels, and ${ignoreLabel} is one of them`;
  if (formula !== undefined && (given.loss != null || reference))
    return `"formula" stands in place of ${reference ? 'a reference' : '"loss"'}: give one of them`;
  if (isHalf(precision) && !hasFormula && result[0] !== 'loss') return `${name} counts more rows than ${precision} can`;
  if (precision === 'bfloat16' && arrays === 'numpy') return 'NumPy has no bfloat16';
  if (maskedLogit && (conventions.input === 'probabilities' || -maskedLogit > PRECISIONS[precision].greatest))
    return `"maskedLogit" must be a logit, and one that ${precision} can hold`;
  if (whenEmpty !== undefined && ignoreLabel === undefined && !weights)
    return '"whenEmpty" needs "ignoreLabel" or "weights", to leave rows out';
  return kind.refusal?.(conventions);
}

/** Throws an error that names the convention at fault. */
export function readConventions(kind: Kind, declared: unknown, hasReference = false): Conventions {
  if (hasReference && !kind.hasFormula) throw new Error(`${kind.name} has no right value for a reference to replace`);
  const table = conventionsOf(kind);
  const known = Object.keys(table);
  const entries = mapFields(table, ({ schema, required, withReference }) =>
    required && !((hasReference || Object(declared).formula != null) && withReference) ? schema : v.nullish(schema),
  );
  const given = readFields(entries, declared, {
    missing: (name) =>
      `${kind.name} needs the convention "${name}": ${table[name].values}${'formula' in table ? ', or a "formula"' : ''}`,
    stray(name) {
      const hint = suggestion(name, [...known, 'knownFailure'], `it has ${known.join(', ')}`);
      return `${kind.name} has no convention "${name}": ${hint}${hint.includes('knownFailure') ? ' It goes beside the name and kind' : ''}`;
    },
  });
  const chosen = mapFields(table, (each, name) => given[name] ?? each.fallback ?? each.withReference) as Conventions;
  const stated: Conventions = {
    ...chosen,
    tolerance: chosen.tolerance ?? kind.tolerance ?? PRECISIONS[chosen.precision].tolerance,
    ...(hasReference && { reference: true }),
    ...(chosen.arrays === 'torch' && 'gradient' in table && given.gradient == null && { gradient: true }),
  };
  const conventions = { ...stated, ...kind.implied?.(stated) } as Conventions;
  const refusal = refusalOf(kind, conventions, given);
  if (refusal) throw new Error(refusal);
  return conventions;
}

/** The claim that a subject's kind rests on, and what right means for it. */
export function claimOf({ kind, conventions }: Omit<Declared, 'name'>): { claim?: string; statement: string } {
  const { id, statement: meaning = kind.meaning } = kind.claim?.(conventions) ?? {};
  const { reference, reduction, scale = 1 } = conventions;
  const words = { sum: 'the sum of', none: 'for each row,', rows: 'over the number of rows, the sum of' };
  const reduced = words[reduction as keyof typeof words] ?? 'the mean of';
  const right = reference ? 'what its reference gives' : meaning.replace(/^the mean of/, reduced);
  const statement = scale === 1 ? right : `${right}; all times ${scale}`;
  return { claim: reference || conventions.formula ? undefined : id, statement };
}
