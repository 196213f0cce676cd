import { suggestion } from '../runtime/nearest.ts';
import type { ClaimHeading } from './result.ts';

type Named = Pick<ClaimHeading, 'id' | 'topic'>;

/** The claims that these names pick, or with no names all. A name is an id, a topic, or else the start of ids. */
export function selectClaims(claims: readonly Named[], names: readonly string[]): Named[] {
  const picks = (name: string, { id, topic }: Named): boolean => {
    if (claims.some((claim) => claim.id === name || claim.topic === name)) return id === name || topic === name;
    return id.startsWith(name) && name !== '';
  };
  const unknown = names.find((name) => !claims.some((claim) => picks(name, claim)));
  if (unknown !== undefined) {
    const topics = [...new Set(claims.map(({ topic }) => topic))];
    const known = [...claims.map(({ id }) => id), ...topics];
    const hint = /\.([cm]?[jt]s|claims)$/.test(unknown)
      ? `for a file, use --file ${unknown}`
      : suggestion(unknown, known, `the topics are ${topics.join(', ')}, and --list shows every id`);
    throw new Error(`no claim or topic is called "${unknown}": ${hint}`);
  }
  return claims.filter((claim) => names.length === 0 || names.some((name) => picks(name, claim)));
}
