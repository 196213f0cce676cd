import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { claims } from '../properties/index.ts';

const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const pages = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.md'));
const notes = pages.filter((name) => !['README.md', 'errata.md', 'rules.md'].includes(name));
const ids = claims.map(({ id }) => id);

const quoted = (text) => [...text.matchAll(/`([a-z\d-]+)`/g)].map(([, word]) => word);
const covered = (note) => quoted((read(note).match(/^#+ .*$/gm) ?? []).join('\n'));

describe('the notes and the catalogue agree', () => {
  test("each claim is named in a heading of its topic's note", () => {
    const missing = claims.filter(
      ({ id, topic }) => !notes.includes(`${topic}.md`) || !covered(`${topic}.md`).includes(id),
    );
    expect(missing.map(({ id, topic }) => `${topic}.md: ${id}`)).toEqual([]);
  });

  test.each(notes)('%s covers claims, and only claims that exist', (note) => {
    expect(covered(note)).not.toEqual([]);
    expect(covered(note).filter((id) => !ids.includes(id))).toEqual([]);
    expect(read('README.md')).toContain(`(${note})`);
  });

  test('the page of errata says what the claims say', () => {
    const rows = [...read('errata.md').matchAll(/^\| \[`(.+?)`\]\S+ *\|(.*)\|$/gm)].map(([, id, cells]) =>
      [id, ...cells.split(/(?<!\\)\|/)].map((cell) => cell.trim().replace(/\\(.)/g, '$1')),
    );
    const declared = claims
      .filter(({ id, erratum }) => erratum || id.endsWith('-as-printed'))
      .map(({ id, erratum }) => [id.replace('-as-printed', ''), ...Object.values(erratum)]);
    expect(rows.sort()).toEqual(declared.sort());
    expect(ids).toEqual(expect.arrayContaining(quoted(read('errata.md'))));
  });

  test.each(pages)('the links of %s lead somewhere', (page) => {
    const targets = [...read(page).matchAll(/\]\(([^):#]+\.md)[^)]*\)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(new URL(target, import.meta.url)))).toEqual([]);
  });
});
