// docs/gate-kinds.md gets its tables from the kinds' declarations. `npx vitest run kinds-table --update` rewrites them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { ROOT } from '../noisecheck.ts';

const PAGE = join(ROOT, 'docs/gate-kinds.md');
const DEFAULTS = { weights: false, input: 'logits', targets: 'labels', inputs: [] };
const code = (text) => `\`${text}\``;

/** Padded as the formatter pads it. */
function table(head, body) {
  const rows = [head, ...body].map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')));
  const widths = head.map((_, j) => Math.max(...rows.map((cells) => cells[j].length)));
  const lines = rows.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((cells) => `| ${cells.map((cell, j) => cell.padEnd(widths[j])).join(' | ')} |\n`).join('');
}

function kindRow({ name, multiclass, inputs, result, conventions = {}, meaning }) {
  const always = Object.keys(inputs).filter((each) => !inputs[each].when || inputs[each].when(DEFAULTS));
  const own = Object.entries(conventions).map(([each, { required }]) => (required ? `**${code(each)}**` : code(each)));
  const marks = `${multiclass ? 'ᴷ' : ''}${inputs.weights ? 'ʷ' : ''}`;
  return [
    `${code(name)} ${marks}`.trim(),
    `${always.length > 0 ? code(always.join(', ')) : 'any'} → ${result[1]}`,
    own.join(', '),
    meaning,
  ];
}

test('the table of kinds is that of the declarations', async () => {
  const kinds = table(['Kind', 'Inputs → result', 'Own conventions', 'Right means'], KINDS.map(kindRow));
  const page = readFileSync(PAGE, 'utf8');
  const rewritten = page.replace(/^\| Kind +\| Inputs.*\n(\|.*\n)*/m, () => kinds);
  expect(rewritten).toContain(kinds);
  await expect(rewritten).toMatchFileSnapshot(PAGE);
});
