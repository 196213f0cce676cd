// A formula's mathematics, printed from its tree in the layout of a page.
import type { ClaimHeading } from '../claims/result.ts';
import type { Layout } from '../notation/print/layout.ts';
import { mathText } from '../notation/print/unicode.ts';
import { type Expression, partsOf } from '../notation/syntax/tree.ts';

const everyPart = (expression: Expression): Expression[] => [expression, ...partsOf(expression).flatMap(everyPart)];

/** A result names a hypothesis, or a side of a comparison, by its text for the terminal. This finds it in the formula. */
export function printerFor({ syntax }: ClaimHeading, layout: Layout): (name: string) => string | undefined {
  const written = syntax ? [...syntax.shows, ...syntax.assumes, ...syntax.definitions.map(({ body }) => body)] : [];
  const sides = written.flatMap(everyPart).flatMap((part) => (part.kind === 'chain' ? part.operands : []));
  const byName = new Map([...written, ...sides].map((each) => [mathText(each), each]));
  return (name) => {
    const expression = byName.get(name);
    return expression && layout.expression(expression);
  };
}
