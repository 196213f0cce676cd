import { spawnSync } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { DEFAULT_TIMEOUT, Host } from '../gate/process/host.ts';
import { commandSource, fileSource, type GateSource } from '../gate/process/source.ts';
import type { Checked } from '../gate/run/check-subject.ts';
import type { SubjectResult } from '../gate/run/result.ts';
import type { Task } from '../gate/subject.ts';
import { printable } from '../report/escape.ts';
import { gateJunit } from '../report/gate-junit.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { saveSnippet, withSnippetsSaved } from '../report/save-snippets.ts';
import { gatePrinter, gateTally } from '../report/terminal/gate-text.ts';
import { suggestion } from '../runtime/nearest.ts';
import { checkInPool } from '../runtime/pool.ts';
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

/** What a run has found so far. Each failing case is on disk before its failure is printed. */
class Findings {
  readonly #flags: GateFlags;
  /** In the order of the tasks, with gaps for those that are not done. */
  readonly #checked: Checked[] = [];
  readonly #changed = new Set<string>();
  #saving: Promise<void> = Promise.resolve();
  #reported: Promise<void> | undefined;

  constructor(flags: GateFlags) {
    this.#flags = flags;
  }

  add({ source }: Task, checked: Checked, index: number, print: () => void): void {
    // After a signal, a subject whose process was ended would seem to have crashed.
    if (this.#reported) return;
    this.#checked[index] = checked;
    this.#saving = this.#saving.then(async () => {
      if (this.#flags.save && checked.toSave.length > 0) {
        const { saveCases } = await import('../report/save-cases.ts');
        if (await saveCases(source.casesFile, checked.toSave)) this.#changed.add(source.casesFile);
      }
      print();
    });
  }

  get results(): SubjectResult[] {
    return this.#checked.flat().map(({ result }) => result);
  }

  /** `error` says why the run ended early. Only the first report is made: a signal also breaks the checks under way. */
  report(error?: string): Promise<void> {
    const { json, junit, seed } = this.#flags;
    this.#reported ??= this.#saving.then(() => {
      const subjects = this.results;
      if (junit !== undefined) writeWhole(junit, gateJunit(this.#checked.flat(), error));
      if (subjects.length === 0) return;
      if (json) return printJson({ seed, subjects, error });
      if (error === undefined) console.log(`\n${gateTally(subjects, seed)}`);
      for (const path of this.#changed) {
        console.log(printable(`Failing cases are saved in ${path}, and will be tried first from now on.`));
      }
    });
    return this.#reported;
  }
}

async function check(sources: readonly GateSource[], flags: GateFlags, findings: Findings): Promise<Task[]> {
  const { seed, runs, strict, jobs, only, json, timeout = DEFAULT_TIMEOUT } = flags;
  const hosts = sources.map((source) => new Host(source, timeout));
  try {
    // The first files load while this process loads the model.
    for (const host of hosts.slice(0, jobs)) void host.start();
    const { laneFor, tasksOf, workerLane } = await import('../gate/lane.ts');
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
    const options = { seed, runs, strict, timeout, onOutput: (text: string) => process.stderr.write(text) };
    const lanes = { first: await laneFor(tasks, options, hosts[0]), further: () => workerLane(options), jobs };
    await checkInPool(tasks, lanes, (checked, index) => {
      const shown = json ? checked.result : withSnippetsSaved(tasks[index].source, checked.result);
      findings.add(tasks[index], checked, index, () => print(shown, index));
    });
    return tasks;
  } finally {
    await Promise.all(hosts.map((host) => host.close()));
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
  const { junit } = flags;
  checkOutput(junit, 'XML', files);
  // A run that is killed outright must not leave an older, green report in its place.
  if (junit !== undefined && lstatSync(junit, { throwIfNoEntry: false })?.isFile()) {
    writeWhole(junit, gateJunit([], 'the run did not finish'));
  }
  const findings = new Findings(flags);
  const signalled = new AbortController();
  endGroupsOnSignals(async (signal) => {
    signalled.abort();
    await findings.report(`the run was stopped by ${signal}`);
    // What was printed to a pipe leaves first, unless nobody reads it.
    await new Promise((resolve) => {
      process.stdout.write('', resolve);
      setTimeout(resolve, 2000);
    });
  });
  try {
    const tasks = await check(sourcesOf(files, flags), flags, findings);
    await findings.report();
    if (findings.results.some(({ verdict }) => verdict === 'fail')) process.exitCode = 1;
    if (flags.pdb && !signalled.signal.aborted) debug(tasks, findings.results);
  } catch (error) {
    await findings.report((error as Error).message);
    if (!signalled.signal.aborted) throw new Error(printable((error as Error).message), { cause: error });
  }
}
