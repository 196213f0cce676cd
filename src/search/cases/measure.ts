import { Rational } from '../../exact/rational.ts';
import { fieldsOf, type Raw, type RawRecord, type Scalar, type Shape } from './shape.ts';

/** What one walk through a case finds. */
export interface CaseMeasures {
  /** How many leaves it has. */
  values: number;
  /** The length of its longest list in a field named `atoms`. */
  atoms: number;
  /** Equal for equal cases, whatever the order of an unordered list. Others share one too seldom to matter in a count. */
  fingerprint: number;
}

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

function mixed(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function hashOf(value: Scalar): number {
  if (typeof value === 'string') {
    let hash = 1;
    for (let i = 0; i < value.length; i++) hash = Math.imul(hash ^ value.charCodeAt(i), 0x01000193);
    return hash;
  }
  double[0] = typeof value === 'object' && value !== null ? Rational.nearestDouble(value) : Number(value);
  return words[0] ^ mixed(words[1] + 1);
}

function walk(shape: Shape, raw: Raw, tally: CaseMeasures): number {
  let hash = 1;
  if (shape.kind === 'leaf') {
    tally.values++;
    return hashOf(raw as Scalar);
  }
  if (shape.kind === 'list') {
    for (const item of raw as Raw[])
      hash = ((shape.unordered ? hash : mixed(hash)) + mixed(walk(shape.item, item, tally))) | 0;
    return hash;
  }
  const fields = fieldsOf(shape, raw as RawRecord);
  for (const field in fields) {
    const child = (raw as RawRecord)[field];
    if (field === 'atoms' && Array.isArray(child)) tally.atoms = Math.max(tally.atoms, child.length);
    hash = mixed(hash + walk(fields[field], child, tally));
  }
  return hash;
}

export function measureCase(shape: Shape, raw: Raw): CaseMeasures {
  const tally = { values: 0, atoms: 0, fingerprint: 0 };
  tally.fingerprint = walk(shape, raw, tally);
  return tally;
}
