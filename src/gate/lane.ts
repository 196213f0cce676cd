// A lane checks one subject at a time, in a process that it keeps for as long as the subjects share a source.

import { WORKERS } from '../runtime/package-files.ts';
import type { Lane } from '../runtime/pool.ts';
import { Worker } from '../runtime/worker.ts';
import { Host } from './process/host.ts';
import { type Checked, type CheckOptions, checkSubject } from './run/check-subject.ts';
import { hasOwnKind, readSubject, readTasks, type Task } from './subject.ts';

/** `onOutput` gets what a user's own kind prints. */
type LaneOptions = CheckOptions & { onOutput?(text: string): void };

export type LaneRequests = {
  readTasks: typeof readTasks;
  prepare(task: Task, options: CheckOptions): Promise<void>;
  check(task: Task, options: CheckOptions): Promise<Checked>;
  close(): Promise<void> | undefined;
};

/** A user's own kind may work this many times the limit for a call without a pause. */
const OWN_KIND_FACTOR = 3;

/** The subjects of a source, or `only` those named. Throws for a fault of their set-up, before any is checked. */
export async function tasksOf(host: Host, only?: readonly string[]): Promise<Task[]> {
  const { source, loadSeconds } = host;
  const declarations = (await host.start()).subjects.filter((each) => !only || only.includes(Object(each).name));
  if (only && declarations.length === 0) return [];
  if (!declarations.some(hasOwnKind)) return readTasks(source, declarations);
  const worker = new Worker<LaneRequests>(WORKERS.lane);
  const tasks = worker.request('readTasks', source, declarations);
  return worker.within(loadSeconds, `loading the kinds of ${source.origin}`, tasks).finally(() => worker.close());
}

/** A lane in this process. `running` is a host that it takes over. */
export function localLane(options: CheckOptions, running?: Host): Lane<Task, Checked> {
  let host = running;
  async function prepare({ source }: Task): Promise<Host> {
    if (host?.source.target !== source.target) {
      await host?.close();
      host = new Host(source, options.timeout);
    }
    await host.start();
    return host;
  }
  return {
    prepare,
    check: async (task) =>
      checkSubject(await prepare(task), await readSubject(task.declaration, task.source), task.saved, options),
    close: async () => host?.close(),
  };
}

/** A lane in a process of its own, which is started again if a user's own kind has hung it. */
export function workerLane({ onOutput, ...options }: LaneOptions): Lane<Task, Checked> {
  let worker: Worker<LaneRequests> | undefined;
  function started(): Worker<LaneRequests> {
    if (!worker?.alive) worker = new Worker(WORKERS.lane, onOutput);
    return worker;
  }
  return {
    prepare: (task) => started().request('prepare', task, options),
    check(task) {
      const checked = started().request('check', task, options);
      if (!hasOwnKind(task.declaration)) return checked;
      const seconds = Math.ceil(OWN_KIND_FACTOR * (task.timeout ?? options.timeout));
      return started().within(seconds, `${task.source.origin}, subject "${task.name}": its kind ${task.kind}`, checked);
    },
    async close() {
      // A worker that is stuck cannot end its subjects' process, whose guard then does.
      const closed = worker?.within(1, 'closing', worker.request('close'));
      await closed?.catch(() => {});
      await worker?.close();
    },
  };
}

/** Users' own kinds never run in this process, which so stays free to keep time and to heed signals. */
export async function laneFor(tasks: readonly Task[], options: LaneOptions, host?: Host): Promise<Lane<Task, Checked>> {
  if (!tasks.some(({ declaration }) => hasOwnKind(declaration))) return localLane(options, host);
  await host?.stop();
  return workerLane(options);
}
