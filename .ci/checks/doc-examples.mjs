// Runs the code blocks of the README and the docs, and those of the released docs that have changed since,
// from a project in which the package is installed.
// Usage: node doc-examples.mjs CLONE [PAGE…], where a page is a path in the clone, such as docs/model.md.
//
// Each page has a folder, in which its blocks run in order.
// - A block whose first line is a comment with only a file name is saved under that name. Any other `ts` block is run.
//   All TypeScript is type-checked.
// - An `sh` block is run, unless it has an `npm` command, which is meant for a clone. A line that ends in `# exits 1`
//   must do so.
// - An `output` block quotes what the last `sh` block printed. Lines may be left out, and "…" stands for any text.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const [root, ...chosen] = process.argv.slice(2);
const pagesIn = (folder) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith('.md') ? [`${folder}/${name}`] : []));
const read = (page) => readFileSync(join(root, page), 'utf8');
const blocksOf = (page) => [...read(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)];
const current = ['README.md', ...pagesIn('docs')];
const released = pagesIn('tests/compatibility/fixtures/739907b').filter(
  (page) => !current.some((other) => blocksOf(page).every(([block]) => read(other).includes(block))),
);
const scripts = [];

function run(script, cwd) {
  try {
    return execFileSync('bash', ['-euo', 'pipefail', '-c', script], { cwd, stdio: 'pipe', encoding: 'utf8' });
  } catch ({ stdout, stderr }) {
    console.error(`In ${cwd}, this failed:\n${script}\n${stdout}${stderr}`);
    process.exitCode = 1;
    return stdout;
  }
}

function checkQuoted(quoted, printed, page) {
  const parts = quoted.split(/\n|…/).map((part) => part.trim());
  let from = 0;
  for (const part of parts) {
    from = printed.indexOf(part, from);
    if (from >= 0) continue;
    console.error(`${page} quotes "${part}", but the output is:\n${printed}`);
    process.exitCode = 1;
    return;
  }
}

for (const page of chosen.length > 0 ? chosen : [...current, ...released]) {
  const folder = `${released.includes(page) ? 'released-' : ''}${basename(page, '.md')}`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  let [count, printed] = [0, ''];
  for (const [, language, code] of blocksOf(page)) {
    const named = code.match(/^(?:\/\/|#) ([\w.-]+\.\w+)\n/)?.[1];
    const file = named ?? (language === 'ts' ? `example-${count}.ts` : undefined);
    if (file) writeFileSync(join(folder, file), code);
    if (file?.endsWith('.ts')) scripts.push(join(folder, file));

    if (language === 'sh' && !/\bnpm /.test(code))
      printed = run(code.replace(/^(.*?) *# exits 1$/gm, 'status=0; $1 || status=$$?; test $$status = 1'), folder);
    else if (language === 'output') checkQuoted(code, printed, page);
    else if (file && !named) run(`npx jiti ${file}`, folder);
    else if (!file) continue;
    count++;
  }
  console.log(`${page}: ${count} examples`);
}

const compilerOptions = {
  strict: true,
  noEmit: true,
  module: 'nodenext',
  target: 'es2023',
  types: ['node'],
  skipLibCheck: true,
};
writeFileSync('tsconfig.json', JSON.stringify({ compilerOptions, files: scripts }));
if (scripts.length > 0) run('npx tsc', '.');
console.log(`${scripts.length} TypeScript examples went through the type checker.`);
