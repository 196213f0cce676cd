import { fieldsOf, mapFields, type Raw, type RawRecord, type Shape } from './shape.ts';

/** A saved case, from its JSON. Throws an error that names the field if it does not belong to the shape. */
export function readCase(shape: Shape, data: unknown, field = 'case'): Raw {
  const refusal = (expected: string): RangeError =>
    new RangeError(`${field} must be ${expected}, not ${JSON.stringify(data) ?? 'missing'}`);
  if (shape.kind === 'leaf') {
    const value = shape.readBeyond?.(data) ?? shape.read(data);
    if (value === undefined) throw refusal(shape.description);
    return value;
  }
  if (shape.kind === 'list') {
    if (!Array.isArray(data) || data.length < shape.min || data.length > shape.max) {
      throw refusal(`a list of ${shape.min === shape.max ? shape.min : `${shape.min} to ${shape.max}`} entries`);
    }
    return data.map((item, i) => readCase(shape.item, item, `${field}[${i}]`));
  }
  if (typeof data !== 'object' || data === null || Array.isArray(data)) throw refusal('an object');
  const record = data as RawRecord;
  if (shape.kind === 'family') readCase(shape.options, record[shape.tag], `${field}.${shape.tag}`);
  const fields = fieldsOf(shape, record);
  const stray = Object.keys(record).find((name) => !Object.hasOwn(fields, name));
  if (stray) throw new RangeError(`${field} has no field "${stray}"`);
  return mapFields(fields, (child, name) => readCase(child, record[name], `${field}.${name}`));
}

/** The case of this shape that keeps most of `raw`. It cuts or pads lists, and fills gaps with the simplest values. */
export function conform(shape: Shape, raw: Raw | undefined): Raw {
  if (shape.kind === 'leaf') {
    const value = shape.readBeyond?.(raw) ?? shape.read(raw);
    return value === undefined ? shape.simplest[0] : value;
  }
  if (shape.kind === 'list') {
    const items = Array.isArray(raw) ? raw : [];
    const length = Math.max(shape.min, Math.min(shape.max, items.length));
    return Array.from({ length }, (_, i) => conform(shape.item, items[i]));
  }
  let record = (raw ?? {}) as RawRecord;
  if (shape.kind === 'family') record = { ...record, [shape.tag]: conform(shape.options, record[shape.tag]) };
  return mapFields(fieldsOf(shape, record), (child, name) => conform(child, record[name]));
}
