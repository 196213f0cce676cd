// The faulty and correct subjects, and a comparison of their verdicts with what they deserve.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const NAMES = readdirSync(new URL('subjects', import.meta.url)).flatMap(
  (file) => file.match(/^(?!reference\.|table\.).*(?=\.mjs$)/) ?? [],
);

/** Each failure starts a new process, and reading extra certificates can take most of Node's start-up. */
export const ENV = { NODE_EXTRA_CA_CERTS: '' };
export const FILES = NAMES.map((name) => fileURLToPath(new URL(`subjects/${name}.mjs`, import.meta.url)));
export const SUBJECTS = (await Promise.all(NAMES.map((name) => import(`./subjects/${name}.mjs`)))).flatMap(
  (file) => file.default ?? [],
);

/** How a result differs from its subject's outcome, if it does. */
export function mismatch({ name, verdict, failures: [first] }) {
  const { outcome } = SUBJECTS.find((subject) => subject.name === name);
  const [wanted, ...words] = outcome.split(': ');
  const got = first ? `${verdict} ${first.tier}` : verdict;
  if (got === wanted && (first?.diagnosis ?? '').includes(words.join(': '))) return undefined;
  const detail = first ? ` (${first.message}; ${first.diagnosis ?? 'no diagnosis'})` : '';
  return `${name}: wanted "${outcome}", got "${got}"${detail}`;
}

/** The rows of a counterexample: for a learner, its points. A population is as long as its test needs. */
export function rowsOf({ kind, failures: [first] }) {
  if (!first?.input || ['noise-injector', 'aggregator', 'transition-estimator'].includes(kind)) return undefined;
  const { queries, labels, votes, x } = first.input;
  return (queries ?? labels ?? votes ?? x)?.length;
}
