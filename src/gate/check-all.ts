import { WORKERS } from '../runtime/package-files.ts';
import { checkInPool, type Lane } from '../runtime/pool.ts';
import { Worker } from '../runtime/worker.ts';
import { SubjectLane, type Task } from './lane.ts';
import type { LaneRequests } from './lane-worker.ts';
import type { Host } from './process/host.ts';
import type { Checked, CheckOptions } from './run/check-subject.ts';

/** Checks the tasks on up to `jobs` lanes. The first lane is in this process, and takes over `host`. */
export function checkAll(
  tasks: readonly Task[],
  host: Host,
  options: CheckOptions,
  jobs: number,
  onResult: (checked: Checked, index: number) => void,
): Promise<Checked[]> {
  function further(): Lane<Task, Checked> {
    const worker = new Worker<LaneRequests>(WORKERS.lane);
    const end = (): Promise<void> => worker.close();
    return {
      prepare: (task) => worker.request('prepare', task, options),
      check: (task) => worker.request('check', task),
      close: () => worker.request('close').then(end, end),
    };
  }
  return checkInPool(tasks, { first: new SubjectLane(options, host), further, jobs }, onResult);
}
