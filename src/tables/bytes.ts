import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const MAX_MEGABYTES = 256;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

/** The text of a table as bytes, gunzipped if need be. The parser decodes it. */
export function readBytes(path: string): Buffer {
  const tooLarge = new Error(`${path} holds more than ${MAX_MEGABYTES} MB of text, which is the limit`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`cannot read ${path}: there is no such file`);
  if (stats.isDirectory()) throw new Error(`cannot read ${path}: it is a folder`);
  if (stats.size > MAX_BYTES) throw tooLarge;
  let bytes = readFileSync(path);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    try {
      bytes = gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
    } catch (error) {
      if (error instanceof RangeError) throw tooLarge;
      throw new Error(`cannot unpack ${path}: ${(error as Error).message}`);
    }
  }
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  // Decoding other encodings as UTF-8 would merge names that differ only in an accent.
  if (!isUtf16 && (!isUtf8(bytes) || bytes.includes(0))) {
    throw new Error(`${path} is not UTF-8 text. Save it as "CSV UTF-8"`);
  }
  return bytes;
}
