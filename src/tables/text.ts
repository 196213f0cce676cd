import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const MAX_BYTES = 256 * 2 ** 20;

/** The first bytes of files that hold a table but are not text, and what to do about each. */
const BINARY = {
  'PK\x03\x04': 'an Excel workbook or another zip archive. Save the sheet as "CSV UTF-8", or unpack the archive',
  '\xd0\xcf\x11\xe0': 'an Excel workbook. Save the sheet as "CSV UTF-8"',
  'PAR1\x15': 'a Parquet file. Save it as CSV, as with pandas.read_parquet(…).to_csv(…)',
};

/** The text of a file, gunzipped if need be, with every line ending as "\n". */
export function readText(path: string, encoding = 'utf-8'): string {
  const tooLarge = new Error(`${path} holds more than ${MAX_BYTES / 2 ** 20} MB of text, which is the limit`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory())
    throw new Error(`cannot read ${path}: ${stats ? 'it is a folder' : 'there is no such file'}`);
  if (stats.size > MAX_BYTES) throw tooLarge;
  let bytes = readFileSync(path);
  const startsWith = (magic: string): boolean => bytes.toString('latin1', 0, magic.length) === magic;
  try {
    if (startsWith('\x1f\x8b')) bytes = gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : new Error(`cannot unpack ${path}: ${(error as Error).message}`);
  }
  for (const [magic, what] of Object.entries(BINARY)) if (startsWith(magic)) throw new Error(`${path} is ${what}`);
  // Decoding leniently would merge names that differ only in an accent.
  const decoder = new TextDecoder(startsWith('\xff\xfe') ? 'utf-16' : encoding, { fatal: true });
  try {
    const text = decoder.decode(bytes);
    if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  } catch {}
  throw new Error(`${path} is not ${encoding.toUpperCase()} text. Give its --encoding, such as windows-1252`);
}
