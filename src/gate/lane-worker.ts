// A lane in a process of its own: working out right answers takes as much time as most subjects do.
import { serve } from '../runtime/serve.ts';
import { SubjectLane, type Task } from './lane.ts';
import type { CheckOptions } from './run/check-subject.ts';

let lane: SubjectLane;

const requests = {
  async prepare(task: Task, options: CheckOptions) {
    lane = new SubjectLane(options);
    await lane.prepare(task);
  },
  check: (task: Task) => lane.check(task),
  close: () => lane.close(),
};

export type LaneRequests = typeof requests;
serve(requests);
