import { type Index, nodesOf, type Term } from './core.ts';
import { libraryScopes } from './elaborate/built-ins.ts';
import { extended } from './elaborate/scope.ts';
import { elaborate } from './elaborate/setting.ts';
import { Mistake, NotationError } from './syntax/mistake.ts';
import { parseLines } from './syntax/parse.ts';
import type { Definition } from './syntax/tree.ts';

export interface RowLoss {
  /** It is free in `label`. Its variables are v, or z and p. A `call` of `stop` has no derivative. */
  readonly core: Term;
  readonly label: Index;
  readonly uses: ReadonlySet<string>;
}

const FORMS = {
  margin: { lines: ['for v real'], names: 'y and v' },
  classes: { lines: ['classes K', 'for z(Y) real', 'for p(Y) simplex'], names: 'y, z, p, Y and K' },
};
const HEAD = 'let loss(y in Y) = ';
const FILE = 'formula';
const UNSUPPORTED = ['draws', 'loss'];

/** Throws a `NotationError` that points into `text`. */
export function readRowLoss(text: string, form: keyof typeof FORMS): RowLoss {
  const { lines, names } = FORMS[form];
  const row = text.replace(/#.*/g, '').replace(/\s/g, ' ');
  const start = { file: FILE, line: 1, column: 1 };
  try {
    const [[definition], outer] = [
      parseLines(['define stop(a) = a'], 'library') as Definition[],
      libraryScopes().users,
    ];
    const scope = extended(outer, 'stop', { kind: 'defined', definition, scope: outer, isLibrary: true });
    const parsed = parseLines([...lines, `${HEAD}${row}`], FILE);
    const { table } = elaborate(parsed, start, scope, { steps: 0 }).setting.lets[0];
    if (table?.indices.length !== 1) throw new Mistake(start, `it must be a number, in terms of ${names}`);
    const nodes = nodesOf([table.core]);
    const stray = nodes.find(({ kind }) => UNSUPPORTED.includes(kind));
    if (stray) throw new Mistake(stray.place, 'the loss of one row has no independent draws');
    const uses = new Set(nodes.flatMap((node) => (node.kind === 'variable' ? node.name : [])));
    return { core: table.core, label: table.indices[0], uses };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const reason = error.message.replace(
      /declare it on an earlier line.*/,
      `a formula has ${names}, and numbers for its parameters`,
    );
    throw new NotationError({ ...start, column: Math.max(1, error.place.column - HEAD.length) }, reason, row);
  }
}
