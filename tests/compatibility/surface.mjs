// What programs can see of a built package: its exports, its flags, the fields of its JSON, and the calls that it makes.
// The fixtures hold what these functions gave for the release d5fd0c9. Add to them for a later release; never remove.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import ts from 'typescript';

export const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));
export const readFixture = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));

export function run(root, args, cwd = fixture('')) {
  const command = [join(root, 'dist/bin/noisecheck.js'), ...args];
  return spawnSync(process.execPath, command, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout;
}

/** Each exported name, and each public member of an exported class, interface or namespace. */
export function exportsOf(root) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, { types }]) => types);
  const files = entries.map(([, { types }]) => join(root, types));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const namesIn = (file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isShape = symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
      const members = [
        ...(isShape ? checker.getDeclaredTypeOfSymbol(symbol).getProperties() : []),
        ...(symbol.exports?.values() ?? []),
      ].filter(({ name, valueDeclaration }) => {
        const hidden = valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private;
        return /^[a-z]/i.test(name) && name !== 'prototype' && !hidden;
      });
      return [exported.name, ...members.map(({ name }) => `${exported.name}.${name}`)];
    });
  return Object.fromEntries(entries.map(([entry], i) => [entry, namesIn(files[i]).sort()]));
}

/** Each long flag of a command, with a mark if it takes a value. */
export function flagsOf(root, command) {
  const help = run(root, [...command.split(' ').filter(Boolean), '--help']);
  return [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)].map(([, flag, value]) => flag + (value ? ' <>' : ''));
}

/** These hold names that a claim or a subject chose, or values of any type. */
const OPEN = /\.(atoms|parameters|values|input|got|expected)$/;

/** Each path in a JSON document, with the type found there. */
export function fieldsOf(data, path = '') {
  if (OPEN.test(path) && path !== '.expected') return [path];
  if (data === null || typeof data !== 'object') return [`${path}: ${data === null ? 'null' : typeof data}`];
  const below = Object.entries(data).flatMap(([key, value]) =>
    fieldsOf(value, Array.isArray(data) ? `${path}[]` : `${path}.${key}`),
  );
  return [...new Set(below)].sort();
}

/** A digest of the first input that each subject gets, when the saved cases lie beside its gate file. */
export function firstInputs(root, subjects, folder) {
  const log = join(folder, 'calls.jsonl');
  const recorder = `import { appendFileSync } from 'node:fs';
const seen = new Set();
export default ${JSON.stringify(subjects)}.map((subject) => ({ ...subject, run(input) {
  if (!seen.has(subject)) appendFileSync(${JSON.stringify(log)}, JSON.stringify([subject.name, Object.entries(input).sort()]) + '\\n');
  seen.add(subject);
  throw new Error('recorded');
} }));`;
  writeFileSync(join(folder, 'gate.mjs'), recorder);
  copyFileSync(fixture('gate-cases-1.json'), join(folder, 'gate.mjs.cases.json'));
  run(root, ['gate', 'gate.mjs', '--runs', '1', '--jobs', '1', '--no-save'], folder);
  const calls = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  const digest = (input) => createHash('sha256').update(JSON.stringify(input)).digest('hex').slice(0, 16);
  return Object.fromEntries(calls.reverse().map(([name, input]) => [name, digest(input)]));
}

export const importFrom = (root, path) => import(pathToFileURL(join(root, path)).href);
