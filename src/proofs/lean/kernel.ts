// Has Lean check a file. Lean exits with 0 even after a `sorry`, so what counts is the list of axioms that it prints.
import { spawnSync } from 'node:child_process';
import { startGroup } from '../../runtime/process-group.ts';

export const LEAN_VERSION = '4.33.0';
/** The first line of each file has it. */
export const SIGNATURE = 'Written by noisecheck';
const STANDARD_AXIOMS = ['propext', 'Classical.choice', 'Quot.sound'];

export type Checked =
  { readonly status: 'accepted' | 'late' } | { readonly status: 'rejected'; readonly message: string };

/** Of the `lean` on the path, if there is one that runs. */
export function leanVersion(): string | undefined {
  return spawnSync('lean', ['--version'], { encoding: 'utf8', timeout: 60_000 }).stdout?.match(
    /version ([\w.-]+)/,
  )?.[1];
}

export function judgeOutput(name: string, status: number | null, output: string): Checked {
  const listed = output.match(
    new RegExp(`^'${name}' (?:depends on axioms: \\[(.*)\\]|does not depend on any axioms)\\s*$`, 's'),
  );
  const axioms = listed?.[1]?.split(',').map((each) => each.trim()) ?? [];
  if (status === 0 && listed && axioms.every((each) => STANDARD_AXIOMS.includes(each))) return { status: 'accepted' };
  return { status: 'rejected', message: output.trim().split('\n')[0].slice(0, 200) || 'it printed nothing' };
}

export async function checkWithLean(text: string, name: string, seconds: number): Promise<Checked> {
  const { leader, end } = startGroup('lean', ['--stdin'], ['pipe', 'pipe', 'pipe']);
  const chunks: Buffer[] = [];
  for (const stream of [leader.stdout, leader.stderr]) stream?.on('data', (chunk) => chunks.push(chunk));
  // If Lean stops reading, its own message says why.
  leader.stdin?.on('error', () => {}).end(text);
  let timer: NodeJS.Timeout | undefined;
  const checked = await new Promise<Checked>((resolve) => {
    timer = setTimeout(resolve, 1000 * seconds, { status: 'late' });
    leader.once('error', ({ message }) => resolve({ status: 'rejected', message }));
    leader.once('close', (status) => resolve(judgeOutput(name, status, `${Buffer.concat(chunks)}`)));
  });
  clearTimeout(timer);
  await end();
  return checked;
}
