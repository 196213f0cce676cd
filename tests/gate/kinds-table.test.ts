// docs/gate-kinds.md gets its list from the kinds' declarations. `npx vitest run kinds-table --update` rewrites them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { ROOT } from '../noisecheck.ts';

const PAGE = join(ROOT, 'docs/gate-kinds.md');
const DEFAULTS = { weights: false, input: 'logits', targets: 'labels', inputs: [] };
const code = (text) => `\`${text}\``;

function kindLine({ name, multiclass, inputs, result, conventions = {}, meaning }) {
  const always = Object.keys(inputs).filter((each) => !inputs[each].when || inputs[each].when(DEFAULTS));
  const own = Object.entries(conventions).map(([each, { required }]) => (required ? `**${code(each)}**` : code(each)));
  const head = `- ${code(name)}${multiclass ? 'ᴷ' : ''}${inputs.weights ? 'ʷ' : ''}`;
  const given = always.length > 0 ? code(always.join(', ')) : 'any';
  return `${head}: ${given} → ${result[1]}${own.length > 0 ? ` (${own.join(', ')})` : ''}: ${meaning}.\n`;
}

test('the list of kinds is that of the declarations', async () => {
  const kinds = KINDS.map(kindLine).join('');
  const rewritten = readFileSync(PAGE, 'utf8').replace(/^- `margin-loss`.*\n(- .*\n)*/m, () => kinds);
  expect(rewritten).toContain(kinds);
  await expect(rewritten).toMatchFileSnapshot(PAGE);
});
