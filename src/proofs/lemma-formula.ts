// A lemma's terms and facts, written as a reader would write them.
import type { Check, Side } from '../claims/facts.ts';
import { isList } from '../claims/judge.ts';
import { Term } from '../exact/term.ts';

const MOST_CHARACTERS = 2000;
const SYMBOLS: Readonly<Record<string, string>> = { '+': ' + ', '-': ' − ', '*': '·', '/': '/', '<': ' < ' };

/** "If given, then show". The variable xᵢ is called `names[i]`. */
export function formulaText(given: Check, show: Check, names: readonly string[]): string {
  const written = new Map<Term, string>();
  const cut = (text: string): string => (text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text);

  const term = (value: Term): string => {
    if (!written.has(value)) written.set(value, cut(compose(value)));
    return written.get(value) as string;
  };
  const compose = ({ head, operands }: Term): string => {
    if (head.startsWith('x')) return names[Number(head.slice(1))];
    if (operands.length === 0)
      return head.replace(
        /^(\(- )?\(\/ (\d+)\.0 (\d+)\.0\)+$/,
        (_, minus, n, d) => `${minus ? '−' : ''}${n}${d === '1' ? '' : `/${d}`}`,
      );
    if (head === 'ite') return `if ${term(operands[0])} then ${term(operands[1])} else ${term(operands[2])}`;
    const parts = operands.map((each) => (/^[^ ·/−]+$/.test(term(each)) ? term(each) : `(${term(each)})`));
    return parts.length === 1 ? `−${parts[0]}` : parts.join(SYMBOLS[head]);
  };
  const side = (value: Side): string =>
    isList(value) ? `(${value.map(side).join(', ')})` : term(Term.from(value as Term));
  const inner = (check: Check): string => `(${fact(check)})`;
  const fact = (check: Check): string => {
    if (typeof check === 'boolean') return `${check}`;
    if (isList(check)) return check.map(fact).filter(Boolean).join(' and ');
    if ('left' in check) return `${side(check.left)} ${check.relation} ${side(check.right)}`;
    if (check.relation === 'not') return `not ${inner(check.check)}`;
    if (check.relation === 'or') return `(${check.checks.map(inner).join(' or ')})`;
    if (check.relation === '⇒') return `(${inner(check.premise)} ⇒ ${inner(check.conclusion)})`;
    return check.relation === '⇔' ? `(${inner(check.first)} ⇔ ${inner(check.second)})` : '';
  };
  return cut(fact(given) ? `if ${fact(given)}, then ${fact(show)}` : fact(show));
}
