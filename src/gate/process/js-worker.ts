// Serves the subjects of one TypeScript or JavaScript gate file. The protocol runs on descriptors 3 and 4, so that
// a subject may do what it likes with stdin and stdout.
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { inspect } from 'node:util';
import { loadUserFile } from '../../runtime/load-file.ts';
import { placeOf, usersFrames } from '../../runtime/stack.ts';
import { PROTOCOL } from './protocol.ts';

interface Entry {
  readonly name?: unknown;
  readonly run?: (input: unknown) => unknown;
}

const file = process.argv[2];
const { parse, stringify } = JSON;

/** Synchronous, so that each reply has left before a later call can hang. */
function send(message: object): void {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(4, bytes, sent);
}

function plain(value: unknown, depth = 0): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : `${value}`;
  if (typeof value === 'bigint' || value instanceof Number) return plain(Number(value));
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  if (depth < 4 && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    return Array.from(value as unknown[], (entry) => plain(entry, depth + 1));
  }
  const tensor = value as { arraySync?(): unknown } | undefined;
  if (depth < 4 && typeof tensor?.arraySync === 'function') return plain(tensor.arraySync(), depth + 1);
  return inspect(value, { breakLength: Number.POSITIVE_INFINITY }).slice(0, 200);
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
    const exports = await loadUserFile(file);
    const listed = (await exports.default) ?? exports;
    if (!Array.isArray(listed)) {
      return send({
        protocol: PROTOCOL,
        error: 'its default export must be a list of subjects: export default defineGate([…])',
      });
    }
    entries = listed;
    const idle = entries.findIndex((entry) => typeof entry?.run !== 'function');
    if (idle !== -1) {
      return send({
        protocol: PROTOCOL,
        error: `subject ${stringify(entries[idle]?.name ?? idle + 1)} needs a function "run"`,
      });
    }
    send({
      protocol: PROTOCOL,
      subjects: entries.map((entry) => ({ ...entry, run: undefined })),
      imports: { compiled: true },
    });
  } catch (error) {
    return send({ protocol: PROTOCOL, error: describe((error as Error).cause ?? error).error });
  }

  for await (const line of createInterface({ input: requests })) {
    const { id, subject, input } = parse(line) as { id: number; subject: string; input: unknown };
    try {
      send({ id, result: plain(await entries.find(({ name }) => name === subject)?.run?.(input)) });
    } catch (error) {
      send({ id, ...describe(error) });
    }
  }
}

await serve();
