// A formula of the catalogue, with some of the inequalities that it shows made a little stronger.
import { readdirSync, readFileSync } from 'node:fs';
import { formulas } from '../../dist/src/index.js';
import { notationText } from '../../dist/src/notation/print/text.js';
import { mathText } from '../../dist/src/notation/print/unicode.js';

const FOLDER = new URL('../../properties/', import.meta.url);

/** The greater side of each `<=` or `>=` whose label `isChosen` loses `share` of its size. Premises stay as they are. */
function tightenedText(formula, share, isChosen) {
  const inner = (part) => `(${tightenedText(part, share, isChosen)})`;
  const plain = (part) => `(${notationText(part)})`;
  const { kind, operator, left, right, operands, relations } = formula;
  if (operator === 'and') return `${inner(left)} and ${inner(right)}`;
  if (operator === '=>') return `${plain(left)} => ${inner(right)}`;
  if (formula.binder === 'all') {
    return notationText({ ...formula, body: { kind: 'name', name: '%' } }).replace('%', () => inner(formula.body));
  }
  if (kind !== 'chain') return notationText(formula);
  const links = relations.map((relation, i) => {
    const link = { ...formula, operands: operands.slice(i, i + 2), relations: [relation] };
    if (!['<=', '>='].includes(relation) || !isChosen(mathText(link))) return notationText(link);
    const [less, greater] = (relation === '<=' ? link.operands : link.operands.toReversed()).map(plain);
    // abs would double the branches of every proof.
    return `${less} <= ${greater} * (1 - ${share}) and ${less} <= ${greater} * (1 + ${share})`;
  });
  return links.join(' and ');
}

export function tightenedFormula({ id, formula }, share, part) {
  const isChosen = (label) => part === undefined || label === part;
  const path = readdirSync(FOLDER, { recursive: true }).find(
    (each) => each.split(/[\\/]/).at(-1) === formula.place.file,
  );
  const text = readFileSync(new URL(path, FOLDER), 'utf8');
  const [block] = text.slice(text.indexOf(`\nclaim ${id}\n`)).split('\n\n');
  // The chosen inequality may stand in a `let`.
  const setting = formula.lets.reduce((lines, { name, syntax: { body } }) => {
    const own = part === undefined ? '' : tightenedText(body, share, isChosen);
    if (!own || own === tightenedText(body, share, () => false)) return lines;
    return lines.replace(new RegExp(`(\\n {2}let ${name}\\b.*? = ).*(\\n {4}.*)*`), (_, head) => head + own);
  }, block);
  const lines = [
    text.slice(0, text.search(/^claim /m)),
    setting.replace(/\n {2}(show|tight|with|expect)\b.*(\n {4}.*)*/g, ''),
    ...formula.shows.map(({ syntax }) => `  show ${tightenedText(syntax, share, isChosen)}`),
  ];
  return formulas(lines.join('\n'), path)[0];
}
