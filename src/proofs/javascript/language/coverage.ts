// Istanbul measures coverage by adding counters such as `cov_1a2b().s[3]++` to the source. Nothing in a check reads
// them, so a proof leaves them as they are.
import type * as js from 'acorn';
import { isPrimitive, Sealed } from '../symbolic/values.ts';

export const COUNTED = new Sealed('number', 'a coverage counter', 'do not read it');

export function isCoverageCounter({ argument }: js.UpdateExpression, evaluate: (node: js.Node) => unknown): boolean {
  let root: js.Expression | js.Super = argument;
  while (root.type === 'MemberExpression' && (!root.computed || root.property.type === 'Literal')) root = root.object;
  if (root.type !== 'CallExpression' || root.callee.type !== 'Identifier' || !root.callee.name.startsWith('cov_')) {
    return false;
  }
  const counters = evaluate(root);
  if (!isPrimitive(counters) && Object.hasOwn(counters as object, 'statementMap')) return true;
  throw COUNTED.refusal('++');
}
