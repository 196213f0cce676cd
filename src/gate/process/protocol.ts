// The messages of docs/gate-protocol.md.

export const PROTOCOL = 1;

/** How the Python worker loaded its file, so that a snippet can do the same. */
export interface Imports {
  readonly paths?: readonly string[];
  /** The name and file of each Python module that is run, the gate file last. */
  readonly modules?: readonly (readonly [name: string, file: string])[];
}

export interface Greeting {
  readonly subjects: readonly unknown[];
  readonly imports: Imports;
}

interface Raised {
  readonly error: string;
  /** After a hang or a crash, the process is gone. */
  readonly cause: 'exception' | 'hang' | 'crash';
  /** The subject is declared wrongly, and no input is at fault. */
  readonly setUp?: boolean;
}

export type CallOutcome = ({ readonly result: unknown } | Raised) & {
  /** The end of what the call printed, where that was asked for. */
  readonly printed?: string;
  readonly traceback?: string;
};

const LONGEST_ERROR = 2000;
const LONGEST_TRACEBACK = 50_000;

/** What printf and Python write for values that JSON lacks. The first alternative steps over strings. */
const BARE_WORD = /"(?:[^"\\]|\\.)*"|(-?)\b(nan|inf(?:inity)?)\b/gi;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object on a line, if it has the field `key`. Text that was printed before it, without a line break, is skipped. */
export function messageIn(line: string, key: 'id' | 'protocol'): Record<string, unknown> | undefined {
  if (!line.includes(`"${key}"`)) return undefined;
  for (const start of new Set([line.indexOf('{'), line.lastIndexOf(`{"${key}"`)])) {
    if (start === -1) continue;
    const text = line.slice(start);
    const quoted = (match: string, sign?: string, word?: string): string =>
      word === undefined ? match : /nan/i.test(word) ? '"NaN"' : `"${sign}Infinity"`;
    const message = (parsed(text) ?? parsed(text.replace(BARE_WORD, quoted))) as Record<string, unknown> | undefined;
    if (message && key in message) return message;
  }
  return undefined;
}

export function readGreeting(message: Record<string, unknown>): Greeting {
  if (message.protocol !== PROTOCOL) {
    throw new Error(`it speaks protocol ${JSON.stringify(message.protocol)}, and this noisecheck speaks ${PROTOCOL}`);
  }
  if (message.error != null) throw new Error(`${message.error}`);
  if (!Array.isArray(message.subjects)) throw new Error('its first message needs a list "subjects"');
  return { subjects: message.subjects, imports: message.imports ?? {} };
}

export function readOutcome({ result, error, traceback, setUp }: Record<string, unknown>): CallOutcome {
  if (error == null) return { result: result ?? null };
  return {
    error: (typeof error === 'string' ? error : JSON.stringify(error)).slice(0, LONGEST_ERROR),
    cause: 'exception',
    traceback: typeof traceback === 'string' ? traceback.slice(-LONGEST_TRACEBACK) : undefined,
    setUp: setUp === true,
  };
}
