// A lane in a process of its own: working out right answers takes as much time as most subjects do.
import { patiently, serve } from '../runtime/serve.ts';
import { type LaneRequests, localLane } from './lane.ts';
import type { CheckOptions } from './run/check-subject.ts';
import { readTasks } from './subject.ts';

let lane: ReturnType<typeof localLane> | undefined;
const laneWith = (options: CheckOptions): NonNullable<typeof lane> => (lane ??= localLane(options));

serve({
  readTasks,
  prepare: async (task, options) => void (await laneWith(options).prepare(task)),
  check: (task, options) => patiently(laneWith(options).check(task)),
  close: () => lane?.close(),
} satisfies LaneRequests);
