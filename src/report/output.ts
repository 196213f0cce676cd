// Every file that a command writes goes through here.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, sep } from 'node:path';

const EXTENSIONS = { SVG: ['.svg'], HTML: ['.html', '.htm'], XML: ['.xml'], Lean: ['.lean'] };
const OPEN_DESCRIPTOR = /^\/(dev|proc\/\d+)\/fd\/\d+$/;

/** Inode numbers can be too large for a double. */
function statsOf(path: string): fs.BigIntStats | undefined {
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false });
}

function isSameFile(a: fs.BigIntStats, b: fs.BigIntStats | undefined): boolean {
  return a.dev === b?.dev && a.ino === b.ino;
}

/** Where a path leads after every link, whether or not a file is there yet. */
function destination(path: string): string {
  if (!statsOf(dirname(path))?.isDirectory()) throw new Error(`the folder ${dirname(path)} does not exist`);
  const folder = fs.realpathSync.native(dirname(path));
  const real = join(folder, basename(path));
  if (OPEN_DESCRIPTOR.test(real) || !fs.lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const target = fs.readlinkSync(real);
  // Not `join`, which would cancel a ".." against a name that is itself a link.
  return destination(isAbsolute(target) ? target : folder + sep + target);
}

interface Target {
  readonly path: string;
  readonly stats?: fs.BigIntStats;
  /** Set if this process already writes there. */
  readonly stream?: NodeJS.WriteStream;
  /** A device, a pipe or an open descriptor, which must never be replaced. */
  readonly inPlace: boolean;
}

function targetOf(given: string): Target {
  if (given === '') throw new Error('the name is empty');
  const stats = statsOf(given);
  if (stats?.isDirectory() || given.endsWith('/') || given.endsWith(sep)) throw new Error('it is a folder');
  const stream = [process.stdout, process.stderr].find(
    (_, i) => stats && isSameFile(stats, fs.fstatSync(i + 1, { bigint: true })),
  );
  const path = stats?.isFile() === false ? given : destination(given);
  const inPlace = stats?.isFile() === false || OPEN_DESCRIPTOR.test(path);
  if (stats && !stream) fs.accessSync(path, fs.constants.W_OK);
  if (!inPlace && !stream) fs.accessSync(dirname(path), fs.constants.W_OK);
  return { path, stats, stream, inPlace };
}

function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const { code, message, path: culprit } = error as NodeJS.ErrnoException;
    const why = code === 'EACCES' || code === 'EROFS' ? `${culprit} is read-only` : message;
    throw new Error(`cannot write ${path}: ${why}`, { cause: error });
  }
}

/**
 * Refuses an output before the work starts, so that a typing slip costs neither a long run nor a file.
 * `inputs` are the files that the command reads. An output that was not asked for is undefined, and passes.
 */
export function checkOutput(
  path: string | undefined,
  format: keyof typeof EXTENSIONS,
  inputs: readonly (string | undefined)[] = [],
): void {
  if (path === undefined) return;
  writing(path, () => {
    const { stats, inPlace, path: real } = targetOf(path);
    const input = stats?.isFile() && inputs.find((each) => each !== undefined && isSameFile(stats, statsOf(each)));
    if (input) throw new Error(`that would overwrite the input ${input}`);
    const allowed = EXTENSIONS[format];
    const misnamed = [path, real].find((name) => !['', ...allowed].includes(extname(name).toLowerCase()));
    if (inPlace || misnamed === undefined) return;
    const link = misnamed === path ? '' : `it is a link to ${real}, and `;
    throw new Error(`${link}the output is ${format}, so give a name that ends in ${allowed[0]}`);
  });
}

/** Writes the whole file or leaves the old one. Links stay links, and a file keeps its mode. */
export function writeWhole(path: string, text: string): void {
  writing(path, () => {
    const target = targetOf(path);
    if (target.stream) target.stream.write(text);
    else if (target.inPlace) fs.appendFileSync(target.path, text);
    else replace(target, text);
  });
}

function replace({ path, stats }: Target, text: string): void {
  const draft = join(dirname(path), `.noisecheck-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, text, { flag: 'wx', mode: stats && 0o600 });
    if (stats && process.getuid?.() === 0) fs.chownSync(draft, Number(stats.uid), Number(stats.gid));
    if (stats) fs.chmodSync(draft, Number(stats.mode));
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * Rewrites a file that other runs may be rewriting too, and says whether it changed. They take turns, so `revise`
 * reads what the last one wrote. It returns the new text, or undefined to leave the file alone.
 */
export async function reviseFile(path: string, revise: () => Promise<string | undefined>): Promise<boolean> {
  const { lock } = await import('proper-lockfile');
  // The lock of a run that was killed goes stale after 10 s, well within these retries.
  const retries = { retries: 300, minTimeout: 10, maxTimeout: 100, randomize: true };
  const release = await lock(writing(path, () => targetOf(path)).path, { realpath: false, retries });
  try {
    const text = await revise();
    if (text !== undefined) writeWhole(path, text);
    return text !== undefined;
  } finally {
    await release();
  }
}

export function printJson(document: unknown): void {
  console.log(JSON.stringify(document, null, 2));
}
