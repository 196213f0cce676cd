// A process that runs users' code leads a group of its own, so that whatever it starts ends with it.
import { type ChildProcess, type SpawnOptions, type StdioOptions, spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';

const POSIX = process.platform !== 'win32';
const living = new Set<ChildProcess>();

function killGroup({ pid, exitCode, signalCode }: ChildProcess): void {
  try {
    if (POSIX) process.kill(-Number(pid), 'SIGKILL');
    // Windows may give the id of a process that has ended to a stranger at once.
    else if (exitCode === null && signalCode === null) spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']);
  } catch {
    // It has ended already.
  }
}

/** For a command: a signal that stops it ends every group first. `keep` then saves what the run has found. */
export function endGroupsOnSignals(keep?: (signal: string) => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // With no listener left, a library's own would end the process at once.
    process.on(signal, () => {
      living.forEach(killGroup);
      const exit = (): never => process.exit(128 + constants.signals[signal]);
      if (keep) keep(signal).then(exit, exit);
      else exit();
    });
  }
}

export interface ProcessGroup {
  readonly leader: ChildProcess;
  /** Resolves once the leader is gone. */
  end(): Promise<void>;
}

const gone = (child: ChildProcess): Promise<unknown> =>
  new Promise((resolve) => child.once('exit', resolve).once('error', resolve));

export function startGroup(
  program: string,
  args: readonly string[],
  stdio: StdioOptions,
  more?: SpawnOptions,
): ProcessGroup {
  const leader = spawn(program, args, { ...more, stdio, detached: POSIX });
  if (leader.pid === undefined) return { leader, end: async () => {} };
  living.add(leader);
  // The guard waits on a pipe from this process. However this process dies, even by SIGKILL, the pipe closes.
  const guard = POSIX
    ? spawn('/bin/sh', ['-c', `read _; kill -9 -${leader.pid}`], {
        stdio: ['pipe', 'ignore', 'ignore'],
        detached: true,
      })
    : undefined;
  const ended = Promise.all([gone(leader), guard && gone(guard)]);
  return {
    leader,
    async end() {
      if (living.delete(leader)) {
        killGroup(leader);
        guard?.kill('SIGKILL');
      }
      await ended;
    },
  };
}
