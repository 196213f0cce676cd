// A lane checks one subject at a time, in a process that it keeps for as long as the subjects share a source.

import type { Lane } from '../runtime/pool.ts';
import { Host } from './process/host.ts';
import type { GateSource } from './process/source.ts';
import { type Checked, type CheckOptions, checkSubject } from './run/check-subject.ts';
import { casesFor, readSaved, type SavedFailure } from './run/saved.ts';
import { readSubject, readSubjects } from './subject.ts';

/** One subject to check. It is plain data, so that it can cross processes. */
export interface Task {
  readonly source: GateSource;
  readonly name: string;
  readonly kind: string;
  readonly declaration: unknown;
  readonly saved: readonly SavedFailure[];
}

/** The subjects of a source, or `only` those named. Throws for a fault of their set-up, before any is checked. */
export async function tasksOf(host: Host, only?: readonly string[]): Promise<Task[]> {
  const { source } = host;
  const declarations = (await host.start()).subjects.filter((each) => !only || only.includes(Object(each).name));
  if (only && declarations.length === 0) return [];
  const saved = await readSaved(source.casesFile);
  return (await readSubjects(source, declarations)).map((subject, i) => {
    const own = saved.filter((entry) => entry.subject === subject.name);
    if (own.length > 0) casesFor(subject, subject.kind.searches(subject.conventions, 1), saved, source.casesFile);
    return { source, name: subject.name, kind: subject.kind.name, declaration: declarations[i], saved: own };
  });
}

export class SubjectLane implements Lane<Task, Checked> {
  readonly #options: CheckOptions;
  #host: Host | undefined;

  /** `host` is one that is already running. */
  constructor(options: CheckOptions, host?: Host) {
    this.#options = options;
    this.#host = host;
  }

  async prepare({ source }: Task): Promise<Host> {
    if (this.#host?.source.target !== source.target) {
      await this.close();
      this.#host = new Host(source, this.#options.timeout);
    }
    const host = this.#host;
    await host.start();
    return host;
  }

  async check(task: Task): Promise<Checked> {
    const host = await this.prepare(task);
    return checkSubject(host, await readSubject(task.declaration, task.source), task.saved, this.#options);
  }

  async close(): Promise<void> {
    await this.#host?.close();
  }
}
