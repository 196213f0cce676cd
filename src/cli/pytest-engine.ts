// What the pytest plugin talks to. Each line of stdin names one subject, and gets a line with its verdict.
import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { laneFor, tasksOf } from '../gate/lane.ts';
import { DEFAULT_TIMEOUT, Host } from '../gate/process/host.ts';
import type { Imports } from '../gate/process/protocol.ts';
import { fileSource } from '../gate/process/source.ts';
import type { Verdict } from '../gate/run/result.ts';
import { hasOwnKind } from '../gate/subject.ts';
import { printable } from '../report/escape.ts';
import { saveCases } from '../report/save-cases.ts';
import { saveSnippet, withSnippetsSaved } from '../report/save-snippets.ts';
import { subjectText } from '../report/terminal/gate-text.ts';
import { addCheckOptions } from './gate.ts';
import type { CheckFlags } from './run-gate.ts';

interface Request {
  readonly file: string;
  readonly name: string;
  readonly imports: Imports;
  /** As on the command line. */
  readonly flags: readonly string[];
}

interface Reply {
  readonly verdict: Verdict;
  /** The report, or the reason for a known failure. */
  readonly text: string;
  /** The file that --pdb runs. */
  readonly snippet?: string;
}

function flagsIn(args: readonly string[]): CheckFlags {
  const command = addCheckOptions(new Command().exitOverride().configureOutput({ writeErr: () => {} }));
  return command.parse(args, { from: 'user' }).opts();
}

let host: Host | undefined;

async function check({ file, name, imports, flags }: Request): Promise<Reply> {
  const { runs, seed, strict, save, timeout = DEFAULT_TIMEOUT } = flagsIn(flags);
  if (host?.source.target !== file) {
    await host?.close();
    host = new Host(fileSource(file, { imports, save }), timeout);
  }
  const { source } = host;
  const [task] = await tasksOf(host, [name]);
  if (!task) throw new Error(`${file} declares no subject "${name}" when it is imported again in a new process`);
  const lane = await laneFor([task], { runs, seed, strict, timeout, onOutput: console.error }, host);
  // The host is kept for the next test.
  const { result, toSave } = await lane.check(task).finally(() => hasOwnKind(task.declaration) && lane.close());
  const { verdict, failures, knownFailure = '' } = result;
  const saved = save && (await saveCases(source.casesFile, toSave));
  if (verdict === 'known') return { verdict, text: printable(knownFailure) };
  const note = saved ? ` The failing case is saved in ${source.casesFile}, and will be tried first from now on.` : '';
  return {
    verdict,
    text: `${subjectText(withSnippetsSaved(source, result))}\n${printable(`Seed ${seed}.${note}`)}`,
    snippet: failures[0]?.input ? saveSnippet(source, name, failures[0].reproduce) : undefined,
  };
}

// pytest has ended, perhaps in the middle of a check. The guard of each process group sees to the rest.
process.stdin.on('end', () => process.exit());
for await (const line of createInterface({ input: process.stdin })) {
  const reply = await check(JSON.parse(line)).catch((error: Error) => ({ error: printable(error.message) }));
  console.log(JSON.stringify(reply));
}
