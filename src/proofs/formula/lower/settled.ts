import { type Index, nodesOf, type Proposition, type Term } from '../../../notation/core.ts';

const isConstant = (node: Term): boolean =>
  nodesOf([node]).every(({ kind }) => kind === 'number' || kind === 'size' || kind === 'apply');

/** The variables that a hypothesis equates with a constant, at all their members. `every` are the indices of `all` around it. */
export function settledBy(node: Proposition, every: readonly Index[] = []): [name: string, value: Term][] {
  if (node.kind === 'and') return [node.left, node.right].flatMap((part) => settledBy(part, every));
  if (node.kind === 'all') return node.index.domain.kind === 'set' ? settledBy(node.body, [...every, node.index]) : [];
  if (node.kind !== 'compare' || node.relation !== '=') return [];
  const [own, value] = isConstant(node.left) ? [node.right, node.left] : [node.left, node.right];
  if (own.kind !== 'variable' || !isConstant(value)) return [];
  const isEverywhere = own.at.every(
    (member, i) => member.kind === 'index' && every.includes(member.index) && own.at.indexOf(member) === i,
  );
  return isEverywhere ? [[own.name, value]] : [];
}
