import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Claim, formulas } from 'noisecheck';

/** A claim of which only the id and the topic are known until more is asked. Each worker lists all claims, and uses few. */
function deferred(known: Pick<Claim, 'id' | 'topic'>, read: () => Claim | undefined): Claim {
  const whole = (): object => ('statement' in known ? known : Object.assign(known, read()));
  return new Proxy(known as Claim, {
    get: (_, key) => Reflect.get(key in known ? known : whole(), key),
    has: (_, key) => key === Symbol.for('noisecheck.claim') || key in whole(),
    ownKeys: () => Reflect.ownKeys(whole()),
  });
}

/** The formulas of a topic's file. Each claim of `coded` goes where a comment "# In TypeScript: ID" stands. */
export function stated(path: string, coded: readonly Claim[] = []): Claim[] {
  const [file, topic] = [fileURLToPath(new URL(`${path}.claims`, import.meta.url)), basename(path)];
  const text = readFileSync(file, 'utf8');
  let read: Claim[] | undefined;
  const claims = [...text.matchAll(/^claim (\S+)|^# In TypeScript: (.+)/gm)].flatMap(([, id, others]) => {
    if (!id) return others.split(', ').map((other) => coded.find((each) => each.id === other.trim()));
    return deferred({ id, topic }, () => {
      read ??= formulas(text, basename(file));
      return read.find((each) => each.id === id);
    });
  });
  if (claims.includes(undefined) || coded.some((each) => !claims.includes(each))) {
    throw new Error(`${basename(file)} must name just these as in TypeScript: ${coded.map(({ id }) => id).join(', ')}`);
  }
  return claims as Claim[];
}
