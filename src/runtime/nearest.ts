/** The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const bySwap = i > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, rows[i][j + 1] + 1, rows[i][j] + Number(a[i] !== b[j]), bySwap));
    }
    rows.push(next);
  }
  return rows[a.length][b.length];
}

const bare = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/**
 * What to say after "there is no such name: ". It suggests the names that differ least from `typed`, if that is in at
 * most a third of the letters, and gives the choices if none is so near.
 */
export function suggestion(
  typed: string,
  known: readonly string[],
  choices = `choose from ${known.join(', ')}`,
): string {
  const distances = known.map((name) => editDistance(bare(typed), bare(name)));
  const limit = Math.min(...distances, bare(typed).length / 3);
  const near = known.filter((_, i) => distances[i] <= limit);
  return near.length > 0 ? `did you mean ${near.map((name) => `"${name}"`).join(' or ')}?` : choices;
}
