import { fieldsOf, type Raw, type RawRecord, type Scalar, type Shape } from './shape.ts';

/** What one walk through a case finds. */
export interface Measures {
  /** How many leaves it has. */
  values: number;
  /** The length of its longest list in a field named `atoms`. */
  atoms: number;
}

export function measureCase(shape: Shape, raw: Raw, tally: Measures = { values: 0, atoms: 0 }): Measures {
  if (shape.kind === 'leaf') tally.values++;
  else if (shape.kind === 'list') for (const item of raw as Raw[]) measureCase(shape.item, item, tally);
  else {
    const fields = fieldsOf(shape, raw as RawRecord);
    for (const field in fields) {
      const child = (raw as RawRecord)[field];
      if (field === 'atoms' && Array.isArray(child)) tally.atoms = Math.max(tally.atoms, child.length);
      measureCase(fields[field], child, tally);
    }
  }
  return tally;
}

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);
/** A prime below 2⁴⁶, so that a fingerprint times a small factor is still an exact double. */
const MODULUS = 70_368_744_177_643;

function mixed(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

function scrambled(value: number): number {
  double[0] = value;
  const low = mixed(words[0] ^ mixed(words[1] + 1));
  return (mixed(low ^ words[1]) % 2 ** 13) * 2 ** 32 + low;
}

function leafNumber(value: Scalar): number {
  if (typeof value === 'string') return [...value].reduce((hash, c) => scrambled(hash + c.charCodeAt(0)), 0);
  return typeof value === 'object' && value !== null ? value.toNumber() : Number(value);
}

/** Equal for equal cases, whatever the order of an unordered list. Others share one too seldom to matter in a count. */
export function fingerprint(shape: Shape, raw: Raw): number {
  if (shape.kind === 'leaf') return scrambled(leafNumber(raw as Scalar));
  let hash = 1;
  if (shape.kind === 'list') {
    const factor = shape.unordered ? 1 : 31;
    for (const item of raw as Raw[]) hash = (hash * factor + fingerprint(shape.item, item)) % MODULUS;
  } else {
    const fields = fieldsOf(shape, raw as RawRecord);
    for (const field in fields) hash = (hash * 31 + fingerprint(fields[field], (raw as RawRecord)[field])) % MODULUS;
  }
  return scrambled(hash);
}
