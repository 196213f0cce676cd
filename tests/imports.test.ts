import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './noisecheck.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const sources = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(ts|mjs)$/.test(name) && !name.endsWith('.test.ts'))
    .map((name) => join(folder, name));
const specifiers = (path) =>
  [...read(path).matchAll(/^(?:import |(?:import|export|\})[^'\n]* from |.*\bawait .*import\()'([^']+)'/gm)].map(
    ([, name]) => name,
  );

/** The folders that a file's relative imports lead into: "model" for src/model/risk.ts, or "properties". */
function importedFolders(path) {
  const targets = specifiers(path).filter((name) => name.startsWith('.'));
  return targets
    .map((name) => relative(ROOT, join(ROOT, dirname(path), name)).split(sep))
    .map(([top, next]) => (top === 'src' ? next : top));
}

const folders = readdirSync(join(ROOT, 'src')).filter((name) => !name.includes('.'));
const rows = [...read('src/README.md').matchAll(/^\| `(\w+)` +\|[^|]+\|([^|]*)\|$/gm)];
const allowed = Object.fromEntries(
  rows.map(([, folder, list]) => [folder, list.includes('anything') ? folders : (list.match(/\w+/g) ?? [])]),
);

test.each(folders)('src/%s imports only what the layout allows', (folder) => {
  const strays = sources(`src/${folder}`).flatMap((path) =>
    importedFolders(path)
      .filter((target) => target !== folder && !allowed[folder].includes(target))
      .map((target) => `${path} → ${target}`),
  );
  expect(strays).toEqual([]);
});

test('the catalogue reaches the package only by name', () => {
  expect(new Set(sources('properties').flatMap(importedFolders))).toEqual(new Set(['properties']));
});

test('only report, vitest and cli print', () => {
  const printing = sources('src').filter((path) =>
    /^[^'`/\n]*\b(console\.\w+|process\.std(out|err)\.write)\(/m.test(read(path)),
  );
  expect(printing).toContain(join('src/cli/main.ts'));
  expect(printing.filter((path) => !['cli', 'report', 'vitest'].includes(path.split(sep)[1]))).toEqual([]);
});

/** The nodes that lie on a cycle, or between two: what is left once those with no edge in or out are taken away. */
function tangled(edges) {
  const [sources, targets] = [0, 1].map((end) => new Set(edges.map((edge) => edge[end])));
  const kept = edges.filter(([from, to]) => targets.has(from) && sources.has(to));
  return kept.length === edges.length ? kept.map((edge) => edge.join(' → ')) : tangled(kept);
}

test('no files, and no folders side by side, import each other in a circle', () => {
  const edges = [...sources('src'), ...sources('properties')].flatMap((path) =>
    specifiers(path)
      .filter((name) => name.startsWith('.'))
      .map((name) => [path, join(dirname(path), name)]),
  );
  /** The two entries of the deepest folder that holds both files. */
  const siblings = (edge) => {
    const [from, to] = edge.map((path) => path.split(sep));
    const depth = from.findIndex((part, i) => part !== to[i]) + 1;
    return [from, to].map((parts) => parts.slice(0, depth).join('/'));
  };
  expect(
    tangled([
      ['a', 'b'],
      ['b', 'a'],
      ['b', 'c'],
    ]),
  ).toEqual(['a → b', 'b → a']);
  expect([...new Set(tangled(edges.map(siblings)))]).toEqual([]);
});
