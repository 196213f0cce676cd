import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { claims } from '../properties/index.ts';

const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const pages = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.md'));
const notes = pages.filter((name) => name !== 'README.md' && name !== 'errata.md');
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

  test('the errata list each misprint, and name only claims that exist', () => {
    const listed = quoted(read('errata.md'));
    const misprints = ids.filter((id) => id.endsWith('-as-printed')).map((id) => id.replace('-as-printed', ''));
    expect(listed).toEqual(expect.arrayContaining(misprints));
    expect(ids).toEqual(expect.arrayContaining([...misprints, ...listed]));
  });

  test.each(pages)('the links of %s lead somewhere', (page) => {
    const targets = [...read(page).matchAll(/\]\(([^):#]+\.md)[^)]*\)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(new URL(target, import.meta.url)))).toEqual([]);
  });
});
