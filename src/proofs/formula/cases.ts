// Cases of a formula within a scope: small ones drawn at random, and the one that a model of Z3's describes.
import type { ForAllClaim } from '../../claims/claim.ts';
import { judge } from '../../claims/judge.ts';
import { EXCLUDED } from '../../domains/domain.ts';
import { ONE, Rational, rational, ZERO } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Check } from '../../logic/check.ts';
import { type Compiled, compileFormula, type Sizes, TooCostly, type Value } from '../../notation/evaluate/compile.ts';
import type { Formula, Variable } from '../../notation/formula.ts';
import type { Raw } from '../../search/cases/shape.ts';
import { Random } from '../../search/guided/random.ts';
import type { Point, Polynomial, Variable as Term } from '../algebra/polynomial.ts';
import { Unknown } from '../algebra/variables.ts';
import { type Scope, type Unknowns, writtenSize } from './lower/variables.ts';
import type { CasePoint, Sample } from './samples.ts';

export type FormulaClaim = ForAllClaim & { readonly formula: Formula };

export interface Drawn extends Sample {
  readonly raw: Raw;
  readonly meetsHypotheses: boolean;
}

const MOST = { draws: 240, meeting: 36, others: 8 };
const SHARES = ['0', '1', '1/2', '1/4', '3/4', '1/3', '2/3', '1/10', '9/10', '2/5', '3/5', '1/20', '1/7'].map((each) =>
  rational(each),
);
const WEIGHTS = [0, 1, 1, 1, 2, 2, 3, 5, 9, 30];

/** The result, unless the case is outside the formula's domain, or the formula has no value there. */
export function unlessRefused<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (thrown) {
    if (
      thrown instanceof RangeError ||
      thrown instanceof UndefinedError ||
      thrown instanceof TooCostly ||
      thrown === EXCLUDED
    )
      return undefined;
    throw thrown;
  }
}

export const truthOf = (check: Check): boolean | undefined => judge(check, undefined).truth;

const tableOf = (lengths: readonly number[], entry: (at: number[]) => unknown, at: number[] = []): unknown =>
  at.length === lengths.length
    ? entry(at)
    : Array.from({ length: lengths[at.length] }, (_, i) => tableOf(lengths, entry, [...at, i]));

export class Cases {
  readonly claim: FormulaClaim;
  readonly compiled: Compiled;

  constructor(claim: FormulaClaim) {
    [this.claim, this.compiled] = [claim, compileFormula(claim.formula)];
  }

  /** The same ones each time. Some do not meet the hypotheses. */
  drawn(scope: Scope, meeting: number = MOST.meeting): Drawn[] {
    const { sets, variables, assumes } = this.claim.formula;
    const [random, found] = [new Random(1), [[], []] as Drawn[][]];
    for (let i = 0; i < MOST.draws && found[0].length < meeting; i++) {
      const sizes = Object.fromEntries(
        sets.map((set) => [
          set.name,
          writtenSize(set, scope) ?? set.least + (set.isFixed ? 0 : random.pick([0, 1, 1, 2])),
        ]),
      );
      const drawn = unlessRefused(() => {
        const values: Record<string, unknown> = {};
        for (const each of variables) values[each.name] = this.#value(each, scope, sizes, values, random);
        const raw = this.#opened(sizes, values);
        const sample = this.claim.domain.build(raw, { trivial: false }) as unknown as Sample;
        const meetsHypotheses = assumes.every((_, at) => unlessRefused(() => truthOf(sample.evaluation.assume(at))));
        return { ...sample, raw, meetsHypotheses };
      });
      // The domain may have moved the case, to meet an equation.
      const isInScope = Object.entries(scope.wholes).every(([name, value]) =>
        (drawn?.values[name] as Rational)?.eq(value),
      );
      if (drawn && isInScope) found[drawn.meetsHypotheses ? 0 : 1].push(drawn);
    }
    return [...found[0], ...found[1].slice(0, MOST.others)];
  }

  /** The case of a model, where every set is written out. Variables that it lacks take the values of `other`. */
  ofModel(model: ReadonlyMap<Term, string>, unknowns: Unknowns, other: CasePoint): Raw | undefined {
    // Z3 ends an irrational value with a question mark.
    const given = new Map([...model].map(([each, text]) => [each, rational(text.replace('?', ''))]));
    const point: Point = {
      ...other,
      each: (atom) => other.each(atom),
      valueOf: (each) => given.get(each) ?? each.evaluate(point),
    };
    const { sizes } = other.sample;
    const at = (value: Polynomial): Rational => value.evaluate(point);
    const savedValue = (variable: Variable): unknown => {
      const { type, sets, name } = variable;
      if (type.kind !== 'loss')
        return tableOf(
          sets.map((set) => sizes[set.name]),
          (members) => at(unknowns.at(variable, members)),
        );
      const scores = [...given.keys()].flatMap((each) =>
        each instanceof Unknown && each.definition.name.startsWith(`${name} `) ? each.inputs : [],
      );
      const rows = scores.map((score) =>
        [score, ...[0, 1].map((label) => unknowns.loss(variable, label, score))].map(at),
      );
      return lossOf(rows.length > 0 ? rows : [[ZERO, ZERO, ZERO]], type.isSymmetric);
    };
    return unlessRefused(() =>
      this.#opened(
        sizes,
        Object.fromEntries(this.claim.formula.variables.map((each) => [each.name, savedValue(each)])),
      ),
    );
  }

  #opened(sizes: Sizes, values: Readonly<Record<string, unknown>>): Raw {
    return this.claim.domain.open(JSON.parse(JSON.stringify({ ...sizes, ...values })), 'values');
  }

  #value(
    variable: Variable,
    { wholes }: Scope,
    sizes: Sizes,
    before: Record<string, unknown>,
    random: Random,
  ): unknown {
    const { name, type, sets } = variable;
    const lengths = sets.map((set) => sizes[set.name]);
    const number = (): Rational => rational(random.int(-6, 6), random.pick([1, 2, 4]));
    const shares = (length: number, isPositive: boolean): Rational[] => {
      const weights = Array.from({ length }, () => rational(random.pick(WEIGHTS.slice(Number(isPositive)))));
      const total = Rational.sum(weights);
      return total.sign === 0 ? shares(length, isPositive) : weights.map((weight) => weight.div(total));
    };
    if (Object.hasOwn(wholes, name)) return rational(wholes[name]);
    if (type.kind === 'loss') {
      // Half of the losses lie in [0, 1], as hypotheses often ask.
      const values = random.pick([
        () => [number(), number()],
        () => shares(type.isSymmetric ? 2 : 3, false).slice(0, 2),
      ]);
      return lossOf(
        [-2, -1, 0, '1/2', 1, 2].map((score) => [rational(score), ...values()]),
        type.isSymmetric,
      );
    }
    if (type.kind === 'simplex')
      return tableOf(lengths.slice(0, -1), () => shares(lengths[lengths.length - 1], type.isPositive));
    if (type.kind === 'distribution')
      return shares(lengths[0], true).map((mass) => shares(lengths[1], false).map((eta) => mass.mul(eta)));
    const { low, high } = this.compiled.at(sizes, before as Record<string, Value>).ends(variable);
    const isWide = !low || !high || high.value.sub(low.value).gt(12);
    const inside = (): Rational => {
      if (type.kind === 'whole') {
        const offset = random.int(0, isWide ? 4 : high.value.sub(low.value).toNumber());
        return low ? low.value.add(offset) : (high?.value ?? ONE).sub(offset);
      }
      if (!isWide)
        return low.value.add(
          high.value
            .sub(low.value)
            .mul(random.pick(SHARES.filter((t) => (low.isIncluded || t.sign > 0) && (high.isIncluded || t.lt(1))))),
        );
      const [near, offset] = [number(), number().abs().add('1/8')];
      if (low && near.le(low.value)) return low.isIncluded && random.chance(1 / 4) ? low.value : low.value.add(offset);
      return high && near.ge(high.value) ? high.value.sub(offset) : near;
    };
    // A table that leans to one side meets more hypotheses about all of its entries.
    const lean = random.pick([(a: Rational) => a, (a: Rational) => a.min(inside()).min(inside())]);
    return tableOf(lengths, () => lean(inside()));
  }
}

/** A saved loss, from rows of a score and its two values. */
function lossOf(rows: readonly (readonly Rational[])[], isSymmetric: boolean): unknown {
  if (!isSymmetric) return { name: 'table', rows: rows.map(([score, plus, minus]) => ({ score, plus, minus })) };
  return { name: 'table', total: rows[0][1].add(rows[0][2]), rows: rows.map(([score, plus]) => ({ score, plus })) };
}
