// The way in: `readFormulas(text, file)` for a file of claims, and `readExpression(text, file)` for one expression.
// Both give plain data (formula.ts) around trees of the core (core.ts). On any mistake they throw a `NotationError`,
// whose message is ready to print.

import { boundBy } from './core.ts';
import { erratumOf, sequenceOf } from './elaborate/annotations.ts';
import { libraryScopes } from './elaborate/built-ins.ts';
import { extended, requireKnownNames, type Scope } from './elaborate/scope.ts';
import { elaborate, reserve } from './elaborate/setting.ts';
import { Plan } from './evaluate/plan.ts';
import type { Formula, Objective } from './formula.ts';
import { LIMITS } from './limits.ts';
import { Mistake, quoting } from './syntax/mistake.ts';
import { parseLines } from './syntax/parse.ts';
import type { Definition, Line, Place } from './syntax/tree.ts';

export { NotationError, placeText } from './syntax/mistake.ts';

const OUTER_LINES = ['claim', 'define', 'topic'];

/** The claims of a file, in order. `file` is only used to name places. */
export function readFormulas(text: string, file: string): Formula[] {
  return quoting(text, (rows) => {
    const formulas: Formula[] = [];
    const [ids, names, spent] = [new Map<string, Place>(), new Map<string, Place>(), { steps: 0 }];
    let scope = libraryScopes().users;
    let topic: string | undefined;
    for (const [head, ...lines] of blocksOf(parseLines(rows, file))) {
      if (head.kind === 'define') scope = withDefinition(head, scope, names);
      else if (head.kind === 'topic') topic = head.text;
      else if (head.kind === 'claim') {
        const { id, place } = head;
        if (ids.has(id)) throw new Mistake(place, `there is already a claim "${id}", on line ${ids.get(id)?.line}`);
        ids.set(id, place);
        refuse(lines, ['of'], 'a claim has "show" lines, and no "of"');
        requireOnce(lines, ['classes', 'expect', 'tight', 'printed', 'correct', 'condition']);
        const { setting, shows } = elaborate(lines, place, scope, spent);
        if (shows.length === 0) throw new Mistake(place, `the claim "${id}" has no "show" line`);
        const formula: Formula = {
          id,
          ...(topic !== undefined && { topic }),
          remarks: lines.flatMap((line) => (line.kind === 'remark' ? [line.text] : [])),
          expectation: lines.find((line) => line.kind === 'expect')?.outcome ?? 'holds',
          tight: lines.some((line) => line.kind === 'tight'),
          ...erratumOf(lines),
          ...sequenceOf(lines, setting, scope, spent),
          ...setting,
          shows,
        };
        formulas.push(affordable(formula));
      }
    }
    return formulas;
  });
}

/** The lines of a claim, with one `of EXPRESSION` in place of `show`. It needs no `claim` line, and no indentation. */
export function readExpression(text: string, file: string): Objective {
  return quoting(text, (rows) => {
    const lines = parseLines(rows, file);
    refuse(
      lines,
      ['show', 'expect', 'tight', 'with'],
      'an expression has one "of" line, and no "show", "expect" or "tight"',
    );
    requireOnce(lines, ['claim', 'classes', 'of']);
    const names = new Map<string, Place>();
    let scope = libraryScopes().users;
    for (const line of lines) if (line.kind === 'define') scope = withDefinition(line, scope, names);
    const place = lines[0]?.place ?? { file, line: 1, column: 1 };
    const { setting, ofs } = elaborate(lines, place, scope, { steps: 0 });
    if (ofs.length === 0) throw new Mistake(place, 'the expression is missing: add a line such as "of a * (1 - a)"');
    return affordable({ ...setting, of: ofs[0] });
  });
}

/** Refuses what no case could evaluate, at the outermost loop that is to blame. */
function affordable<T extends Formula | Objective>(setting: T): T {
  const plan = new Plan(setting);
  if (plan.work({}) <= LIMITS.work) return setting;
  const runs = new Map(plan.workByNode({}));
  const loop = [...runs.keys()].find(
    (node) => boundBy(node).length > 0 && 'body' in node && (runs.get(node.body) ?? 0) > LIMITS.work / 100,
  );
  throw new Mistake(
    (loop ?? setting).place,
    `this takes more than ${LIMITS.work} operations even for the smallest sets`,
  );
}

/** Each line in column 1, with the indented lines below it. */
function blocksOf(lines: readonly Line[]): Line[][] {
  const blocks: Line[][] = [];
  for (const line of lines) {
    const { kind, place } = line;
    const block = blocks.at(-1);
    if (OUTER_LINES.includes(kind)) {
      const advice = kind === 'define' ? ': within a claim, write "let"' : '';
      if (place.column > 1) throw new Mistake(place, `"${kind}" starts in column 1${advice}`);
      blocks.push([line]);
    } else if (block?.[0].kind !== 'claim') {
      const advice = kind === 'let' ? ', or write "define"' : '';
      throw new Mistake(place, `"${kind}" belongs to a claim: put a line "claim ID" above it${advice}`);
    } else if (place.column === 1) throw new Mistake(place, `indent this line, since "${kind}" belongs to a claim`);
    else block.push(line);
  }
  return blocks;
}

function withDefinition(definition: Definition, scope: Scope, names: Map<string, Place>): Scope {
  reserve(names, definition.name);
  requireKnownNames(definition, scope);
  return extended(scope, definition.name.name, { kind: 'defined', definition, scope, isLibrary: false });
}

function refuse(lines: readonly Line[], kinds: readonly Line['kind'][], reason: string): void {
  const stray = lines.find(({ kind }) => kinds.includes(kind));
  if (stray) throw new Mistake(stray.place, reason);
}

function requireOnce(lines: readonly Line[], kinds: readonly Line['kind'][]): void {
  for (const kind of kinds) {
    const [first, second] = lines.filter((line) => line.kind === kind);
    if (second) throw new Mistake(second.place, `"${kind}" is already given, on line ${first.place.line}`);
  }
}
