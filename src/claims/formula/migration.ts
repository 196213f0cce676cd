// A case of version 1 that a JavaScript check saved, from the standard domains, as the values of a formula's variables.
// So a claim that is restated as a formula keeps its cases, if its variables have the conventional names below.
import { readFraction } from '../../domains/fractions.ts';
import { losses, symmetricLosses } from '../../domains/losses.ts';
import { madeInvertible, shares } from '../../domains/multiclass.ts';
import { foldedPair, madeConsistent } from '../../domains/noises.ts';
import { determinant, type Matrix } from '../../exact/matrix.ts';
import { ONE, type Rational, rational, ZERO } from '../../exact/rational.ts';
import { dot, scale, sum, type Vector } from '../../exact/vector.ts';
import { backwardCorrected } from '../../model/multiclass.ts';
import { type Core, nodesOf } from '../../notation/core.ts';
import { rootsOf, type Setting, type Variable } from '../../notation/formula.ts';

type Fields = Readonly<Record<string, unknown>>;

/** The fields that a variable or a set may come from, if none has its own name. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  s: ['scorer', 'scores'],
  p: ['scorer', 'predictor', 'panel'],
  f: ['first', 'predictor'],
  g: ['second', 'rivalPredictor'],
  l: ['loss'],
  c: ['loss'],
  phi: ['x'],
  T: ['transition', 'flips'],
  rho: ['transition'],
  noisyPrior: ['prior'],
  I: ['n'],
  start: ['u(0)'],
  votes: ['vote'],
  tally: ['votes'],
  pairTally: ['votes'],
};

/** Fields that the standard domains save whether or not a claim uses them, and choices that a formula covers at once. */
const SPARE =
  'weight eta counts classes classSize dimension w scorer loss transition flips predictions first second labellers';

/** Variables that measure how far a hypothesis is broken. The standard domains keep it, so they are 0. */
const DEPARTURES = ['shift', 'skew', 'blur'];

const LABELS_OF_A_PANEL = 4;

const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Nested records are merged, and each field of the atoms or the ballots becomes a list. */
function flattened(record: Fields): Fields {
  const entries = Object.entries(record).flatMap(([name, value]): [string, unknown][] => {
    if (['atoms', 'ballots'].includes(name) && Array.isArray(value) && value.length > 0 && value.every(isRecord)) {
      return [...new Set(value.flatMap(Object.keys))].map((key) => [key, value.map((atom) => atom[key])]);
    }
    return isRecord(value) && name !== 'loss' ? Object.entries(flattened(value)) : [[name, value]];
  });
  return Object.fromEntries(entries);
}

const mentions = (node: Core, name: string): boolean =>
  nodesOf([node]).some((part) => part.kind === 'variable' && part.name === name);

/** The domains for ρ₊ + ρ₋ < 1 fold other rates into that half. A formula is for those if it bounds the rates. */
function boundsRates({ variables, assumes }: Setting): boolean {
  const bounds = nodesOf(assumes.map(({ core }) => core)).filter(
    (node) => node.kind === 'compare' && node.relation === '<',
  );
  return [...bounds, ...rootsOf({ variables, assumes: [], shows: [] })].some((node) => mentions(node, 'rhoPlus'));
}

class OldCase {
  readonly #setting: Setting;
  readonly #fields: Fields;
  readonly #where: string;

  constructor(setting: Setting, fields: Fields, where: string) {
    [this.#setting, this.#where] = [setting, where];
    const predictions = [fields.predictions ?? []].flat() as unknown[][];
    const [predictor, rivalPredictor] = [0, 1].map((k) => predictions.map((row) => row?.[k]));
    this.#fields = { ...fields, ...(predictions.length > 0 && { predictor, rivalPredictor }) };
  }

  sourceOf(name: string): string {
    const sources = Object.hasOwn(SOURCES, name) ? SOURCES[name] : [];
    return [name, ...sources].find((each) => Object.hasOwn(this.#fields, each)) ?? name;
  }

  sizeOf(name: string): unknown {
    return this.#fields[this.sourceOf(name)];
  }

  valueOf({ name, type, sets }: Variable): unknown {
    const source = this.sourceOf(name);
    const isGiven = Object.hasOwn(this.#fields, source);
    if (type.kind === 'loss') return type.isSymmetric ? this.#fields[source] : this.#loss(source);
    if (type.kind === 'distribution') return this.#distribution();
    if (name === 'T' && isGiven) return this.#transition(source, this.#fields[source]);
    if (/^T\d$/.test(name)) return this.#transition('labellers', Object(this.#fields.labellers)[Number(name[1]) - 1]);
    if (['votes', 'tally', 'pairTally'].includes(name) && source !== name) return this.#tallies(name, source);
    if (name === 'rival' && 'dimension' in this.#fields) return this.#list(name).slice(0, this.#list('w').length);
    if (name === 'accuracy' && sets.length === 0) return this.#list(name)[0];
    if (name === 'rhoPlus' || name === 'rhoMinus')
      return this.#rates(name === 'rhoPlus' ? 'plus' : 'minus', sets.length);
    if (name === 'f' || name === 'g') return this.#rows(source).map((row) => this.#byLabel(row, source));
    if (typeof this.#fields[source] === 'boolean') return Number(this.#fields[source]);
    if (isGiven) return type.kind === 'simplex' ? this.#laws(source, sets.length) : this.#fields[source];
    if (name === 'mass') return this.#masses();
    if (name === 'pi') return dot(this.#masses(), this.#list('eta'));
    if (name === 'correctedCost') return this.#correctedCosts();
    if (!DEPARTURES.includes(name)) return undefined;
    return sets.length === 0 ? ZERO : this.#list('accuracy').map(() => ZERO);
  }

  #number(value: unknown, name: string): Rational {
    const number = readFraction(value);
    if (number) return number;
    throw new RangeError(`${this.#where}: ${name} must hold numbers, not ${JSON.stringify(value) ?? 'nothing'}`);
  }

  /** A lone number is a list of one. */
  #list(name: string, value: unknown = this.#fields[name]): Rational[] {
    return [value].flat().map((entry) => this.#number(entry, name));
  }

  #rows(name: string, value: unknown = this.#fields[name]): Rational[][] {
    return [value].flat().map((row) => this.#list(name, row ?? null));
  }

  #shares(weights: Vector, name: string, otherwise?: Vector): Vector {
    if (weights.length > 0 && weights.every(({ sign }) => sign >= 0)) return shares(weights, otherwise);
    throw new RangeError(`${this.#where}: ${name} must hold weights of at least 0, not (${weights.join(', ')})`);
  }

  #laws(name: string, depth: number): unknown {
    return depth === 1 ? this.#shares(this.#list(name), name) : this.#rows(name).map((row) => this.#shares(row, name));
  }

  #certain(label: number, classes: unknown = this.#fields.classes): Vector {
    const length = Math.min(this.#number(classes, 'classes').toNumber(), 1000);
    return Array.from({ length }, (_, k) => rational(Number(k === label)));
  }

  #masses(): Vector {
    return this.#shares(this.#list('weight', this.#fields.weight ?? 1), 'weight');
  }

  /** With K classes, an atom has a weight for each, or its one label. */
  #distribution(): Matrix {
    const { classes, counts, eta } = this.#fields;
    const laws = (): Matrix => {
      if (classes === undefined) return this.#list('eta').map((chance) => [chance, chance.complement()]);
      if (counts) return this.#rows('counts').map((row) => this.#shares(row, 'counts', this.#certain(0)));
      return this.#rows('eta').map((row, x) =>
        Array.isArray((eta as unknown[])[x]) ? this.#shares(row, 'eta') : this.#certain(row[0].toNumber()),
      );
    };
    const masses = this.#masses();
    return laws().map((law, x) => scale(law, masses[x] ?? ZERO));
  }

  #rates(label: 'plus' | 'minus', depth: number): unknown {
    const [plus, minus] = [this.#list('rhoPlus'), this.#list('rhoMinus')];
    const isProper = plus.length === minus.length && [...plus, ...minus].every((rate) => rate.ge(0) && rate.le(1));
    if (!isProper) throw new RangeError(`${this.#where}: rhoPlus and rhoMinus must be pairs of rates in [0, 1]`);
    const isFolded = boundsRates(this.#setting);
    let rates = plus.map((rhoPlus, x) =>
      isFolded ? foldedPair({ rhoPlus, rhoMinus: minus[x] }) : { plus: rhoPlus, minus: minus[x] },
    );
    // The domain for consistent noise mends its rates, and a formula for it assumes `unimodal`.
    if (this.#uses('unimodal')) {
      rates = madeConsistent(rates, { eta: this.#list('eta') });
    }
    return depth === 0 ? rates[0][label] : rates.map((each) => each[label]);
  }

  /** A dominant matrix is saved without its diagonal, which has the weight 1. */
  #transition(name: string, value: unknown): Matrix {
    const T = this.#rows(name, value ?? null).map((row, k, { length }) =>
      this.#shares(row.length < length ? row.toSpliced(k, 0, ONE) : row, name, this.#certain(k, length)),
    );
    // The domain for invertible matrices mends the others, and a formula for it assumes `injective`.
    return this.#uses('injective') ? madeInvertible(T) : T;
  }

  #uses(definition: string): boolean {
    return this.#setting.defines.some(({ name }) => name.name === definition);
  }

  /** Lists of labels, in which a missing vote is null, as counts. Items with one vote count for nothing. */
  #tallies(name: string, source: string): unknown {
    const labels = [...this.#certain(0, this.#fields.classes ?? LABELS_OF_A_PANEL).keys()];
    const tally = (list: unknown[]): number[] => labels.map((k) => list.filter((vote) => `${vote}` === `${k}`).length);
    const lists = [this.#fields[source]].flat().map((list) => [list].flat());
    if (name === 'votes') return lists.map(tally);
    if (name === 'pairTally') return labels.map((k) => tally(lists.filter(([a]) => a === k).map(([, b]) => b)));
    const counted = lists.map(tally).filter((counts) => counts.reduce((a, b) => a + b) > 1);
    return counted.length > 0 ? counted : [tally([])];
  }

  /** Shares of 1, or losses whose first is whatever makes their sum C. Without a C that is 1, and the first is not saved. */
  #byLabel(row: Vector, name: string): Vector {
    const { C } = this.#fields;
    if (C === undefined && row.length === this.#certain(0).length) return this.#shares(row, name);
    const rest = C === undefined ? row : row.slice(1);
    return [this.#number(C ?? 1, 'C').sub(sum(rest)), ...rest];
  }

  /** T⁻¹ℓ. The check left out a T that has no inverse, so with one any costs will do. */
  #correctedCosts(): Matrix {
    const [T, costs] = [this.#transition('flips', this.#fields.flips), this.#rows('first')];
    return determinant(T).eq(0) ? costs : costs.map((row) => backwardCorrected(row, T));
  }

  /** A symmetric table gets its second column. A loss that is blind to the label becomes a table of the scores in use. */
  #loss(name: string): unknown {
    const given = Object(this.#fields[name]) as Fields;
    const saved = ('family' in given ? given.loss : given) as Fields;
    const isSymmetric = 'total' in Object(saved);
    if (!isSymmetric && given.family !== 'label-blind') return saved;
    const domain = isSymmetric ? symmetricLosses : losses;
    const raw = domain.open(saved, `${this.#where}.${name}`);
    const loss = domain.build(raw, { trivial: false });
    const offset = isSymmetric ? undefined : this.#number(given.offset, 'offset');
    const scores = offset
      ? [ZERO, ...this.#rows(this.sourceOf('s')).flat()]
      : (raw as { rows: { score: Rational }[] }).rows.map(({ score }) => score);
    const rows = scores.map((score) => {
      const { plus, minus } = loss.at(score);
      return { score, plus, minus: offset ? plus.add(offset) : minus };
    });
    return { name: 'table', rows };
  }
}

/** A case that is already the formula's own is left as it is. */
export function migrated(setting: Setting, saved: Fields, where: string): Fields {
  const names = [...setting.sets, ...setting.variables].map(({ name }) => name);
  const isOwn = Object.keys(saved).every((name) => names.includes(name));
  if (isOwn || setting.variables.every(({ name }) => Object.hasOwn(saved, name))) return saved;
  const fields = flattened(saved);
  const old = new OldCase(setting, fields, where);
  const known = [...names.map((name) => old.sourceOf(name)), ...SPARE.split(' ')];
  const stray = Object.keys(fields).find((name) => !known.includes(name));
  if (stray) throw new RangeError(`${where} has no field "${stray}"`);
  const values = [
    ...setting.sets.map(({ name }) => [name, old.sizeOf(name)]),
    ...setting.variables.map((variable) => [variable.name, old.valueOf(variable)]),
  ];
  return JSON.parse(JSON.stringify(Object.fromEntries(values)));
}
