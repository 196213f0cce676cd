// A proof as plain data, with its formulas in the notation, and its outline for a reader.
import { ANY_SIGN, differenceOf, FALSE, negation } from '../algebra/formula.ts';
import { listOf, unique } from '../algebra/polynomial.ts';
import type { Refutation, Rule } from './argue/step.ts';
import { AT_LEAST, NON_ZERO } from './terms/evident.ts';
import { Printer, setText } from './text.ts';

export interface Step {
  readonly rule: Rule;
  /** What it shows, for all values of the members that it names. */
  readonly shows: string;
  /** The term, part, divisor or factor that the rule chose. */
  readonly value?: string;
  /** For `term by term`: the members of the term, and what is asked of it. */
  readonly over?: readonly { readonly name: string; readonly set: string }[];
  readonly each?: string;
  readonly facts?: readonly string[];
  readonly from: readonly Step[];
}

/** What has to be shown of a line of the claim. */
export interface Purpose {
  readonly kind: 'has a value' | 'holds';
  readonly line: number;
}

/** One entry for each thing that had to be shown of a line of the claim. */
export type Proof = readonly (Purpose & { readonly step: Step })[];

function stepOf({ rule, fault, value, over, facts, from }: Refutation, printer: Printer): Step {
  const isEquation = fault.kind === 'sign' && fault.signs === NON_ZERO;
  return {
    rule,
    shows:
      fault === FALSE
        ? ''
        : fault.kind === 'sign'
          ? printer.comparison(differenceOf(fault), ANY_SIGN - fault.signs)
          : printer.formula(negation(fault)),
    ...(over && { over: over.map((atom) => ({ name: printer.atom(atom), set: setText(listOf(atom)) })) }),
    ...(value && { value: printer.value(value) }),
    ...(over && value && { each: printer.comparison(value, isEquation ? ANY_SIGN - NON_ZERO : AT_LEAST) }),
    ...(facts?.length && { facts }),
    from: from.map((each) => stepOf(each, over ? new Printer() : printer)),
  };
}

export function proofOf(steps: readonly (readonly [Purpose, Refutation])[]): Proof {
  return steps.map(([{ kind, line }, found]) => ({ kind, line, step: stepOf(found, new Printer()) }));
}

const MOST = { characters: 170, lines: 4 };

const stepsIn = (step: Step): Step[] => [step, ...step.from.flatMap(stepsIn)];
const short = (text: string, instead: string): string => (text.length > MOST.characters ? instead : text);

function lineFor({ rule, shows, value = '', over = [], each = '', facts, from }: Step): string[] {
  if (rule === 'equations') return ['the equations that are assumed are used inside the sums'];
  if (rule === 'exp of both sides') return ['take exp of both sides'];
  if (rule === 'two parts') return [`a hypothesis or an extreme gives the sign of ${short(value, 'one part')}`];
  if (rule === 'lemmas')
    return from
      .slice(0, -1)
      .flatMap((lemma) => (lemma.shows.length > 70 ? [] : [`first, ${lemma.shows}`]))
      .slice(0, 2);
  if (rule !== 'term by term' || !shows) return [];
  const members = over.map(({ name }) => name).join(', ');
  const how = facts ? `, by the ${facts[0]}` : over.length > 1 ? ', with both orders added' : '';
  return [`sum over ${members} in ${over[0].set}${how}: ${short(each, 'each term has the right sign')}`];
}

/** A few lines: what the claim comes to on one member, and which facts settle that. */
export function outlineOf(proof: Proof): string[] {
  const shown = proof.filter(({ kind }) => kind === 'holds');
  const lines = shown.flatMap(({ line, step }) => {
    const steps = stepsIn(step);
    const own = unique(steps.flatMap(lineFor));
    const leaves = steps.filter(({ rule }) => rule === 'Z3');
    const facts = unique(leaves.flatMap((leaf) => leaf.facts ?? []));
    const what = own.length > 0 ? 'the rest' : short(step.shows, 'it');
    const last =
      leaves.length > 0
        ? `Z3 shows ${what}, from the ranges and hypotheses${facts.length > 0 ? `, and ${facts.join(';  ')}` : ''}`
        : step.shows === ''
          ? 'multiplied out, with sums exchanged and laws summed to 1, it is plain algebra'
          : `${what} follows by algebra and the ranges`;
    return [...own.slice(0, MOST.lines), last].map((text) => (shown.length > 1 ? `line ${line}: ${text}` : text));
  });
  const hasDivisors = proof.some(({ kind }) => kind === 'has a value');
  return [...lines, ...(hasDivisors ? ['it has a value: each divisor, logarithm, root and law was checked'] : [])];
}
