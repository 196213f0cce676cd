function editDistance(a: string, b: string): number {
  let row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** The known name that a mistyped one most likely means. */
export function nearest(typed: string, known: readonly string[]): string {
  const distances = known.map((name) => editDistance(typed.toLowerCase(), name.toLowerCase()));
  return known[distances.indexOf(Math.min(...distances))];
}
