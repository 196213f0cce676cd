import { type ClaimResult, type HypothesisResult, isAsExpected, type StatisticResult } from '../../claims/result.ts';
import { printable } from '../escape.ts';
import { caseLines, rangesText } from './case-text.ts';
import { count } from './count.ts';
import { leanTally, proofLines, proofWords } from './proof-text.ts';
import { padEnd } from './table.ts';

export interface ClaimTextOptions {
  /** Show the case behind each hypothesis, tight bound and construction, and what each proof proves. */
  readonly detailed?: boolean;
  /** The command that replays a result. */
  readonly replay?: (result: ClaimResult) => string;
}

const MARKS = { holds: '✓', refuted: '✗', vacuous: '∅', error: '!' };

/** A claim that held in its tests gets no tick if that is not what was expected of it. */
export function markOf(result: ClaimResult): string {
  return result.verdict === 'holds' && !isAsExpected(result) ? '!' : MARKS[result.verdict];
}

const indent = (lines: readonly string[]): string[] => lines.map((line) => (line === '' ? line : `    ${line}`));

function evidenceText({ numeric, statistical, evidence }: ClaimResult): string {
  if (statistical) return `statistical, false alarms ${statistical.falseAlarm.toExponential(0)}`;
  if (!numeric) return evidence === 'numeric' ? 'with doubles, and no tolerance' : evidence;
  return `numeric, ${numeric.relative ? 'relative ' : ''}tolerance ${Number(numeric.tolerance.toPrecision(6)).toExponential()}`;
}

/** The verdict and its evidence, in one line. */
export function verdictText(result: ClaimResult): string {
  const { verdict, expected, distinctCases, mostAtoms, exhaustive, statistical } = result;
  if (verdict === 'error' || verdict === 'vacuous') return `${verdict.toUpperCase()}: ${result.reason}`;
  const evidence = evidenceText(result);
  const words = result.proved === false ? 'NOT PROVED, though a theorem was expected' : proofWords(result);
  const proof = words ? `; ${words}` : '';
  const cases = count(distinctCases, exhaustive ? 'case' : 'distinct case');
  if (verdict === 'refuted')
    return `${expected === 'refuted' ? 'refuted, as expected' : 'REFUTED'} (${evidence})${proof}`;
  if (expected === 'refuted') return `NOT REFUTED: a counterexample was expected, but ${cases} gave none`;
  if (statistical) return `holds (${evidence})`;
  const size = mostAtoms ? ` of up to ${count(mostAtoms, 'atom')}` : '';
  const tight = { true: '; tight', 'not-found': '; not shown to be tight', undefined: '' }[`${result.tight}` as const];
  return `holds on ${exhaustive ? 'all ' : ''}${cases}${size} (${evidence})${tight}${proof}`;
}

/** How a claim that was not refuted was searched. */
export function searchText(result: ClaimResult): string | undefined {
  const { cases, nonTrivialCases, guidedCases, exhaustive, reached = [], undecidedCases, costlyCases } = result;
  if (nonTrivialCases === undefined) return undefined;
  const drawn = `${count(cases, exhaustive ? 'case' : 'small or random case')}, ${nonTrivialCases.toLocaleString('en-US')} non-trivial`;
  const size = (value: number): string =>
    value < 1e4 ? `${Number(value.toPrecision(4))}` : value.toExponential(0).replace('+', '');
  const parts = [
    `${drawn}${guidedCases ? `, and then ${count(guidedCases, 'guided case')}` : ''}`,
    reached.length > 0 && `up to ${reached.map(({ name, greatest }) => `${name} = ${size(greatest)}`).join(', ')}`,
    undecidedCases && `in ${undecidedCases.toLocaleString('en-US')}, the sides could not be told apart`,
    costlyCases && `${costlyCases.toLocaleString('en-US')} passed over as too costly`,
  ];
  return `searched: ${parts.filter(Boolean).join('; ')}`;
}

export function closestHeading({ closest }: ClaimResult): string | undefined {
  if (!closest) return undefined;
  const { ratio } = closest;
  const digits = ratio === 1 ? 1 : Math.min(15, 3 + Math.max(0, Math.floor(-Math.log10(Math.abs(1 - ratio)))));
  return `the closest case, whose sides have the ratio ${Number(ratio.toPrecision(digits))}`;
}

/** A ratio this far above 1 is no rounding error. */
const HIDDEN = 1.001;

export function toleranceWarning({ closest, numeric }: ClaimResult): string | undefined {
  if (!closest || closest.ratio < HIDDEN || !numeric?.relative || numeric.tolerance >= HIDDEN - 1) return undefined;
  return 'the closest case breaks the bound, but too near underflow to be judged: compare the logarithms of the sides';
}

/** What the audit of a hypothesis found, in two or three words. */
export function needText({ needed, undefinedWithout }: HypothesisResult): string {
  return needed === true ? 'needs' : undefinedWithout ? 'undefined without it' : 'no counterexample found without';
}

export function statisticText({ name, value, low, high, shouldMiss }: StatisticResult): string {
  const [at, from, to] = [value, low, high].map((number) => Number(number.toPrecision(4)));
  return `${name}: ${at}, should be ${shouldMiss ? 'outside' : 'in'} [${from}, ${to}]`;
}

export function tightHeading({ tightAlong }: ClaimResult): string {
  return tightAlong ? `the sides come together as ${tightAlong}` : 'the sides are equal in this case';
}

function auditLines(result: ClaimResult, detailed: boolean): string[] {
  const lines: string[] = [];
  const show = (heading: string, shown: ClaimResult['example']): void => {
    if (shown) lines.push('', heading, ...indent(caseLines(shown)));
  };
  lines.push(
    ...[
      rangesText(result),
      ...(result.definitions ?? []).map((line) => `where ${line}`),
      searchText(result),
      toleranceWarning(result),
    ].filter((line) => line !== undefined),
  );
  for (const need of new Set(result.hypotheses.map(needText))) {
    const alike = result.hypotheses.filter((hypothesis) => needText(hypothesis) === need);
    lines.push(`${need}: ${alike.map(({ name }) => name).join(';  ')}`);
  }
  const unaudited = result.assumes.filter((name) => !result.hypotheses.some((each) => each.name === name));
  if (unaudited.length > 0) lines.push(`assuming: ${unaudited.join(';  ')}`);
  if (result.statistical) lines.push(`power: ${result.statistical.power}`);
  lines.push(...proofLines(result));
  if (result.remark && !result.counterexample) lines.push(result.remark);
  if (!detailed) return lines;
  if (result.numeric) lines.push(`the tolerance: ${result.numeric.reason}`);
  lines.push(...(result.statistical?.statistics.map(statisticText) ?? []));
  for (const { name, counterexample, undefinedWithout } of result.hypotheses) {
    show(`without ${name}:`, counterexample);
    show(`without ${name}, ${undefinedWithout?.reason}:`, undefinedWithout);
  }
  // A case of equality is as close as any can be.
  if (!result.tightCase || result.closest?.ratio !== 1) show(`${closestHeading(result)}:`, result.closest);
  show(`${tightHeading(result)}:`, result.tightCase);
  show('for example:', result.example);
  return lines;
}

export function claimText(result: ClaimResult, { detailed = false, replay }: ClaimTextOptions = {}): string {
  const body = [verdictText(result), ...auditLines(result, detailed)];
  if (result.counterexample) {
    body.push('', ...caseLines(result.counterexample, result.remark));
    if (replay && (detailed || !isAsExpected(result))) body.push('', `replay: ${replay(result)}`);
  }
  if (body.includes('')) body.push('');
  return printable([`${markOf(result)} ${result.id}    ${result.statement}`, ...indent(body)].join('\n'));
}

/** A claim in one line, for a run of many. */
export function claimLine(result: ClaimResult, idWidth: number): string {
  const ranges = result.verdict === 'holds' ? rangesText(result) : undefined;
  return printable(
    `${markOf(result)} ${padEnd(result.id, idWidth)}  ${verdictText(result)}${ranges ? `    ${ranges}` : ''}`,
  );
}

/** The last line of a run. */
export function tallyText(results: readonly ClaimResult[], seed: number): string {
  const failed = results.filter((result) => !isAsExpected(result));
  const sound = results.filter(isAsExpected);
  const holding = sound.filter(({ verdict }) => verdict === 'holds').length;
  const among = (has: (result: ClaimResult) => boolean, noun: string): string[] =>
    sound.some(has) ? [count(sound.filter(has).length, noun)] : [];
  const proofs = [
    ...among(({ theorem }) => theorem?.status === 'proved', 'theorem'),
    ...among(({ theorem }) => theorem?.status === 'bounded', 'bounded proof'),
  ];
  const parts = [
    holding > 0 &&
      `${holding} ${holding === 1 ? 'holds' : 'hold'}${proofs.length > 0 ? ` (${proofs.join(', ')})` : ''}`,
    sound.length > holding && `${sound.length - holding} refuted as expected`,
    failed.length > 0 && `${failed.length} FAILED (${failed.map(({ id }) => id).join(', ')})`,
  ];
  return `${count(results.length, 'claim')}: ${parts.filter(Boolean).join(', ')}.${leanTally(results)} Seed ${seed}.`;
}
