import type { SubjectResult } from '../gate/run/result.ts';
import { escapeMarkup } from './escape.ts';
import { failureHeading, subjectText } from './terminal/gate-text.ts';

function element(tag: string, attributes: Readonly<Record<string, string | number>>, content = ''): string {
  const listed = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeMarkup(`${value}`)}"`);
  return `<${tag}${listed.join('')}>${content}</${tag}>`;
}

const lines = (elements: readonly string[]): string => `\n${elements.join('\n')}\n`;

function testCase(result: SubjectResult): string {
  const { name, source, verdict, failures, knownFailure = '' } = result;
  const text = escapeMarkup(subjectText(result));
  const content = {
    pass: () => '',
    warn: () => element('system-out', {}, text),
    known: () => element('skipped', { message: knownFailure }),
    fail: () => element('failure', { message: failureHeading(failures[0]), type: failures[0].check }, text),
  };
  return element('testcase', { name, classname: source }, content[verdict]());
}

function counts(results: readonly SubjectResult[]): Record<string, number> {
  const count = (verdict: string): number => results.filter((result) => result.verdict === verdict).length;
  return { tests: results.length, failures: count('fail'), errors: 0, skipped: count('known') };
}

const document = (totals: Record<string, number>, suites: readonly string[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'noisecheck gate', ...totals }, lines(suites))}\n`;

/** A report that has a failure exactly when the run exits with 1. */
export function gateJunit(results: readonly SubjectResult[]): string {
  const suites = [...new Set(results.map(({ source }) => source))].map((name) => {
    const own = results.filter(({ source }) => source === name);
    return element('testsuite', { name, ...counts(own) }, lines(own.map(testCase)));
  });
  return document(counts(results), suites);
}

/** A report with one error, for a run that exits with 2. An older, green report must not be left in its place. */
export function setUpJunit(message: string): string {
  const totals = { tests: 1, failures: 0, errors: 1, skipped: 0 };
  const test = element('testcase', { name: 'set-up', classname: 'noisecheck gate' }, element('error', { message }));
  return document(totals, [element('testsuite', { name: 'set-up', ...totals }, lines([test]))]);
}
