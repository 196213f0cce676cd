import { gcd } from '../exact/gcd.ts';

export type Data = number | null | readonly Data[];
export type Input = Readonly<Record<string, Data>>;

/** One call of a subject. */
export interface Call {
  /** The inputs that have an entry for each row. */
  readonly rows: Readonly<Record<string, readonly Data[]>>;
  readonly shared?: Input;
  /** How often each row occurs. It keeps a population of thousands short enough to print. */
  readonly counts?: readonly number[];
}

/** Every other input is real, and is written with a decimal point: an integer tensor of logits breaks correct code. */
const WHOLE_INPUTS = new Set(['labels', 'predictions', 'votes', 'seed']);

export function rowCount({ rows, counts }: Call): number {
  return counts ? counts.reduce((total, count) => total + count, 0) : (Object.values(rows)[0]?.length ?? 0);
}

/** A step coprime to n and near n/φ, so that i ↦ i·step mod n spreads neighbours evenly. */
export function strideFor(n: number): number {
  let stride = Math.max(1, Math.round(n * 0.618));
  while (gcd(stride, n) !== 1) stride++;
  return stride;
}

/** The row at each position of a population, mixed so that it is not sorted. */
export function spread(counts: readonly number[]): number[] {
  const sorted: number[] = [];
  for (const [row, count] of counts.entries()) for (let copy = 0; copy < count; copy++) sorted.push(row);
  const stride = strideFor(sorted.length);
  return sorted.map((_, i) => sorted[(i * stride) % sorted.length]);
}

/** The named inputs, as the subject gets them. */
export function inputOf({ rows, shared, counts }: Call): Input {
  const order = counts && spread(counts);
  const columns = Object.entries(rows).map(([name, column]) => [name, order?.map((row) => column[row]) ?? column]);
  return { ...Object.fromEntries(columns), ...shared };
}

function realText(data: Data): string {
  if (typeof data === 'number') return Number.isInteger(data) && Math.abs(data) < 1e21 ? `${data}.0` : `${data}`;
  return data === null ? 'null' : `[${data.map(realText).join(',')}]`;
}

/** One input as JSON. */
export function dataText(name: string, data: Data): string {
  return WHOLE_INPUTS.has(name) ? JSON.stringify(data) : realText(data);
}

const texts = new WeakMap<Call, string>();

/** One line of the protocol, without its line break. */
export function requestLine(id: number, subject: string, call: Call): string {
  let text = texts.get(call);
  if (text === undefined) {
    text = Object.entries(inputOf(call))
      .map(([name, data]) => `"${name}":${dataText(name, data)}`)
      .join(',');
    texts.set(call, text);
  }
  return `{"id":${id},"subject":${JSON.stringify(subject)},"input":{${text}}}`;
}
