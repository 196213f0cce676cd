/** Checks one task at a time. */
export interface Lane<Task, Result> {
  /** Resolves when the files that this task needs have loaded. */
  prepare(task: Task): Promise<unknown>;
  check(task: Task): Promise<Result>;
  close(): Promise<void>;
}

/**
 * Shares the tasks out among `first` and up to `jobs` − 1 further lanes, and closes them all. The results are in the
 * order of the tasks, and `onResult` gets each as it arrives. A further lane takes work only once it has loaded, so a
 * short run never waits for it, and a file that cannot run twice at once, as when it takes a lock, is left to the first.
 */
export async function checkInPool<Task, Result>(
  tasks: readonly Task[],
  { first, further, jobs }: { first: Lane<Task, Result>; further: () => Lane<Task, Result>; jobs: number },
  onResult: (result: Result, index: number) => void,
): Promise<Result[]> {
  const others = Array.from({ length: Math.min(jobs, tasks.length) - 1 }, further);
  const results: Result[] = [];
  let [taken, done] = [0, 0];
  try {
    return await new Promise((resolve, reject) => {
      async function work(lane: Lane<Task, Result>): Promise<void> {
        while (taken < tasks.length) {
          const index = taken++;
          results[index] = await lane.check(tasks[index]);
          if (done < tasks.length) onResult(results[index], index);
          done++;
        }
        if (done === tasks.length) resolve(results);
      }
      work(first).catch(reject);
      for (const lane of others)
        lane.prepare(tasks[taken]).then(
          () => work(lane).catch(reject),
          () => {},
        );
    });
  } finally {
    taken = done = tasks.length;
    await Promise.all([first, ...others].map((lane) => lane.close()));
  }
}
