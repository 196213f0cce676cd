// The licence notices of the packages that go into the wheel.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'acorn';

/** The comments of a script that claim a copyright. Line comments that follow one another are one comment. */
function copyrightComments(file) {
  const source = readFileSync(file, 'utf8');
  const onComment = [];
  parse(source, {
    ecmaVersion: 'latest',
    allowImportExportEverywhere: true,
    allowReturnOutsideFunction: true,
    onComment,
  });
  const texts = onComment.map(({ type, value, start }, i) => {
    const continues =
      type === 'Line' &&
      onComment[i - 1]?.type === 'Line' &&
      /^\r?\n[ \t]*$/.test(source.slice(onComment[i - 1].end, start));
    return (continues ? '\n' : '\0') + value;
  });
  return texts
    .join('')
    .split('\0')
    .filter((text) => /copyright/i.test(text));
}

/** A package's licence files or, if it has none, the notices in those of its `scripts` that were bundled. */
export function noticeOf(folder, scripts) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts =
    files.length > 0
      ? files.map((file) => readFileSync(join(folder, file), 'utf8'))
      : scripts.flatMap(copyrightComments);
  const notice = [...new Set(texts)].join('\n\n').trim();
  if (notice === '')
    throw new Error(`${name} ${version} has no licence notice, in a file or a comment, so it cannot be shipped`);
  return `${name} ${version} (${license})\n\n${notice}\n`;
}
