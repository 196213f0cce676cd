import type { Failure, SubjectResult, Verdict } from '../../gate/run/result.ts';
import { printable } from '../escape.ts';
import { inOrderPrinter } from './in-order.ts';
import { alignRows } from './table.ts';

const MARKS: Readonly<Record<Verdict, string>> = { pass: '✓', warn: '!', fail: '✗', known: '~' };
const MOST_ENTRIES = 40;
/** Of rows that are longer than this, only a few are shown. */
const WIDE_ROW = 16;
const LONGEST_RESULT = 160;

const indent = (lines: readonly string[], spaces: number): string[] =>
  lines.flatMap((text) => text.split('\n')).map((line) => line && ' '.repeat(spaces) + line);

function dataText(data: unknown): string {
  if (Array.isArray(data)) {
    const [most, shown] = Array.isArray(data[0]) && data[0].length > WIDE_ROW ? [4, 3] : [MOST_ENTRIES, 12];
    const rest = data.length > most ? [`… ${data.length} in all`] : [];
    return `[${[...data.slice(0, rest.length > 0 ? shown : undefined).map(dataText), ...rest].join(', ')}]`;
  }
  if (data === null || typeof data !== 'object') return `${data}`;
  return Object.entries(data)
    .map(([name, value]) => `${name}: ${dataText(value)}`)
    .join(', ');
}

/** A long result is given in short, since the report names its first wrong number in full. */
function resultText(data: unknown): string {
  const text = dataText(data);
  if (text.length <= LONGEST_RESULT || typeof data !== 'object') return text;
  const short = text.replace(/\d+\.\d{5,}(e[-+]\d+)?/g, (number) => `${Number(Number(number).toPrecision(4))}`);
  return short.length > LONGEST_RESULT ? `${short.slice(0, short.lastIndexOf(' ', LONGEST_RESULT))} …` : short;
}

/** A fraction also as a decimal, to compare with what came back. */
function expectedText(expected: unknown): string {
  const [, top, bottom] = `${typeof expected === 'string' && expected}`.match(/^(-?\d{1,300})\/(\d{1,300})$/) ?? [];
  if (!top) return resultText(expected);
  const decimal = Number(top) / Number(bottom);
  return bottom.length > 9 ? `${decimal}` : `${expected} = ${decimal}`;
}

function caseLines({ input, shown }: Failure): string[] {
  if (!shown) return alignRows(Object.entries(input ?? {}).map(([name, data]) => [name, dataText(data)]));
  const table = alignRows([Object.keys(shown.atoms[0]), ...shown.atoms.map(Object.values)]);
  return [...table, ...Object.entries(shown.parameters).map(([name, value]) => `${name} = ${value}`)];
}

export function failureHeading({ tier, traits, message, input }: Failure): string {
  if (input === null) return message;
  return `${message}, on an ${tier} input${traits.length > 0 ? ` (${traits.join(', ')})` : ''}`;
}

function failureLines(failure: Failure): string[] {
  const { check, got, expected, diagnosis, statement, claim, rerun, printed, traceback, input } = failure;
  const [gotName, expectedName] = failure.captions ?? ['got', 'expected'];
  const facts = alignRows([
    [gotName, check === 'shape' ? JSON.stringify(got) : resultText(got)],
    [expectedName, expectedText(failure.expectedInWords ?? expected)],
    ...(failure.firstWrong ? [['first wrong', failure.firstWrong]] : []),
    ['check', check],
    ['right means', claim ? `${statement} (claim ${claim})` : statement],
    ...(diagnosis ? [['diagnosis', diagnosis]] : []),
  ]);
  if (input === null) return [failureHeading(failure), ...indent(facts, 2)];
  const block = (heading: string, text?: string): string[] =>
    text ? [heading, ...indent([text.trimEnd()], 2), ''] : [];
  const details = [
    ...block('It printed:', printed),
    ...block('It was raised here:', traceback),
    rerun ? `To reproduce it: ${rerun}` : 'To reproduce it, see "reproduce" under --json.',
  ];
  return [failureHeading(failure), '', ...indent([...caseLines(failure), '', ...facts, '', ...details], 2)];
}

/** One subject. A known failure takes one line. */
export function subjectText(result: SubjectResult): string {
  const { name, kind, verdict, cases, failures, knownFailure, statistics, covered, remarks = [] } = result;
  const known = verdict === 'known' ? `: ${knownFailure}` : covered ? ` (${covered})` : '';
  const lines = [`${MARKS[verdict]} ${name}   ${kind}, ${cases} case${cases === 1 ? '' : 's'}, ${verdict}${known}`];
  if (statistics && verdict !== 'fail') {
    const { detectableBias, power, falseAlarm, detects = `A rate that is off by ${detectableBias}` } = statistics;
    lines.push(
      `    ${detects} is caught with chance ${power}; a smaller fault may pass. False alarms: below ${falseAlarm} a run.`,
    );
  }
  lines.push(...indent(remarks, 4));
  if (verdict !== 'known' && failures.some((failure) => failure.known))
    lines.push(`    Also its known failure: ${knownFailure}`);
  for (const failure of failures) if (!failure.known) lines.push('', ...indent(failureLines(failure), 4));
  return printable(lines.join('\n') + (verdict === 'fail' || verdict === 'warn' ? '\n' : ''));
}

export function gateTally(results: readonly SubjectResult[], seed: number): string {
  const counts = (['pass', 'warn', 'known', 'fail'] as const)
    .map((verdict) => [results.filter((result) => result.verdict === verdict).length, verdict] as const)
    .filter(([count]) => count > 0);
  const hint = results.some(({ verdict }) => verdict === 'warn') ? ' --strict turns warnings into failures.' : '';
  const subjects = `${results.length} subject${results.length === 1 ? '' : 's'}`;
  return `${subjects}: ${counts.map((pair) => pair.join(' ')).join(', ')} (seed ${seed}).${hint}`;
}

export function gatePrinter(total: number, quiet = false): (result: SubjectResult, index: number) => void {
  return inOrderPrinter(total, quiet, { doing: 'checking', heading: ({ source }) => source, text: subjectText });
}
