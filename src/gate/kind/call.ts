import { gcd } from '../../exact/gcd.ts';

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
}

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
export function inputOf({ rows, shared, counts }: Call): NamedData {
  const order = counts && spread(counts);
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
  const order = call.counts && spread(call.counts);
  const fields = Object.entries({ ...call.rows, ...call.shared }).map(([name, data]) => {
    if (!order || !(name in call.rows)) return `"${name}":${text(name, data)}`;
    const distinct = call.rows[name].map((row) => text(name, row));
    return `"${name}":[${order.map((row) => distinct[row]).join(',')}]`;
  });
  return `{${fields.join(',')}}`;
}

/** One line of the protocol, without its line break. */
export function requestLine(id: number, subject: string, input: string): string {
  return `{"id":${id},"subject":${JSON.stringify(subject)},"input":${input}}`;
}
