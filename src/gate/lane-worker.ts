// A lane on a thread of its own: working out right answers takes as much time as most subjects do.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { reportGroupsToParent } from '../runtime/process-group.ts';
import { Lane } from './lane.ts';
import type { CheckOptions } from './run/check-subject.ts';
import type { LaneReply, LaneRequest } from './thread-lane.ts';

const port = parentPort as MessagePort;
const lane = new Lane(workerData as CheckOptions);
reportGroupsToParent();

port.on('message', async (request: LaneRequest) => {
  const reply = (message: LaneReply): void => port.postMessage(message);
  if (request.do === 'close') {
    await lane.close();
    process.exit();
  }
  try {
    if (request.do === 'check') return reply({ checked: await lane.check(request.task) });
    await lane.prepare(request.source);
    reply({});
  } catch (error) {
    reply({ refusal: (error as Error).message });
  }
});
