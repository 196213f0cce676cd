import { record } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format, type Shown } from '../../domains/shown.ts';
import { columnsOf, sharesOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import { spread } from '../contract/call.ts';
import { byClasses, classCounts, greatestClasses } from '../contract/classes.ts';
import { type Conventions, choice, MIN_ROWS, required, wholeFrom } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import type { Case, Fault, Probe, Search } from '../contract/probe.ts';
import { beliefsOf, coinFit, type EmMethod, isClear, isFair, LEAD, leadOf, ONE_COIN, SAFE_LEAD } from '../inputs/em.ts';
import { hardPanels } from '../inputs/hard-panels.ts';
import { MOST_PATTERNS, type Panel, panels, patternsOf } from '../inputs/panels.ts';

const INPUTS = { votes: input<number[][]>({ perRow: true, whole: true }) };

/** Two labellers do not identify either model. */
const LEAST_LABELLERS = 3;
const LATE_ROUNDS = [10, 20] as const;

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

function shownOf({ prior, labellers }: Panel, items: number): Shown {
  const rounded = (chances: readonly number[]): string => format(chances.map((chance) => Number(chance.toFixed(3))));
  const atoms = labellers.map((confusions, j) => ({
    labeller: `${j}`,
    ...Object.fromEntries(confusions.map((row, k) => [`votes on class ${k}`, rounded(row)])),
  }));
  return { atoms, parameters: { prior: rounded(prior), items: `${items}` } };
}

function probeOf(panel: Panel, conventions: Conventions, oneCoin: boolean): Probe | undefined {
  const patterns = patternsOf(panel);
  if (!isFair(patterns, oneCoin)) return undefined;
  const counts = patterns.map(({ count }) => count);
  const calls = [callOf(INPUTS, conventions, { votes: patterns.map(({ votes }) => votes) }, counts)];
  const [order, asked] = [spread(counts), patterns.map(isClear)];

  function judge([value]: readonly Value[]): Fault | undefined {
    const got = value as number[];
    const wrong = [...order.keys()].filter((item) => asked[order[item]] && got[item] !== patterns[order[item]].label);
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
      let unexplained = [...order.keys()];
      for (let round = 0; round <= method.rounds[1]; round++) {
        const beliefs = rounds.next().value;
        if (!method.rounds.includes(round)) continue;
        unexplained = unexplained.filter(
          (item) => leadOf(beliefs[order[item]], (value as number[])[item]) <= -SAFE_LEAD,
        );
      }
      return unexplained.length === 0;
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
    minLabellers: wholeFrom(1, 10, LEAST_LABELLERS),
  },
  refusal(conventions) {
    const [classes, labellers] = [greatestClasses(conventions), Math.max(LEAST_LABELLERS, conventions.minLabellers)];
    return classes ** labellers > MOST_PATTERNS
      ? `each pattern of votes must occur in proportion to its chance, and a population has room for ${MOST_PATTERNS}. ${labellers} labellers and ${classes} classes make ${classes}^${labellers}: declare fewer (with ${LEAST_LABELLERS} labellers, up to 10 classes)`
      : undefined;
  },
  meaning: `on a population of its model, the Bayes label wherever its posterior leads by ${LEAD}`,
  claim: ({ model }) => ({ id: `${model}-bayes` }),
  runs: 4,
  shrinks: 12,
  searches(conventions, runs) {
    const oneCoin = conventions.model === 'one-coin';
    const least = Math.max(LEAST_LABELLERS, conventions.minLabellers);
    const search = (name: string, cases: number, drawn: Domain<Panel>, small = 0): Search => ({
      name,
      tier: 'ordinary',
      domain: drawn.map((panel): Case => ({ traits: [], probe: () => probeOf(panel, conventions, oneCoin) })),
      cases,
      small,
    });
    // Its one case is listed, so that it is not drawn again if it is unfair at this size.
    const planned = (name: string, classes: number): Search[] =>
      hardPanels(classes, oneCoin, least).map((panel, i) => {
        const only = record({ classes: oneOf([classes]) }).map(() => panel);
        return search(`${name}-${i}`, 1, only, 1);
      });
    const random = byClasses(conventions, (classes) => panels(classes, oneCoin, least));
    const [fewest, most] = [classCounts(conventions)[0], greatestClasses(conventions)];
    return [
      ...planned('hard', fewest),
      ...(most > fewest ? planned('most-classes', most).slice(0, 2) : []),
      search('ordinary', runs, random),
    ];
  },
  starter: {
    conventions: { model: 'dawid-skene' },
    typescript: `// Dawid and Skene's EM, from each item's shares of votes. Items with the same votes go together.
const keys = votes.map(String);
const copies = new Map<string, number>();
for (const key of keys) copies.set(key, (copies.get(key) ?? 0) + 1);
const patterns = [...copies.keys()].map((key) => key.split(',').map(Number));
const classes = [...new Set(patterns.flat())].sort((a, b) => a - b);
let beliefs = patterns.map((item) => classes.map((k) => item.filter((vote) => vote === k).length));
for (let round = 0; round < 10; round++) {
  const counts = votes[0].map(() => classes.map(() => classes.map(() => 0)));
  for (const [i, count] of [...copies.values()].entries()) {
    const total = beliefs[i].reduce((a, b) => a + b);
    for (const k of classes) patterns[i].forEach((vote, j) => (counts[j][k][vote] += (count * beliefs[i][k]) / total));
  }
  const sizes = counts[0].map((row) => row.reduce((a, b) => a + b));
  beliefs = patterns.map((item) => sizes.map((size, k) => item.reduce((p, vote, j) => (p * counts[j][k][vote]) / size, size)));
}
const labels = new Map(beliefs.map((belief, i) => [String(patterns[i]), belief.indexOf(Math.max(...belief))]));
return keys.map((key) => labels.get(key) as number);`,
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
