// A subject's process leads a group of its own, so that whatever it starts ends with it.
import { type ChildProcess, type StdioOptions, spawn, spawnSync } from 'node:child_process';
import { parentPort } from 'node:worker_threads';

const POSIX = process.platform !== 'win32';
const living = new Set<number>();

/** What a thread tells the main thread, which alone gets signals. */
export interface GroupNews {
  readonly group: number;
  readonly alive: boolean;
}

export function noteGroup(news: GroupNews): void {
  if (news.alive) living.add(news.group);
  else living.delete(news.group);
  if (reportsToParent) parentPort?.postMessage(news);
}

let reportsToParent = false;

export function reportGroupsToParent(): void {
  reportsToParent = true;
}

function killGroup(group: number): void {
  try {
    if (POSIX) process.kill(-group, 'SIGKILL');
    else spawnSync('taskkill', ['/pid', `${group}`, '/t', '/f']);
  } catch {
    // It has ended already.
  }
}

export function killAllGroups(): void {
  for (const group of living) killGroup(group);
}

export interface Group {
  readonly leader: ChildProcess;
  /** Resolves once the leader is gone. */
  end(): Promise<void>;
}

const gone = (child: ChildProcess): Promise<unknown> =>
  new Promise((resolve) => child.once('exit', resolve).once('error', resolve));

export function startGroup(program: string, args: readonly string[], stdio: StdioOptions): Group {
  const leader = spawn(program, args, { stdio, detached: POSIX, windowsVerbatimArguments: program === 'cmd.exe' });
  const group = leader.pid;
  if (group === undefined) return { leader, end: async () => {} };
  noteGroup({ group, alive: true });
  // The guard waits on a pipe from this process. However this process dies, even by SIGKILL, the pipe closes.
  const guard = POSIX
    ? spawn('/bin/sh', ['-c', `read _; kill -9 -${group}`], { stdio: ['pipe', 'ignore', 'ignore'], detached: true })
    : undefined;
  const ended = Promise.all([gone(leader), guard && gone(guard)]);
  let ending = false;
  return {
    leader,
    async end() {
      if (!ending) {
        ending = true;
        killGroup(group);
        guard?.kill('SIGKILL');
        noteGroup({ group, alive: false });
      }
      await ended;
    },
  };
}
