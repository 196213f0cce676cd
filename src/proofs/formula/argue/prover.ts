// The search for a refutation of a fault. It chooses among the rules, and drops any goal that a sample shows to be false.
import { ONE } from '../../../exact/rational.ts';
import { nextId, spend } from '../../algebra/attempt.ts';
import { factors } from '../../algebra/factor.ts';
import {
  ANY_SIGN,
  and,
  differenceOf,
  FALSE,
  type Formula,
  type Literal,
  literal,
  NIL,
  negation,
  renamed,
  type Signs,
  variablesOf,
} from '../../algebra/formula.ts';
import { constant, type Polynomial, product, type Variable } from '../../algebra/polynomial.ts';
import { possibleSigns } from '../../algebra/signs.ts';
import { Inverse, Step } from '../../algebra/variables.ts';
import type { WrittenSum } from '../lower/lowering.ts';
import type { Samples } from '../samples.ts';
import { evidentSigns, NON_ZERO, SIGNS } from '../terms/evident.ts';
import { isLogarithm } from '../terms/functions.ts';
import { namedOf } from '../terms/named.ts';
import { isRoot } from '../terms/steps.ts';
import type { Asker } from './ask.ts';
import { equationsIn, rewritten } from './equations.ts';
import { boundsToTry, knownParts, needsItsTerms, twoMembers, weightedHypotheses } from './hints.ts';
import { atWitness, conjunctsOf, renamings } from './question.ts';
import * as rules from './rules.ts';
import { hasSums, type Spread, spreadsOf } from './spreads.ts';
import type { Refutation } from './step.ts';

export type Known = readonly Formula[];
type Found = Promise<Refutation | undefined>;

interface Lemma {
  readonly holds: Formula;
  readonly by: Refutation;
}

/** How many times a sum may be opened or split on the way to one leaf, and how many ways are followed up each time. */
const MOST = { depth: 4, spreads: 4, parts: 3 };

const hasSumsIn = (variable: Variable): boolean => hasSums(product([variable]));
const mentionsSums = (formula: Formula): boolean => variablesOf(formula).some(hasSumsIn);
const isAboutSums = (formula: Formula): formula is Formula & Literal =>
  formula.kind === 'sign' && mentionsSums(formula);
const isUnequal = (formula: Formula): boolean => formula.kind === 'sign' && formula.signs === NON_ZERO;
const isEquation = (formula: Formula): boolean => formula.kind === 'sign' && formula.signs === NIL;
const isStrict = (formula: Formula): boolean =>
  formula.kind === 'sign' && !(formula.signs & NIL) && !isUnequal(formula);
const isEvidentlyFalse = (formula: Formula): boolean =>
  formula.kind === 'sign'
    ? (evidentSigns(differenceOf(formula)) & formula.signs) === 0
    : 'body' in formula
      ? isEvidentlyFalse(formula.body)
      : formula.parts[formula.kind === 'and' ? 'some' : 'every'](isEvidentlyFalse);

function* firstOf<T>(items: Iterable<T>, count: number): Generator<T> {
  let taken = 0;
  for (const item of items) {
    yield item;
    if (++taken === count) return;
  }
}

export class Prover {
  readonly #asker: Asker;
  readonly #samples: Samples;
  readonly #sums: readonly WrittenSum[];
  readonly #tried = new Map<string, { depth: number; found: Refutation | undefined }>();

  constructor(asker: Asker, samples: Samples, sums: readonly WrittenSum[]) {
    [this.#asker, this.#samples, this.#sums] = [asker, samples, sums];
  }

  /** Shows that no case meets both what is known and the fault. */
  async refute(known: Known, fault: Formula, depth = 0): Found {
    spend(200);
    const whole = and([...known, fault]);
    if (whole === FALSE || isEvidentlyFalse(fault)) return { rule: 'algebra', fault, from: [] };
    const before = this.#tried.get(`${whole.id} ${fault.id}`);
    if (before && (before.found || before.depth <= depth)) return before.found;
    this.#tried.set(`${whole.id} ${fault.id}`, { depth, found: undefined });
    const found = this.#samples.meet(known, fault) ? undefined : await this.#refute(known, fault, depth);
    this.#tried.set(`${whole.id} ${fault.id}`, { depth, found });
    return found;
  }

  async #each(known: Known, faults: readonly Formula[], depth: number): Promise<Refutation[] | undefined> {
    if (faults.some((fault) => this.#samples.meet(known, fault))) return undefined;
    const from: Refutation[] = [];
    for (const fault of faults) {
      const found = await this.refute(known, fault, depth);
      if (!found) return undefined;
      from.push(found);
    }
    return from;
  }

  async #refute(known: Known, fault: Formula, depth: number): Found {
    const parts = conjunctsOf(fault);
    const byCases = async (part: Formula, cases: readonly Formula[]): Found => {
      const from = await this.#each(
        known,
        cases.map((each) => and(parts.map((own) => (own === part ? each : own)))),
        depth,
      );
      return from && (from.length === 1 ? from[0] : { rule: 'cases', fault, from });
    };
    const some = parts.find((each) => each.kind === 'some');
    if (some && 'body' in some) return byCases(some, [atWitness(some)]);
    if (fault.kind === 'or') return byCases(fault, fault.parts);
    if (!mentionsSums(and([...known, fault]))) return this.#asker.fully(known, fault);

    const goals = parts.filter(isAboutSums).toReversed();
    const beside = (goal: Formula): Known => [...known, ...parts.filter((each) => each !== goal)];
    for (const goal of goals) {
      const found = this.#evidently(goal, known) ?? (await this.#byEquations(beside(goal), goal, depth));
      if (found) return found;
    }
    const all = [...known, ...parts];
    const withOpened = async (comparisons: Known): Found => {
      const lemmas = (await this.#opened(all, comparisons, false)).filter(({ holds }) => !known.includes(holds));
      return lemmas.length > 0
        ? given(lemmas, fault, (own) => this.refute([...known, ...own], fault, Math.max(1, depth)))
        : undefined;
    };
    if (!mentionsSums(fault)) {
      const needsMembers = depth === 0 || parts.some(({ kind }) => kind === 'every');
      const found =
        (await this.#asker.fully(known, fault)) ??
        (needsMembers ? await withOpened(known.filter(isStrict)) : undefined);
      if (found || depth > 0) return found;
    } else if (!(goals.length === 1 && needsItsTerms(goals[0], beside(goals[0])))) {
      const found = await this.#asker.briefly(known, fault);
      if (found) return found;
    }
    const choice = parts.findLast((each) => each.kind === 'or' && mentionsSums(each));
    if (choice?.kind === 'or') return byCases(choice, choice.parts);
    if (depth === 0) {
      const summed = summedLemmas(known, fault);
      const found =
        (summed.length > 0 && goals.length > 1
          ? await given(summed, fault, (own) => this.#asker.fully([...known, ...own], fault))
          : undefined) ?? (all.filter(isAboutSums).length > 1 ? await withOpened(all.filter(isEquation)) : undefined);
      if (found) return found;
    }
    for (const goal of depth < MOST.depth ? goals : []) {
      for (const each of rules.faultsOf(differenceOf(goal), goal.signs)) {
        const found = await this.#bySums(beside(goal), each, depth);
        if (found) return found;
      }
    }
    if (depth === 0) return this.#withLemmas(known, fault);
    return mentionsSums(fault) ? this.#asker.fully(known, fault) : undefined;
  }

  /** The likeliest way to open the sums, if the ranges of the variables settle each term. */
  #evidently(goal: Formula & Literal, known: Known = []): Refutation | undefined {
    const [fault] = rules.faultsOf(differenceOf(goal), goal.signs);
    if (fault.signs & NIL || fault.value.terms.length > 12) return undefined;
    const [first] = spreadsOf(fault.value, [], `${nextId()}`);
    if (!first || !isEvidentlyFalse(rules.someTerm(fault, first.over, first.term))) return undefined;
    const { rest } = rules.besideTerms(fault, first.over, first.term);
    return rest === FALSE
      ? { rule: 'term by term', fault: goal, value: first.term, over: first.over, known, from: [] }
      : undefined;
  }

  async #byEquations(known: Known, goal: Formula & Literal, depth: number): Found {
    const equations = known.flatMap((each) => equationsIn(each));
    const value = rewritten(differenceOf(goal), equations);
    if (value === differenceOf(goal) || depth >= MOST.depth) return undefined;
    const found = await this.refute(known, literal(value, goal.signs), depth + 1);
    return found && { rule: 'equations', fault: goal, from: [found] };
  }

  async #bySums(known: Known, fault: rules.Fault, depth: number): Found {
    const { value } = fault;
    const goal = literal(value, fault.signs);
    const bySigns = (of: Polynomial, then: rules.Given): Found => this.#bySigns(known, goal, of, then, depth);
    const branch = value.variables.find((each): each is Step => each instanceof Step && hasSumsIn(each));
    if (branch) return bySigns(differenceOf(branch.where), rules.givenStep(fault, differenceOf(branch.where)));
    const divisor = value.variables.find(
      (each): each is Inverse =>
        each instanceof Inverse && (hasSumsIn(each) || each.of.variables.some((v) => namedOf(v)?.sizeOf)),
    );
    const [factor, ...others] = factors(value);
    const root = value.variables.filter(isRoot).find((each) => hasSumsIn(each) && value.powersOf(each).length === 2);
    const simpler =
      (divisor && (await bySigns(divisor.of, rules.givenDivisor(fault, divisor)))) ||
      (!divisor && others.length > 0 && (await bySigns(factor, rules.givenFactor(fault, factor)))) ||
      (!divisor && root && (await bySigns(value.powersOf(root)[0], rules.givenBesideRoot(fault, root))));
    if (simpler) return simpler;

    const logs = value.terms.filter(({ variables }) => variables.some(hasSumsIn));
    if (logs.length > 0 && logs.every(({ variables }) => variables.length === 1 && isLogarithm(variables[0]))) {
      const found = await this.refute(
        known,
        rules.exponentiated(fault, constant(ONE.div(logs[0].coefficient.abs()))),
        depth + 1,
      );
      if (found) return { rule: 'exp of both sides', fault: goal, from: [found] };
    }
    return (await this.#termByTerm(known, fault, depth)) ?? this.#inTwoParts(known, fault, depth);
  }

  /** The signs that a value may have, and the refutations of the others. */
  async #signsOf(known: Known, value: Polynomial, depth: number): Promise<{ signs: Signs; from: Refutation[] }> {
    const stated = value.constant || value.monic !== value ? ANY_SIGN : possibleSigns(value, known);
    let signs = evidentSigns(value) & stated;
    const unseen = SIGNS.filter((sign) => sign & signs && !this.#samples.meet(known, literal(value, sign)));
    const all = unseen.reduce((a, b) => a + b, 0);
    const from: Refutation[] = [];
    for (const doubted of all === signs || unseen.length < 2 ? unseen : [all, ...unseen]) {
      const found = doubted & signs ? await this.refute(known, literal(value, doubted), depth + 1) : undefined;
      if (!found) continue;
      signs &= ~doubted;
      from.push(found);
    }
    return { signs, from };
  }

  async #bySigns(known: Known, goal: Formula, value: Polynomial, then: rules.Given, depth: number): Found {
    const { signs, from: lemmas } = await this.#signsOf(known, value, depth);
    const from: Refutation[] = [];
    for (const sign of SIGNS.filter((each) => each & signs)) {
      const found = await this.refute([...known, literal(value, sign)], then(sign), Math.max(1, depth));
      if (!found) return undefined;
      from.push(found);
    }
    return { rule: 'signs', fault: goal, value, from, lemmas };
  }

  /** The spreads whose terms have the right sign in every sample. */
  *#likelySpreads(known: Known, fault: rules.Fault): Generator<Spread> {
    for (const spread of spreadsOf(fault.value, this.#sums, `${nextId()}`)) {
      if (!this.#samples.meet(known, rules.someTerm(fault, spread.over, spread.term))) yield spread;
    }
  }

  async #termByTerm(known: Known, fault: rules.Fault, depth: number): Found {
    for (const { over, term, how } of firstOf(this.#likelySpreads(known, fault), MOST.spreads)) {
      const { rest, allZero } = rules.besideTerms(fault, over, term);
      const goal = literal(fault.value, fault.signs);
      const ofZeros = and([allZero, ...(allZero === FALSE ? [] : zerosAt(and([...known, goal]), allZero, over, term))]);
      const from = await this.#each(
        known,
        [rules.someTerm(fault, over, term), rest, ofZeros].filter((each) => each !== FALSE),
        depth + 1,
      );
      if (from) return { rule: 'term by term', fault: goal, value: term, over, how, known, from };
    }
    return undefined;
  }

  async #inTwoParts(known: Known, fault: rules.Fault, depth: number): Found {
    let tries = 0;
    for (const { part, isNeverZero } of knownParts(known, fault.value)) {
      const faults = rules.inTwoParts(fault, part, isNeverZero);
      if (faults.some((each) => this.#samples.meet(known, each))) continue;
      if (++tries > MOST.parts) break;
      const from = await this.#each(known, faults, depth + 1);
      if (from) return { rule: 'two parts', fault: literal(fault.value, fault.signs), value: part, from };
    }
    return undefined;
  }

  /** What comparisons of sums say about single members: that one term has a sign, or that all terms are 0. */
  async #opened(known: Known, comparisons: Known, isThorough: boolean): Promise<Lemma[]> {
    const lemmas: Lemma[] = [];
    const others = known.filter((each) => !mentionsSums(each));
    for (const stated of comparisons.filter(isAboutSums)) {
      for (const each of rules.faultsOf(differenceOf(stated), stated.signs)) {
        const mayBeZero = (each.signs & NIL) !== 0;
        const [spread] =
          mayBeZero && isThorough ? this.#likelySpreads(others, each) : spreadsOf(each.value, [], `${stated.id}`);
        const beside = spread && rules.besideTerms(each, spread.over, spread.term);
        if (!beside || beside.rest !== FALSE) continue;
        const some = rules.someTerm(each, spread.over, spread.term);
        const from = mayBeZero ? await this.#each(others, [some], MOST.depth - 1) : [];
        const holds = mayBeZero ? beside.allZero : some;
        if (from)
          lemmas.push({
            holds,
            by: { rule: 'term by term', fault: negation(holds), value: spread.term, over: spread.over, from },
          });
      }
    }
    return lemmas;
  }

  /** The signs of the sums that occur, and the hypotheses about each member, summed. */
  async #boundsOn(known: Known, fault: Formula): Promise<Lemma[]> {
    const whole = and([...known, fault]);
    const { evident, written } = boundsToTry(whole, this.#sums);
    const lemmas = evident.flatMap((bound): Lemma[] => {
      const by = bound.kind === 'sign' && this.#evidently(bound);
      return by ? [{ holds: negation(bound), by }] : [];
    });
    for (const value of written) {
      const { signs, from } = await this.#signsOf(known, value, MOST.depth - 2);
      lemmas.push(...from.map((by) => ({ holds: literal(value, signs), by })));
    }
    return [...lemmas, ...summedLemmas(known, fault)];
  }

  async #withLemmas(known: Known, fault: Formula): Found {
    const all = [...known, ...conjunctsOf(fault)];
    const bounds = await this.#boundsOn(known, fault);
    const direct = await given(bounds, fault, (lemmas) => this.#asker.fully([...known, ...lemmas], fault));
    if (direct) return direct;
    const lemmas = [
      ...bounds,
      ...(await this.#opened(
        all,
        all.filter((each) => !isUnequal(each)),
        true,
      )),
    ];
    return lemmas.length > 0 ? given(lemmas, fault, (own) => this.refute([...known, ...own], fault, 1)) : undefined;
  }
}

function summedLemmas(known: Known, fault: Formula): Lemma[] {
  return weightedHypotheses(known, fault).flatMap(({ every, weight }) => {
    const holds = rules.summed(every, weight);
    return holds ? [{ holds, by: { rule: 'summed', fault: negation(holds), value: weight, from: [] } }] : [];
  });
}

async function given(lemmas: readonly Lemma[], fault: Formula, refute: (lemmas: Known) => Found): Found {
  const found = await refute(lemmas.map(({ holds }) => holds));
  return (
    found && (lemmas.length > 0 ? { rule: 'lemmas', fault, from: [found], lemmas: lemmas.map(({ by }) => by) } : found)
  );
}

/** Instances of "every term is 0" at the members that are named, or at new ones, and that a set has two members if it must. */
function zerosAt(context: Formula, allZero: Formula, over: readonly string[], term: Polynomial): Formula[] {
  const named = renamings(over, context.atoms).slice(0, 1);
  return [twoMembers(over[0], term), ...named.map((to) => renamed(literal(term, NIL), to)), allZero];
}
