// The model's functions that sort, or that use doubles or bigints. Each is replaced by what proofs-notes/rules.md shows
// that it computes, or by an unknown function. All the rest of the model runs as written.
import { tableOf } from '../../../domains/losses.ts';
import { defaultPredictors, ONE_PREDICTOR, shares } from '../../../domains/multiclass.ts';
import { foldedPair, madeConsistent } from '../../../domains/noises.ts';
import { isNoiseless } from '../../../domains/problems.ts';
import { massesOf } from '../../../domains/weights.ts';
import { HALF, type Rational } from '../../../exact/rational.ts';
import { refuseSurplus } from '../../../exact/surplus.ts';
import { greatest, least, ONE_LIST, sumsByRank, type Vector } from '../../../exact/vector.ts';
import { consistency, STEP_CONDITIONS } from '../../../model/consistent-noise.ts';
import { exponential, type Loss, type LossRow, leastRisk, logistic } from '../../../model/losses.ts';
import { requireRatesFor } from '../../../model/noise.ts';
import type { ByLabel } from '../../../model/pointwise.ts';
import { meanOverVotes, voteChance } from '../../../model/votes.ts';
import { and, type Formula, literal, NEGATIVE, NIL, POSITIVE, TRUE, truth } from '../../algebra/formula.ts';
import { type Atom, constant, type Point, type Polynomial } from '../../algebra/polynomial.ts';
import { massAt } from '../../algebra/sums.ts';
import { type Definition, unknown } from '../../algebra/variables.ts';
import { isDropped } from '../symbolic/bounds.ts';
import { sizeWhenTested } from '../symbolic/cases.ts';
import { ALL, Column, termOf } from '../symbolic/lists.ts';
import { compares } from '../symbolic/numbers.ts';
import { assume, decide } from '../symbolic/paths.ts';
import { anyShares, drawnAt } from '../symbolic/shares.ts';
import { made } from '../symbolic/state.ts';
import { unreadable } from '../symbolic/text.ts';
import { extremeOf, totalOf } from '../symbolic/totals.ts';
import { isTruthy } from '../symbolic/truth.ts';
import { refusal, Sealed, Thrown, type Whole } from '../symbolic/values.ts';
import { AS_WRITTEN, type StandIn } from './built-ins.ts';
import { get, type Invoke, realList } from './objects.ts';

export const STAND_INS = new WeakMap<object, StandIn>();

const LABELS = ['plus', 'minus'] as const;
const byLabel = <T>(value: (label: keyof ByLabel) => T): ByLabel<T> =>
  made({ plus: value('plus'), minus: value('minus') });

/** A stand-in for when the first input is a list of unknown length. */
function onColumn(fn: object, standIn: (column: Column, inputs: readonly unknown[], call: Invoke) => unknown): void {
  STAND_INS.set(fn, (inputs, _, call) => (inputs[0] instanceof Column ? standIn(inputs[0], inputs, call) : AS_WRITTEN));
}

/** One field of each entry, as a formula, and as values in a real case. */
function fieldOf(
  column: Column,
  read: (entry: unknown) => unknown,
): { id: number; of(atom: Atom): Polynomial; at(point: Point): Rational[] } {
  const { atom, value } = column.map(read).formula();
  return {
    id: value.id,
    of: (other) => value.rename({ [atom]: other }),
    at: (point) => point.each(atom).map((each) => value.evaluate(each)),
  };
}

for (const which of [least, greatest]) {
  onColumn(which, (column, inputs, call) => {
    call(refuseSurplus, undefined, [inputs, 1, which.name, ONE_LIST]);
    return extremeOf(column, which);
  });
}

onColumn(sumsByRank, (keys, [, values]) => {
  if (!(values instanceof Column)) throw refusal('scores and masses of different lengths');
  const where = (key: unknown, signs: number): unknown =>
    totalOf(keys.map((other, j) => (compares(termOf(other), signs, termOf(key)) ? values.at(j) : constant(0))));
  return keys.map((key) => made({ below: where(key, NEGATIVE), level: where(key, NIL) }));
});

// Whether a case has noise only decides whether it counts as trivial.
STAND_INS.set(isNoiseless, () => false);

STAND_INS.set(defaultPredictors, ([predictors]) =>
  isDropped(ONE_PREDICTOR) ? new Sealed('object', 'the list of predictors', 'say how many there are') : predictors,
);

/** Any positive numbers with sum 1. */
STAND_INS.set(massesOf, ([weights]) => {
  if (weights instanceof Column) return Column.of(weights.list, ({ atom }) => massAt(atom));
  return anyShares((weights as Whole[]).map(({ value }) => value));
});

STAND_INS.set(shares, ([weights, otherwise]) => {
  if (weights instanceof Column) {
    const { value } = weights.formula();
    const isWeight = JSON.stringify(drawnAt(value)) === JSON.stringify([...JSON.parse(weights.list), null, 'weight']);
    return isWeight ? Column.of(weights.list, ({ atom }) => massAt(atom)) : AS_WRITTEN;
  }
  const drawn = realList(weights, 'shares').map(termOf);
  return drawn.every(drawnAt) ? anyShares(drawn, otherwise as Vector | undefined) : AS_WRITTEN;
});

/** Unknown rates that are not negative, and whose sum is below 1. */
function smallRates(
  name: string,
  value: (...given: Parameters<Definition['value']>) => ByLabel,
  drawnAs: (label: keyof ByLabel) => Definition['drawnAs'],
): ByLabel<Definition> {
  const definitions: ByLabel<Definition> = byLabel((label) => ({
    name: `${label} of ${name}`,
    value: (...given) => value(...given)[label],
    drawnAs: drawnAs(label),
    facts(rate, atoms, inputs): Formula {
      const [plus, minus] = LABELS.map((each) => unknown(definitions[each], atoms, inputs));
      const belowOne = (each: Polynomial): Formula => literal(each.sub(constant(1)), NEGATIVE);
      return and([literal(rate, POSITIVE + NIL), belowOne(rate), belowOne(plus.add(minus))]);
    },
  }));
  return definitions;
}

const FOLDED = smallRates(
  'a fold',
  (_, __, [rhoPlus, rhoMinus]) => foldedPair({ rhoPlus, rhoMinus }),
  (label) => (_, inputs) => inputs[LABELS.indexOf(label)],
);

STAND_INS.set(foldedPair, ([rates], _, call) => {
  const inputs = ['rhoPlus', 'rhoMinus'].map((name) => termOf(get(rates, name, call)));
  const isRate = (rate: Polynomial): boolean =>
    compares(rate, POSITIVE + NIL, constant(0)) && compares(rate, NEGATIVE, constant(1));
  // With a few atoms the fold runs as written, so that a model of Z3's gives the rates before it.
  const isGeneral = inputs[0].atoms.length > 0 || get(rates, 'atoms', call) instanceof Column;
  if (!isGeneral || !inputs.every(isRate)) return AS_WRITTEN;
  return byLabel((label) => unknown(FOLDED[label], [], inputs));
});

/** Whether a condition on neighbours in η holds for all pairs of atoms. */
function onAllPairs(condition: unknown, eta: Column, ratesAt: (index: unknown) => unknown, call: Invoke): boolean {
  const points = eta.map((value, index) =>
    made({ eta: value, ...byLabel((label) => get(ratesAt(index), label, call)) }),
  );
  const etaOf = (point: unknown): Polynomial => termOf(get(point, 'eta', call));
  const holds = (...pair: unknown[]): boolean => isTruthy(call(condition, undefined, pair));
  return decide(
    points.fold(ALL, (from) =>
      points.fold(ALL, (to) => truth(compares(etaOf(from), POSITIVE, etaOf(to)) || holds(from, to))),
    ),
  );
}

STAND_INS.set(consistency, ([clean, noise], _, call) => {
  const eta = get(clean, 'eta', call);
  if (!(eta instanceof Column)) return AS_WRITTEN;
  call(requireRatesFor, undefined, [clean, noise]);
  const holds = (condition: unknown): boolean =>
    onAllPairs(condition, eta, (index) => call(get(noise, 'at', call), noise, [index]), call);
  const functionOfEta = holds(STEP_CONDITIONS.functionOfEta);
  const [unimodal, differenceFalls] = [STEP_CONDITIONS.unimodal, STEP_CONDITIONS.differenceFalls].map((condition) =>
    functionOfEta
      ? holds(condition)
      : new Sealed('boolean', 'the shape of rates that are no function of η', 'assume functionOfEta first'),
  );
  const totalBelowOne = compares(termOf(get(noise, 'maxRate', call)), NEGATIVE, constant(HALF));
  return made({ functionOfEta, unimodal, differenceFalls, totalBelowOne });
});

const areSmallRates = ([plus, minus]: readonly Polynomial[]): boolean =>
  [plus, minus].every((rate) => compares(rate, POSITIVE + NIL, constant(0))) &&
  compares(plus.add(minus), NEGATIVE, constant(1));

/** Any consistent rates. */
onColumn(madeConsistent, (wanted, [, clean], call) => {
  const etas = get(clean, 'eta', call) as Column;
  const areSmall = (pair: unknown): Formula =>
    truth(areSmallRates(LABELS.map((label) => termOf(get(pair, label, call)))));
  if (wanted.fold(ALL, areSmall) !== TRUE) throw refusal('consistent noise from rates that may sum to 1');
  const [plus, minus] = LABELS.map((label) => fieldOf(wanted, (pair) => get(pair, label, call)));
  const eta = fieldOf(etas, (value) => value);
  const real = new WeakMap<object, ByLabel[]>();
  const definitions = smallRates(
    `consistent noise ${[plus.id, minus.id, eta.id]}`,
    (point, [position]) => {
      const key = point.raw as object;
      if (!real.has(key)) {
        const minuses = minus.at(point);
        const pairs = plus.at(point).map((rate, i) => ({ plus: rate, minus: minuses[i] }));
        real.set(key, madeConsistent(pairs, { eta: eta.at(point) }));
      }
      return (real.get(key) as ByLabel[])[position];
    },
    (label) =>
      ([atom]) =>
        ({ plus, minus })[label].of(atom),
  );
  const rates = Column.of(wanted.list, ({ atom }) => byLabel((label) => unknown(definitions[label], [atom])));
  for (const condition of Object.values(STEP_CONDITIONS))
    assume(onAllPairs(condition, etas, (index) => rates.at(index), call));
  return rates;
});

/** A loss of which nothing is known, but that it is a function. */
function unknownLoss(
  name: string,
  real: (point: Point) => Loss,
  list?: string,
): Record<keyof ByLabel | 'least', (input: unknown) => Polynomial> {
  const of = (part: string, value: (loss: Loss, input: Rational) => Rational) => (input: unknown) =>
    unknown(
      {
        name: `${part} of ${name}`,
        inTable: list && part !== 'least risk' ? { list, field: part } : undefined,
        value: (point, _, [at]) => value(real(point), at),
      },
      [],
      [termOf(input)],
    );
  return {
    ...byLabel((label) => of(label, (loss, score) => loss.at(score)[label])),
    least: of('least risk', (loss, eta) => leastRisk(eta, loss)),
  };
}

/** A function that only a stand-in runs. */
function standingIn(standIn: StandIn): object {
  const fn = made(() => {});
  STAND_INS.set(fn, standIn);
  return fn;
}

onColumn(tableOf, (rows, _, call) => {
  const fields = ['score', ...LABELS].map((name) => fieldOf(rows, (row) => get(row, name, call)));
  const loss = unknownLoss(
    `table ${fields.map(({ id }) => id)}`,
    (point) => {
      const [scores, plus, minus] = fields.map(({ at }) => at(point));
      return tableOf(scores.map((score, i): LossRow => ({ score, plus: plus[i], minus: minus[i] })));
    },
    rows.list,
  );
  // Every score takes some row, so if all rows have one total, every score has it.
  const total = rows.map((row) => termOf(get(row, 'plus', call)).add(termOf(get(row, 'minus', call)))).formula().value;
  const minus = total.atoms.length > 0 ? loss.minus : (score: unknown) => total.sub(loss.plus(score));
  return made({
    name: unreadable('table'),
    at: standingIn(([score]) => made({ plus: loss.plus(score), minus: minus(score) })),
    leastRisk: standingIn(([eta]) => loss.least(eta)),
  });
});

// Also at a fixed score, where the real value is rounded: a theorem must not rest on that.
for (const rounded of [logistic, exponential]) {
  const loss = unknownLoss(rounded.name, () => rounded);
  const within = (value: unknown, low: number, high: number): void => {
    if (compares(termOf(value), NEGATIVE, constant(low)) || compares(termOf(value), POSITIVE, constant(high))) {
      throw new Thrown(new RangeError('a double may overflow'), false);
    }
  };
  STAND_INS.set(rounded.at, ([score]) => {
    // Beyond a default bound it stands for the function that it rounds, which does not overflow.
    if (!(sizeWhenTested(termOf(score)) <= 700)) within(score, -700, 700);
    return byLabel((label) => loss[label](score));
  });
  STAND_INS.set(rounded.leastRisk as object, ([eta]) => {
    within(eta, 0, 1);
    return loss.least(eta);
  });
}

onColumn(voteChance, (panel) => {
  throw panel.refusal('voteChance');
});

/** The same recurrence, in fractions. */
STAND_INS.set(meanOverVotes, ([chances, value], _, call) => {
  let law = [constant(1)];
  for (const chance of realList(chances, 'voteChance').map(termOf)) {
    const before = [constant(0), ...law, constant(0)];
    law = before.slice(1).map((fewer, k) => fewer.add(before[k].sub(fewer).mul(chance)));
  }
  return totalOf(law.map((chance, positives) => chance.mul(termOf(call(value, undefined, [positives])))));
});
