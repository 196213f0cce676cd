// Every link in the Markdown, and every page that the code names, leads somewhere. The manual stays short.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './noisecheck.ts';

const IGNORED = /^(node_modules|dist|reports|fixtures|__pycache__|\.(?!ci$).*)$/;
const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !IGNORED.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]));
const files = filesIn('.');
const pages = filesIn('docs').filter((file) => file.endsWith('.md'));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const prose = (path) => read(path).replace(/^```.*?^```$/gms, '');

/** As GitHub makes them. */
const anchorsOf = (path) =>
  [...prose(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(path, anchor) {
  return existsSync(join(ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor));
}

const linksOf = (page) =>
  [
    ...prose(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\(([^\s):#]*)(?:#([^\s)]+))?\)/g),
  ].map(([, path, anchor]) => ({ from: page, path: path ? join(dirname(page), path) : page, anchor }));

const mentionsIn = (file) =>
  [...read(file).matchAll(/(?<![\w/])((?:docs|proofs-notes)\/[a-z-]+\.md)(?:#([\w-]+))?/g)].map(([, path, anchor]) => ({
    from: file,
    path,
    anchor,
  }));

function expectNoneBroken(links) {
  expect(links).not.toEqual([]);
  expect(links.filter(({ path, anchor }) => !leadsSomewhere(path, anchor))).toEqual([]);
}

test('relative links and their anchors resolve', () => {
  expectNoneBroken(files.filter((file) => file.endsWith('.md')).flatMap(linksOf));
});

test('the pages that code, comments and messages name exist', () => {
  expectNoneBroken(files.filter((file) => /\.(ts|m?js|py|c|sh|claims|toml|md)$/.test(file)).flatMap(mentionsIn));
});

test('every page of the manual can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) {
    for (const { path } of linksOf(page)) if (pages.includes(path)) reached.add(path);
  }
  expect(pages.filter((page) => !reached.has(page))).toEqual([]);
});

test('the README and the docs stay within 16,000 words, as wc counts them', () => {
  const words = ['README.md', ...pages].flatMap((page) => read(page).match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(16_000);
});

test('the README has the same number of theorems as the page on proofs', () => {
  const [, count] = read('docs/proofs.md').match(/catalogue has (\d+) theorems/);
  expect(read('README.md')).toContain(`${count} are theorems`);
});
