/** Options that settle a question, by their parsed names. */
export type Advice = Readonly<Record<string, string>>;

/** The options as flags that can be pasted into a shell. */
export function flagsText(answer: Advice): string {
  const quoted = (value: string): string => (/^[\w.:,-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`);
  return Object.entries(answer)
    .map(([option, value]) => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()} ${quoted(value)}`)
    .join(' ');
}
