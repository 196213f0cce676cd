import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from './package-files.ts';

const OURS = ['dist/', 'src/'].map(packageFile).flatMap((path) => [path, pathToFileURL(path).href]);

/** The lines of an error's stack that are in the user's code or its packages: not in Node, noisecheck or a loader. */
export function usersFrames({ stack }: Error): string[] {
  const isUsers = (line: string): boolean =>
    !/\bnode:|\bjiti[\\/]dist|\.pnp\./.test(line) && !OURS.some((path) => line.includes(path));
  return `${stack}`.split('\n').filter((line) => /^\s+at .*:\d+:\d+\)?$/.test(line) && isUsers(line));
}

/** The first of these frames outside any package, as " (loss.ts, line 3)". */
export function placeOf(frames: readonly string[]): string {
  const [, path, line] =
    frames.find((frame) => !frame.includes('node_modules'))?.match(/at (?:.*? \()?(.+):(\d+):\d+\)?$/) ?? [];
  return path ? ` (${basename(path)}, line ${line})` : '';
}
