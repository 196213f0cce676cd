/** A misspelt option would otherwise change a domain in silence. */
export function refuseStrayOptions(options: object, known: readonly string[], of: string): void {
  const stray = Object.keys(options).find((option) => !known.includes(option));
  if (stray) throw new TypeError(`"${stray}" is not an option of ${of}; they are ${known.join(', ')}`);
}
