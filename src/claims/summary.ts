import { type ClaimResult, isAsExpected } from './result.ts';

/** One kind of noise in the table of what survives which noise, and the claims that each cell rests on. */
export interface SummaryEntry {
  readonly noise: string;
  readonly loss: string;
  readonly scorers: string;
  readonly keeps: string;
  /** Claims that must hold. */
  readonly because: readonly string[];
  /** What does not survive, and the claims that must be refuted to show it. */
  readonly breaks: string;
  readonly refutedIn: readonly string[];
}

export interface SummaryRow extends SummaryEntry {
  /** The claims whose verdicts do not support the row. It is confirmed if there are none. */
  readonly unsupported: readonly string[];
}

/** The rows whose claims were all run, checked against their verdicts. */
export function summarise(entries: readonly SummaryEntry[], results: readonly ClaimResult[]): SummaryRow[] {
  const byId = new Map(results.map((result) => [result.id, result]));
  const lacking = (ids: readonly string[], verdict: string): string[] =>
    ids.filter((id) => {
      const result = byId.get(id);
      return result?.verdict !== verdict || !isAsExpected(result);
    });
  return entries
    .filter(({ because, refutedIn }) => [...because, ...refutedIn].every((id) => byId.has(id)))
    .map((entry) => ({
      ...entry,
      unsupported: [...lacking(entry.because, 'holds'), ...lacking(entry.refutedIn, 'refuted')],
    }));
}
