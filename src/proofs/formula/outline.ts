// A proof in a few lines: what the claim comes to on one member, and which facts settle that.
import { unique } from '../algebra/polynomial.ts';
import type { Proof, Step } from './record.ts';

const MOST = { characters: 600, ofLemma: 90, lemmas: 2, lines: 5 };

const stepsIn = (step: Step): Step[] => [step, ...step.from.flatMap(stepsIn)];
const short = (text: string, instead: string): string => (text.length > MOST.characters ? instead : text);

const HOW: Readonly<Record<string, string>> = {
  'tangents of log': 'bound each log by its tangent (Gibbs)',
  'tangent at the means': 'take the tangent at the means (Jensen)',
};

function lineFor({ rule, shows, value = '', over = [], each = '', facts = [], from }: Step): string[] {
  switch (rule) {
    case 'equations':
      return ['put the assumed equations into the sums'];
    case 'exp of both sides':
      return ['take exp of both sides'];
    case 'signs':
      return ['take cases on the signs of branches, divisors and factors'];
    case 'two parts':
      return [`a hypothesis or an extreme gives the sign of ${short(value, 'one part')}`];
    case 'summed':
      return [`sum the hypothesis about each member, with the weight ${short(value, 'that the claim gives it')}`];
    case 'lemmas':
      return from
        .slice(0, -1)
        .flatMap((lemma) => (lemma.shows && lemma.shows.length <= MOST.ofLemma ? [`first, ${lemma.shows}`] : []))
        .slice(0, MOST.lemmas);
    case 'term by term': {
      if (!shows) return [];
      const members = `${over.map(({ name }) => name).join(', ')} in ${over[0].set}`;
      const how = [...facts.map((fact) => HOW[fact]), ...(over.length > 1 ? ['add both orders of a pair'] : [])];
      const lead = how.length > 0 ? `${how.join(', ')}, and ` : '';
      return [`${lead}sum over ${members}: ${short(each, 'each term has the right sign, but is too long to print')}`];
    }
    default:
      return [];
  }
}

function linesFor({ laws = [], bothSides, step }: Proof[number]): string[] {
  const first = laws.length > 0 ? [`multiply out: ${laws.join('; ')}`] : [];
  const steps = stepsIn(step);
  // Gibbs's or Jensen's argument is shown once: it comes back in the cases of its own terms.
  const isRepeat = ({ over, facts }: Step, i: number): boolean =>
    !!over && !!facts && steps.slice(0, i).some((other) => other.over && other.facts?.[0] === facts[0]);
  const own = unique(steps.filter((each, i) => !isRepeat(each, i)).flatMap(lineFor));
  const leaves = steps.filter(({ rule }) => rule === 'Z3');
  const facts = unique(leaves.flatMap((leaf) => leaf.facts ?? []));
  const what = own.length > 0 ? 'that' : short(step.shows, '') || 'what is left';
  const last =
    bothSides !== undefined && own.length === 0
      ? `both sides come to ${short(bothSides, 'the same form')}${leaves.length > 0 ? ', as Z3 shows' : ''}`
      : leaves.length > 0
        ? `Z3 shows ${what}, from the ranges and hypotheses`
        : `${what} follows by algebra, from the ranges and hypotheses`;
  const more = own.length > MOST.lines ? [`and ${own.length - MOST.lines} more such steps`] : [];
  return [...first, ...own.slice(0, MOST.lines), ...more, last, ...facts.map((fact) => `  using ${fact}`)];
}

export function outlineOf(proof: Proof): string[] {
  const shown = proof.filter(({ kind }) => kind === 'holds');
  const lines = shown.flatMap((each) =>
    shown.length > 1 ? [`line ${each.line}:`, ...linesFor(each).map((text) => `  ${text}`)] : linesFor(each),
  );
  const hasDivisors = proof.some(({ kind }) => kind === 'has a value');
  return [...lines, ...(hasDivisors ? ['it has a value: each divisor, logarithm, root and law was checked'] : [])];
}
