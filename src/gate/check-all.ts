import { Lane, type Task } from './lane.ts';
import type { Host } from './process/host.ts';
import type { Checked, CheckOptions } from './run/check-subject.ts';
import { ThreadLane } from './thread-lane.ts';

/**
 * Checks the tasks on up to `jobs` lanes, and hands each result to `onResult` as it arrives. The first lane is this
 * thread, with the process `first`. Another takes work only once it has loaded, so a short run never waits for it.
 */
export async function checkAll(
  tasks: readonly Task[],
  first: Host,
  options: CheckOptions,
  jobs: number,
  onResult: (checked: Checked, index: number) => void,
): Promise<void> {
  const others = Array.from({ length: Math.min(jobs, tasks.length) - 1 }, () => new ThreadLane(options));
  const lanes = [new Lane(options, first), ...others];
  let [taken, done] = [0, 0];
  try {
    await new Promise<void>((resolve, reject) => {
      async function work(lane: Lane | ThreadLane): Promise<void> {
        if (lane instanceof ThreadLane) {
          // A source that cannot run twice at once, as when it takes a lock, is left to the first lane.
          const loaded = await lane.prepare(tasks[taken].source).then(
            () => true,
            () => false,
          );
          if (!loaded) return;
        }
        while (taken < tasks.length) {
          const index = taken++;
          onResult(await lane.check(tasks[index]), index);
          if (++done === tasks.length) resolve();
        }
      }
      for (const lane of lanes) work(lane).catch(reject);
    });
  } finally {
    taken = tasks.length;
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}
