import type { Domain } from '../../domains/domain.ts';
import { format, type Shown } from '../../domains/shown.ts';
import { columnsOf, indices, sharesOf } from '../../numeric/shares.ts';
import { casesOf, deriveSeed } from '../../search/cases.ts';
import { mapFields, type Raw } from '../../search/shape.ts';
import {
  beliefsOf,
  clearIn,
  coinFit,
  type EmMethod,
  LATE_ROUNDS,
  LEAD,
  leadingIn,
  leadOf,
  ONE_COIN,
  requiredOf,
  SAFE_LEAD,
} from '../inputs/bayes-labels.ts';
import { MOST_PATTERNS, type Panel, panels, patternCount, patternsOf } from '../inputs/panels.ts';
import type { Value } from '../kind/answer.ts';
import { spread } from '../kind/call.ts';
import { byClasses, greatestClasses } from '../kind/classes.ts';
import { type Conventions, choice, MIN_ROWS, required, wholeFrom } from '../kind/conventions.ts';
import { callOf, input } from '../kind/input.ts';
import { kindWithoutFormula } from '../kind/kind.ts';
import type { Case, Fault, Probe, Search } from '../kind/probe.ts';

const INPUTS = { votes: input<number[][]>({ perRow: true, whole: true }) };

const MOST_CLASSES = 10;
/** The search for a panel that defeats a wrong method gives up after this many panels, or patterns. */
const [CANDIDATES, MOST_SEARCHED] = [200, 8000];

function wrongMethods(oneCoin: boolean): Record<string, EmMethod> {
  const own = oneCoin ? ONE_COIN : {};
  return {
    'the prior of the classes is left out': { ...own, prior: () => 1, rounds: LATE_ROUNDS },
    'the prior of the classes counts twice': { ...own, prior: (size) => size ** 2, rounds: LATE_ROUNDS },
    'EM stops after one round': { ...own, rounds: [1, 1] },
    ...(oneCoin
      ? {
          'a labeller’s errors are not shared among the K − 1 other classes': {
            fit: coinFit(() => 1),
            rounds: LATE_ROUNDS,
          },
        }
      : {
          'each labeller gets one accuracy (if that is meant, declare model: "one-coin")': {
            ...ONE_COIN,
            rounds: LATE_ROUNDS,
          },
          'a labeller’s counts are divided along the wrong axis': {
            fit: (counts) => columnsOf(columnsOf(counts).map(sharesOf)),
            rounds: LATE_ROUNDS,
          },
        }),
    // It allows any label on a tie, and so fits the most results: it comes last.
    'its labels are those of the majority vote, which trusts every labeller alike': { rounds: [0, 0] },
  };
}

/** The case of a panel on which this method misses a required label, if one is soon found. The smallest come first. */
function defeating(drawn: Domain<Panel>, method: EmMethod, oneCoin: boolean, seed: number): Raw | undefined {
  const cases = casesOf(drawn.shape, { seed, small: 0 });
  const candidates = indices(CANDIDATES).map(() => {
    const raw: Raw = cases.next().value;
    return { raw, panel: drawn.valueAt(raw)?.value as Panel };
  });
  let searched = 0;
  for (const { raw, panel } of candidates.sort((a, b) => patternCount(a.panel) - patternCount(b.panel))) {
    const patterns = patternsOf(panel);
    const missed = leadingIn(patterns, clearIn(patterns), method, (lead) => lead <= -SAFE_LEAD);
    if (requiredOf(patterns, missed, oneCoin).length > 0) return raw;
    searched += patterns.length;
    if (searched > MOST_SEARCHED) break;
  }
  return undefined;
}

function shownOf({ prior, labellers }: Panel, items: number): Shown {
  const rounded = (chances: readonly number[]): string => format(chances.map((chance) => Number(chance.toFixed(3))));
  const atoms = labellers.map((confusions, j) => ({
    labeller: `${j}`,
    ...Object.fromEntries(confusions.map((row, k) => [`votes on class ${k}`, rounded(row)])),
  }));
  return { atoms, parameters: { prior: rounded(prior), items: `${items}` } };
}

function probeOf(panel: Panel, conventions: Conventions, oneCoin: boolean): Probe {
  const patterns = patternsOf(panel);
  const counts = patterns.map(({ count }) => count);
  const calls = [callOf(INPUTS, conventions, { votes: patterns.map(({ votes }) => votes) }, counts)];
  const [order, asked] = [spread(counts), new Set(requiredOf(patterns, clearIn(patterns), oneCoin))];

  function judge([value]: readonly Value[]): Fault | undefined {
    const got = value as number[];
    const wrong = [...order.keys()].filter(
      (item) => asked.has(order[item]) && got[item] !== patterns[order[item]].label,
    );
    if (wrong.length === 0) return undefined;
    const item = wrong.reduce((a, b) => (counts[order[b]] > counts[order[a]] ? b : a));
    const { votes, posterior, label } = patterns[order[item]];
    return {
      check: 'value',
      message: `${wrong.length} items miss their Bayes label, such as item ${item}, whose votes ${format(votes)} give class ${label} the chance ${posterior[label].toFixed(2)}`,
      calls,
      shown: shownOf(panel, order.length),
      got: got[item],
      expected: label,
      assertion: { form: 'among', path: [item], allowed: [label] },
    };
  }

  /** Whether the subject has the method's label wherever the method is sure of it, at either of its rounds. */
  const follows =
    (method: EmMethod) =>
    ([value]: readonly Value[]) => {
      const rounds = beliefsOf(patterns, method);
      const all = indices(method.rounds[1] + 1).map((): number[][] => rounds.next().value);
      const allows = (i: number, label: number): boolean =>
        method.rounds.some((round) => leadOf(all[round][i], label) > -SAFE_LEAD);
      return (value as number[]).every((label, item) => allows(order[item], label));
    };

  return {
    calls,
    shapeOf: () => [order.length],
    expectedOf: () => 'a label for each item',
    judge,
    variants: () => mapFields(wrongMethods(oneCoin), follows),
  };
}

export const aggregator = kindWithoutFormula({
  name: 'aggregator',
  inputs: INPUTS,
  result: ['per-row', 'a label for each item'],
  multiclass: true,
  common: MIN_ROWS,
  conventions: {
    model: required(choice(['one-coin', 'dawid-skene'])),
    classes: wholeFrom(2, MOST_CLASSES),
    maxClasses: wholeFrom(2, MOST_CLASSES, 4),
    minLabellers: wholeFrom(1, 10, 3),
  },
  refusal: (conventions) =>
    greatestClasses(conventions) ** conventions.minLabellers > MOST_PATTERNS
      ? `an aggregator gets at most ${MOST_PATTERNS} patterns of votes: declare fewer classes, or fewer labellers`
      : undefined,
  meaning: `on a population of its model, the Bayes label wherever its posterior leads by ${LEAD}`,
  claim: ({ model }) => ({ id: `${model}-bayes` }),
  runs: 4,
  shrinks: 12,
  searches(conventions, runs) {
    const oneCoin = conventions.model === 'one-coin';
    const drawn = (counts?: number[]): Domain<Panel> =>
      byClasses(conventions, (classes) => panels(classes, oneCoin, Math.max(3, conventions.minLabellers)), counts);
    const search = (name: string, cases: number, counts?: number[]): Search<Raw> => ({
      name,
      tier: 'ordinary',
      domain: drawn(counts).map((panel): Case => ({ traits: [], probe: () => probeOf(panel, conventions, oneCoin) })),
      cases,
      small: 0,
    });
    // Most panels are so easy that any method will do. So each wrong method gets one that defeats it, if there is one.
    const against = (method: EmMethod, i: number): Search<Raw> => ({
      ...search(`hard-${i}`, 1),
      steer: async (start) => defeating(drawn(), method, oneCoin, deriveSeed(i, JSON.stringify(start))) ?? start,
    });
    return [
      search('ordinary', runs),
      ...Object.values(wrongMethods(oneCoin)).map(against),
      search('most-classes', 1, [greatestClasses(conventions)]),
    ];
  },
  starter: {
    conventions: { model: 'dawid-skene' },
    typescript: `// Dawid and Skene's EM, from each item's shares of votes.
const classes = [...new Set(votes.flat())].sort((a, b) => a - b);
let beliefs = votes.map((item) => classes.map((k) => item.filter((vote) => vote === k).length));
for (let round = 0; round < 10; round++) {
  const sizes = classes.map(() => 0);
  const counts = votes[0].map(() => classes.map(() => classes.map(() => 0)));
  for (const [i, item] of votes.entries()) {
    const total = beliefs[i].reduce((a, b) => a + b);
    for (const k of classes) {
      sizes[k] += beliefs[i][k] / total;
      for (const [j, vote] of item.entries()) counts[j][k][vote] += beliefs[i][k] / total;
    }
  }
  beliefs = votes.map((item) => sizes.map((size, k) => item.reduce((p, vote, j) => (p * counts[j][k][vote]) / size, size)));
}
return beliefs.map((belief) => belief.indexOf(Math.max(...belief)));`,
    python: `# Dawid and Skene's EM, from each item's shares of votes. Items with the same votes go together.
patterns = {}
for item in map(tuple, votes):
    patterns[item] = patterns.get(item, 0) + 1
classes = range(max(map(max, patterns)) + 1)
beliefs = {item: [item.count(k) for k in classes] for item in patterns}
for _ in range(10):
    counts = [[[0.0 for _ in classes] for _ in classes] for _ in votes[0]]
    for item, belief in beliefs.items():
        for j, vote in enumerate(item):
            for k in classes:
                counts[j][k][vote] += patterns[item] * belief[k] / sum(belief)
    sizes = [sum(row) for row in counts[0]]
    beliefs = {
        item: [sizes[k] * math.prod(counts[j][k][vote] / sizes[k] for j, vote in enumerate(item)) for k in classes]
        for item in patterns
    }
return [max(classes, key=beliefs[tuple(item)].__getitem__) for item in votes]`,
  },
});
