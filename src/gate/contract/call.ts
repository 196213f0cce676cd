import { gcd } from '../../exact/gcd.ts';
import { sumOf } from '../../numeric/shares.ts';

export type Data = number | null | readonly Data[];
export type NamedData = Readonly<Record<string, Data>>;

/** One call of a subject. */
export interface Call {
  /** The inputs that have an entry for each row. */
  readonly rows: Readonly<Record<string, readonly Data[]>>;
  readonly shared: NamedData;
  /** The inputs that hold whole numbers. */
  readonly whole: readonly string[];
  /** How often each row occurs. It keeps a population of thousands short enough to print. */
  readonly counts?: readonly number[];
  /** 1 keeps the copies of a row together. Without it, they are mixed. */
  readonly stride?: 1;
  /** Set if the worker must call the subject's reference, or see whether its parameters fit, and not just call it. */
  readonly aside?: 'reference' | 'parameters';
}

export function rowCount({ rows, counts }: Call): number {
  return counts ? sumOf(counts) : (Object.values(rows)[0]?.length ?? 0);
}

const sizeOf = (data: Data): number => (Array.isArray(data) ? data.length * sizeOf(data[0]) : 1);

/** About how many numbers these calls send. */
export function numbersIn(calls: readonly Call[]): number {
  const inCall = (call: Call): number =>
    sumOf(Object.values(call.rows).map((column) => rowCount(call) * sizeOf(column[0]))) +
    sumOf(Object.values(call.shared).map(sizeOf));
  return sumOf(calls.map(inCall));
}

/** The name of the input in which a loss has its gradient. */
export const pointIn = ({ rows }: Call): string => ['logits', 'probabilities'].find((name) => name in rows) ?? 'scores';

/** A step coprime to n and near n/φ, so that i ↦ i·step mod n spreads neighbours evenly. */
function strideFor(n: number): number {
  let stride = Math.max(1, Math.round(n * 0.618));
  while (gcd(stride, n) !== 1) stride++;
  return stride;
}

export const strideOf = (call: Call): number => call.stride ?? strideFor(rowCount(call));

/** The row at each position of a population: mixed so that it is not sorted, unless the step is 1. */
export function spread(counts: readonly number[], step?: number): number[] {
  const sorted: number[] = [];
  for (const [row, count] of counts.entries()) for (let copy = 0; copy < count; copy++) sorted.push(row);
  const stride = step ?? strideFor(sorted.length);
  return sorted.map((_, i) => sorted[(i * stride) % sorted.length]);
}

/** The named inputs, as the subject gets them. */
export function inputOf({ rows, shared, counts, stride }: Call): NamedData {
  const order = counts && spread(counts, stride);
  const columns = Object.entries(rows).map(([name, column]) => [name, order?.map((row) => column[row]) ?? column]);
  return { ...Object.fromEntries(columns), ...shared };
}

/** One input as JSON. */
export function dataText({ whole }: Call, name: string, data: Data): string {
  const text = JSON.stringify(data);
  return whole.includes(name) ? text : text.replace(/(?:^|[[,])-?\d+(?=[,\]]|$)/g, '$&.0');
}

/** The inputs as JSON. `forTypes` adds the decimal points, which JavaScript has no use for. */
export function inputText(call: Call, forTypes = true): string {
  const text = (name: string, data: Data): string => (forTypes ? dataText(call, name, data) : JSON.stringify(data));
  const order = call.counts && spread(call.counts, call.stride);
  const fields = Object.entries({ ...call.rows, ...call.shared }).map(([name, data]) => {
    if (!order || !(name in call.rows)) return `"${name}":${text(name, data)}`;
    const distinct = call.rows[name].map((row) => text(name, row));
    return `"${name}":[${order.map((row) => distinct[row]).join(',')}]`;
  });
  return `{${fields.join(',')}}`;
}

/** One line of the protocol, without its line break. */
export function requestLine(id: number, subject: string, input: string, aside?: Call['aside']): string {
  return `{"id":${id},"subject":${JSON.stringify(subject)},"input":${input}${aside ? `,"${aside}":true` : ''}}`;
}
