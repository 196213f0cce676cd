import { fileURLToPath } from 'node:url';
import { afterAll, describe, test } from 'vitest';
import { laneFor, tasksOf } from '../gate/lane.ts';
import { DEFAULT_TIMEOUT, Host } from '../gate/process/host.ts';
import { fileSource } from '../gate/process/source.ts';
import { saveCases } from '../report/save-cases.ts';
import { subjectText } from '../report/terminal/gate-text.ts';

/** Each is the command line's flag of the same name. */
export interface TestGateOptions {
  readonly runs?: number;
  readonly seed?: number;
  readonly strict?: boolean;
  readonly python?: string;
  readonly timeout?: number;
  readonly save?: boolean;
}

/** Each call has its own limit, so vitest needs none. */
const NO_LIMIT = 0;

/** Makes each subject of a gate file a named test. A relative path starts at the working directory. */
export function testGate(file: string | URL, options: TestGateOptions = {}): void {
  const { runs, seed = 1, strict, timeout = DEFAULT_TIMEOUT, save = true } = options;
  if (runs !== undefined && !(Number.isInteger(runs) && runs > 0)) {
    throw new RangeError(`runs must be a positive whole number, not ${runs}`);
  }
  const source = fileSource(file instanceof URL ? fileURLToPath(file) : file, options);
  describe(source.origin, async () => {
    // The process that lists the subjects is not kept: every test of this file may be skipped.
    const host = new Host(source, timeout);
    const tasks = await tasksOf(host).finally(() => host.stop());
    const lane = await laneFor(tasks, { runs, seed, strict, timeout, onOutput: console.error });
    afterAll(() => lane.close());
    // The tests share a lane, so they take turns even in a concurrent suite. No one option says so to every vitest.
    let turn: Promise<unknown> = Promise.resolve();
    for (const task of tasks) {
      test(task.name, { timeout: NO_LIMIT }, async () => {
        const checked = turn.then(() => lane.check(task));
        turn = checked.catch(() => {});
        const { result, toSave } = await checked;
        if (save) await saveCases(source.casesFile, toSave);
        if (result.verdict === 'fail') throw new Error(`\n${subjectText(result)}`);
        if (result.verdict !== 'pass') console.warn(subjectText(result));
      });
    }
  });
}
