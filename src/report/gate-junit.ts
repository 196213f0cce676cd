import type { Checked } from '../gate/run/check-subject.ts';
import { escapeMarkup } from './escape.ts';
import { failureHeading, subjectText } from './terminal/gate-text.ts';

function element(tag: string, attributes: Readonly<Record<string, string | number>>, content = ''): string {
  const listed = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeMarkup(`${value}`)}"`);
  return `<${tag}${listed.join('')}>${content}</${tag}>`;
}

const lines = (elements: readonly string[]): string => `\n${elements.join('\n')}\n`;

/** The report is read on another machine, where a snippet's file is not, so it holds any that is no longer than this. */
const LONGEST_SNIPPET = 20_000;

function testCase({ result, seconds }: Checked): string {
  const { name, source, verdict, failures, knownFailure = '' } = result;
  const snippets = failures.flatMap(({ input, reproduce }) =>
    input === null || reproduce.length > LONGEST_SNIPPET ? [] : [`This reproduces it:\n\n${reproduce}\n`],
  );
  const text = escapeMarkup([subjectText(result), ...snippets].join('\n'));
  const content = {
    pass: () => '',
    warn: () => element('system-out', {}, text),
    known: () => element('skipped', { message: knownFailure }, escapeMarkup(knownFailure)),
    fail: () => element('failure', { message: failureHeading(failures[0]), type: failures[0].check }, text),
  };
  return element('testcase', { name, classname: source, time: seconds.toFixed(3) }, content[verdict]());
}

type Totals = Readonly<Record<string, string | number>>;

function totalsOf(checked: readonly Checked[]): Totals {
  const count = (verdict: string): number => checked.filter(({ result }) => result.verdict === verdict).length;
  const time = checked.reduce((total, { seconds }) => total + seconds, 0).toFixed(3);
  return { tests: checked.length, failures: count('fail'), errors: 0, skipped: count('known'), time };
}

function errorSuite(message: string): string {
  const error = element('error', { message }, escapeMarkup(message));
  const test = element('testcase', { name: 'set-up', classname: 'noisecheck gate', time: 0 }, error);
  return element('testsuite', { name: 'set-up', ...totalsOf([]), tests: 1, errors: 1 }, lines([test]));
}

/** A report that has a failure for each subject that failed, and an error if the run did not reach its end. */
export function gateJunit(checked: readonly Checked[], error?: string): string {
  const suites = [...new Set(checked.map(({ result }) => result.source))].map((name) => {
    const own = checked.filter(({ result }) => result.source === name);
    return element('testsuite', { name, ...totalsOf(own) }, lines(own.map(testCase)));
  });
  const all = error === undefined ? suites : [...suites, errorSuite(error)];
  const totals = { ...totalsOf(checked), ...(error !== undefined && { tests: checked.length + 1, errors: 1 }) };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'noisecheck gate', ...totals }, lines(all))}\n`;
}
