import { spawnSync } from 'node:child_process';
import type { Task } from '../gate/lane.ts';
import { DEFAULT_TIMEOUT, Host } from '../gate/process/host.ts';
import { commandSource, fileSource, type GateSource } from '../gate/process/source.ts';
import type { Checked } from '../gate/run/check-subject.ts';
import type { SubjectResult } from '../gate/run/result.ts';
import { printable } from '../report/escape.ts';
import { gateJunit, setUpJunit } from '../report/gate-junit.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { saveSnippet, withSnippetsSaved } from '../report/save-snippets.ts';
import { gatePrinter, gateTally } from '../report/terminal/gate-text.ts';
import { suggestion } from '../runtime/nearest.ts';
import { endGroupsOnSignals } from '../runtime/process-group.ts';

/** How each subject is checked. The pytest plugin has these flags too. */
export interface CheckFlags {
  readonly runs?: number;
  readonly seed: number;
  readonly strict?: boolean;
  readonly timeout?: number;
  readonly save: boolean;
}

export interface GateFlags extends CheckFlags {
  readonly exec?: readonly string[];
  readonly only?: readonly string[];
  readonly python?: string;
  readonly pdb?: boolean;
  readonly jobs: number;
  readonly json?: boolean;
  readonly junit?: string;
}

function sourcesOf(files: readonly string[], flags: GateFlags): GateSource[] {
  const sources = [...files.map((file) => fileSource(file, flags)), ...(flags.exec ?? []).map(commandSource)];
  if (sources.length === 0) throw new Error('give a gate file or --exec COMMAND: "noisecheck init auc" writes one');
  if (flags.pdb && !sources.some(({ language }) => language === 'python')) {
    throw new Error('--pdb is for Python files: to debug another subject, run its snippet under your debugger');
  }
  return sources.filter(({ target }, i) => sources.findIndex((other) => other.target === target) === i);
}

async function check(sources: readonly GateSource[], flags: GateFlags): Promise<{ tasks: Task[]; checked: Checked[] }> {
  const { seed, runs, strict, jobs, only, json, timeout = DEFAULT_TIMEOUT } = flags;
  const hosts = sources.map((source) => new Host(source, timeout));
  try {
    // The first files load while this process loads the model.
    for (const host of hosts.slice(0, jobs)) void host.start();
    const [{ tasksOf }, { checkAll }] = await Promise.all([import('../gate/lane.ts'), import('../gate/check-all.ts')]);
    const tasks: Task[] = [];
    const names: string[] = [];
    for (const [i, host] of hosts.entries()) {
      tasks.push(...(await tasksOf(host, only)));
      names.push(...(await host.start()).subjects.map((each) => `${Object(each).name}`));
      if (i > 0) await host.stop();
      void hosts[i + jobs]?.start();
    }
    const unknown = only?.find((name) => !tasks.some((task) => task.name === name));
    if (unknown !== undefined) throw new Error(`there is no subject "${unknown}": ${suggestion(unknown, names)}`);
    const print = gatePrinter(tasks.length, json);
    const checked = await checkAll(tasks, hosts[0], { seed, runs, strict, timeout }, jobs, ({ result }, index) =>
      print(json ? result : withSnippetsSaved(tasks[index].source, result), index),
    );
    return { tasks, checked };
  } finally {
    await Promise.all(hosts.map((host) => host.close()));
  }
}

async function save(tasks: readonly Task[], checked: readonly Checked[], quiet = false): Promise<void> {
  const { saveCases } = await import('../report/save-cases.ts');
  for (const path of new Set(tasks.map(({ source }) => source.casesFile))) {
    const found = checked.flatMap(({ toSave }, i) => (tasks[i].source.casesFile === path ? toSave : []));
    if ((await saveCases(path, found)) && !quiet) {
      console.log(printable(`Failing cases are saved in ${path}, and will be tried first from now on.`));
    }
  }
}

/** Hands the terminal to the debugger. A failure comes before a warning, and a warning before a known failure. */
function debug(tasks: readonly Task[], results: readonly SubjectResult[]): void {
  const faults = results.flatMap(({ name, verdict, failures }, i) => {
    const { source } = tasks[i];
    return source.language === 'python' && failures[0]?.input ? [{ name, verdict, source, ...failures[0] }] : [];
  });
  const [first] = ['fail', 'warn', 'known'].flatMap((verdict) => faults.filter((fault) => fault.verdict === verdict));
  const file = first && saveSnippet(first.source, first.name, first.reproduce);
  if (!file) return;
  console.log(printable(`\nStopping in ${first.name}, on that input. --only NAME chooses another subject.`));
  spawnSync(first.source.program, [file, '--pdb'], { stdio: 'inherit' });
}

export async function runGate(files: readonly string[], flags: GateFlags): Promise<void> {
  const { junit, json, seed } = flags;
  checkOutput(junit, 'XML', files);
  endGroupsOnSignals();
  try {
    const { tasks, checked } = await check(sourcesOf(files, flags), flags);
    const subjects = checked.map(({ result }) => result);
    if (json) printJson({ seed, subjects });
    else console.log(`\n${gateTally(subjects, seed)}`);
    if (flags.save) await save(tasks, checked, json);
    if (junit !== undefined) writeWhole(junit, gateJunit(checked));
    if (subjects.some(({ verdict }) => verdict === 'fail')) process.exitCode = 1;
    if (flags.pdb) debug(tasks, subjects);
  } catch (error) {
    if (junit !== undefined) writeWhole(junit, setUpJunit((error as Error).message));
    throw new Error(printable((error as Error).message), { cause: error });
  }
}
