// Serves the subjects of one TypeScript or JavaScript gate file. The protocol runs on descriptors 3 and 4, so that
// a subject may do what it likes with stdin and stdout.
import { readFileSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { loadUserFile } from '../../runtime/load-file.ts';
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

function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return inspect(thrown).slice(0, 1000);
  const frame = thrown.stack
    ?.split('\n')
    .find((line) => /^\s+at .*:\d+:\d+\)?$/.test(line) && !/node_modules|node:|js-worker/.test(line));
  const [, path, line] = frame?.match(/([^\s(]+):(\d+):\d+\)?$/) ?? [];
  return `${thrown.name}: ${thrown.message}`.slice(0, 1000) + (path ? ` (${basename(path)}, line ${line})` : '');
}

/** Node alone loads plain JavaScript several times faster. Whatever it cannot load goes to the compiler. */
async function load(): Promise<{ exports: Record<string, unknown>; compiled: boolean }> {
  if (/\.[cm]?js$/.test(file) && !/['"]noisecheck['"/]/.test(readFileSync(file, 'utf8'))) {
    try {
      return { exports: await import(pathToFileURL(file).href), compiled: false };
    } catch (error) {
      const unsupported = error instanceof SyntaxError || /^(ERR_|MODULE_NOT_FOUND)/.test(Object(error).code);
      if (!unsupported && !(error instanceof ReferenceError)) throw error;
    }
  }
  try {
    return { exports: await loadUserFile(file), compiled: true };
  } catch (error) {
    throw (error as Error).cause ?? error;
  }
}

async function serve(): Promise<void> {
  const requests = new Socket({ fd: 3, readable: true, writable: false });
  let entries: Entry[];
  try {
    const { exports, compiled } = await load();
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
      imports: { compiled },
    });
  } catch (error) {
    return send({ protocol: PROTOCOL, error: describe(error).split('\nRequire stack')[0] });
  }

  for await (const line of createInterface({ input: requests })) {
    const { id, subject, input } = parse(line) as { id: number; subject: string; input: unknown };
    try {
      send({ id, result: plain(await entries.find(({ name }) => name === subject)?.run?.(input)) });
    } catch (error) {
      send({ id, error: describe(error) });
    }
  }
}

await serve();
