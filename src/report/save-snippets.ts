// Snippets go to a private temporary folder, so that a project's tree stays clean. A file is named after its content,
// so the same fault has the same path on every run.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GateSource } from '../gate/process/source.ts';
import type { SubjectResult } from '../gate/run/result.ts';
import { printable, shellWord } from './escape.ts';
import { writeWhole } from './output.ts';

const EXTENSIONS = { javascript: 'mjs', python: 'py', exec: 'sh' };

/** Others can write to the temporary folder, and what is put here will be run. */
function privateFolder(): string {
  const user = process.getuid?.();
  const folder = join(tmpdir(), user === undefined ? 'noisecheck-snippets' : `noisecheck-snippets-${user}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || (user !== undefined && (stats.uid !== user || stats.mode & 0o022))) {
    throw new Error(`${folder} is not a folder of yours alone`);
  }
  return folder;
}

/** The snippet's file. One that cannot be written changes no verdict. */
export function saveSnippet({ language }: GateSource, subject: string, text: string): string | undefined {
  const name = subject.replace(/\W+/g, '_').slice(0, 40);
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  try {
    const file = join(privateFolder(), `${name}-${digest}.${EXTENSIONS[language]}`);
    writeWhole(file, `${text}\n`);
    return file;
  } catch (error) {
    console.error(printable(`warning: a snippet was not saved: ${(error as Error).message}`));
    return undefined;
  }
}

/** The result, with the command that runs each failure's snippet. */
export function withSnippetsSaved(source: GateSource, result: SubjectResult): SubjectResult {
  if (result.verdict === 'known') return result;
  // Under Plug'n'Play, only Yarn can find the packages.
  const node = process.versions.pnp ? 'yarn node' : 'node';
  const program = { javascript: node, python: shellWord(source.program), exec: 'sh' }[source.language];
  const failures = result.failures.map((failure) => {
    const file = failure.input === null ? undefined : saveSnippet(source, result.name, failure.reproduce);
    return { ...failure, rerun: file && `${program} ${shellWord(file)}` };
  });
  return { ...result, failures };
}
