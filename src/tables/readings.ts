const MOST_SHOWN = 8;

/** A flag that can be pasted into a shell. */
export function flag(option: string, value: string): string {
  return `--${option} ${/^[\p{L}\w.:,-]+$/u.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`}`;
}

/** The one way to read a table. If there are more, it stops and gives the flags in which they differ. */
export function onlyReading<Reading>(
  path: string,
  readings: readonly Reading[],
  flagsOf: (reading: Reading) => string[],
): Reading {
  if (readings.length === 1) return readings[0];
  const all = readings.map(flagsOf);
  const differs = (each: string): boolean => all.some((flags) => !flags.includes(each));
  const lines = all.slice(0, MOST_SHOWN).map((flags) => `\n  ${flags.filter(differs).join(' ')}`);
  throw new Error(`${path} can be read in several ways. Add the flags for the right one, such as:${lines.join('')}`);
}
