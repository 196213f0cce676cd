// Serves the subjects of one TypeScript or JavaScript gate file. The protocol runs on descriptors 3 and 4, so that
// a subject may do what it likes with stdin and stdout.
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { inspect } from 'node:util';
import { placeOf, usersFrames } from '../../runtime/stack.ts';
import { parameterNames, wrongParameters } from './js-parameters.ts';
import { type Entry, ListError, loadEntries, plain } from './js-subjects.ts';
import { PROTOCOL } from './protocol.ts';

interface Request {
  readonly id: number;
  readonly subject: string;
  readonly input: object;
  readonly reference?: true;
  readonly parameters?: true;
}

const file = process.argv[2];
const { parse, stringify } = JSON;

/** Synchronous, so that each reply has left before a later call can hang. */
function send(message: object): void {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(4, bytes, sent);
}

/** What was thrown, with the user's line that threw it, and its stack without the frames of Node and noisecheck. */
function describe(thrown: unknown): { error: string; traceback?: string } {
  if (!(thrown instanceof Error)) return { error: inspect(thrown).slice(0, 1000) };
  const heading = `${thrown.name}: ${thrown.message.split('\nRequire stack')[0]}`.slice(0, 1000);
  const frames = usersFrames(thrown);
  return { error: heading + placeOf(frames), traceback: [heading, ...frames].join('\n') };
}

async function serve(): Promise<void> {
  const requests = new Socket({ fd: 3, readable: true, writable: false });
  let entries: Entry[];
  try {
    entries = await loadEntries(file);
    const named = async ({ kind, run, reference }: Entry): Promise<string[] | undefined> =>
      kind === 'function'
        ? [...(await parameterNames(run)), ...(reference ? await parameterNames(reference) : [])]
        : undefined;
    const parameters = await Promise.all(entries.map(named));
    const subjects = entries.map((entry, i) => ({
      ...entry,
      parameters: parameters[i],
      // A user's own kind cannot be sent, so the gate loads it from this file.
      kind: Object(entry).kind?.searches ? file : Object(entry).kind,
      run: undefined,
      reference: entry.reference && true,
    }));
    send({ protocol: PROTOCOL, subjects });
  } catch (error) {
    const reason = error instanceof ListError ? error.message : describe((error as Error).cause ?? error).error;
    return send({ protocol: PROTOCOL, error: reason });
  }

  for await (const line of createInterface({ input: requests })) {
    const { id, subject, input, reference, parameters }: Request = parse(line);
    try {
      const entry = entries.find(({ name }) => name === subject);
      const wrong = parameters && entry?.run && (await wrongParameters(entry.run, input));
      if (wrong) send({ id, error: `subject ${stringify(subject)}: ${wrong}`, setUp: true });
      else send({ id, result: parameters ? null : plain(await entry?.[reference ? 'reference' : 'run']?.(input)) });
    } catch (error) {
      send({ id, ...describe(error) });
    }
  }
}

await serve();
