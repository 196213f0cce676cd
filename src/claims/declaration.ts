// What a claim must look like at run time. A file of claims need not have been type-checked.
import * as v from 'valibot';

const text = (field: string): v.GenericSchema =>
  v.pipe(v.string(`${field} must be text`), v.nonEmpty(`${field} must be text`));
const code = (field: string): v.GenericSchema => v.function(`${field} must be a function`);

/** A part with one message for all its faults, which says what the whole part should be. */
function part(schema: v.GenericSchema, message: string): v.GenericSchema {
  return v.optional(v.custom((value) => v.is(schema, value), message));
}

function fields(entries: v.ObjectEntries): v.GenericSchema {
  return v.strictObject(entries, ({ path, expected }) => {
    const field = path?.[0].key;
    return expected === 'never'
      ? `no field "${field}"; there are ${Object.keys(entries).join(', ')}`
      : `it needs "${field}"`;
  });
}

const ID = 'id must be letters, digits, ".", "-" or "_"';
const words = text('it');
const share = v.pipe(v.number(), v.minValue(0), v.ltValue(1));
const flag = v.optional(v.boolean());
const anyFields = v.record(v.string(), v.unknown());

const HEADING = {
  id: v.pipe(v.string(ID), v.regex(/^[\p{L}\d][\p{L}\d._-]*$/u, ID)),
  statement: text('statement'),
  topic: v.optional(v.string('topic must be text')),
  expected: v.optional(v.picklist(['holds', 'refuted', 'proved'], 'expected must be "holds", "refuted" or "proved"')),
  remark: v.optional(v.string('remark must be text')),
  erratum: part(
    v.union([v.strictObject({ printed: words, correct: words }), v.strictObject({ condition: words })]),
    'erratum must be { printed, correct } or { condition }',
  ),
};

const STATISTICAL = fields({
  ...HEADING,
  statistical: part(
    v.object({
      falseAlarm: v.pipe(share, v.gtValue(0)),
      power: v.union([words, v.object({ quick: words, thorough: words })]),
    }),
    'statistical needs falseAlarm in (0, 1) and power',
  ),
  simulate: code('simulate'),
});

const hypothesis = v.custom(
  (value) =>
    v.is(v.union([v.function(), v.strictObject({ holds: v.function(), without: v.optional(anyFields) })]), value),
  'each hypothesis must be a function, or { holds, without }',
);

const FOR_ALL = fields({
  ...HEADING,
  forAll: v.record(v.string(), v.unknown(), 'forAll must name its domains, as in { loss: losses }'),
  assuming: v.optional(
    v.record(v.string(), hypothesis, 'assuming must name its hypotheses, as in { "η < 1": condition }'),
  ),
  construct: v.optional(code('construct')),
  check: code('check'),
  nonTrivial: v.optional(code('nonTrivial')),
  reaches: part(v.record(v.string(), v.function()), 'reaches must name its conditions, as in { "a tie": condition }'),
  tight: part(
    v.union([v.boolean(), v.object({ along: words, at: v.function() })]),
    'tight must be true, or { along, at }',
  ),
  numeric: part(
    v.pipe(
      v.strictObject({ tolerance: share, relative: flag, absolute: flag, reason: words }),
      v.check(({ relative, absolute }) => !(relative && absolute)),
    ),
    'numeric needs a tolerance in [0, 1) and a reason, and may have relative: true or absolute: true',
  ),
  runs: part(v.pipe(v.number(), v.integer(), v.minValue(1)), 'runs must be a positive whole number'),
});

interface Declaration {
  readonly id: string;
  readonly forAll?: object;
  readonly assuming?: object;
}

function faultOf(declaration: Declaration): string | undefined {
  if ('proof' in declaration) return 'delete "proof": --prove works from the check itself';
  const { issues } = v.safeParse('statistical' in declaration ? STATISTICAL : FOR_ALL, declaration);
  // A misspelt field explains a missing one.
  if (issues) return (issues.find(({ expected }) => expected === 'never') ?? issues[0]).message;
  for (const [name, { without = {} }] of Object.entries(declaration.assuming ?? {})) {
    const stray = Object.keys(without).find((field) => !(field in (declaration.forAll as object)));
    if (stray) return `hypothesis "${name}" widens "${stray}", which forAll lacks`;
  }
  return undefined;
}

export function checkDeclaration(declaration: Declaration): void {
  const fault = faultOf(declaration);
  if (fault) throw new TypeError(`claim ${JSON.stringify(declaration.id) ?? 'without an id'}: ${fault}`);
}
