import { record } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format, type Shown } from '../../domains/shown.ts';
import { argmax, columnsOf, sharesOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { partAt, Span, type Value } from '../contract/answer.ts';
import { spread } from '../contract/call.ts';
import { byClasses, classCounts, greatestClasses } from '../contract/classes.ts';
import { miss } from '../contract/compare.ts';
import { type Conventions, choice, meant, required, wholeFrom } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { type Fault, type Probe, type Search, searchOf } from '../contract/probe.ts';
import { type Trait, tierOf } from '../contract/tiers.ts';
import { beliefsOf, coinFit, type EmMethod, isClear, isFair, LEAD, leadOf, ONE_COIN, SAFE_LEAD } from '../inputs/em.ts';
import { hardPanels, sparsePanels } from '../inputs/hard-panels.ts';
import { MOST_PATTERNS, type Panel, panels, patternsOf } from '../inputs/panels.ts';

const INPUTS = { votes: input<(number | null)[][]>({ perRow: true, whole: true }) };

/** Two labellers do not identify either model. */
const LEAST_LABELLERS = 3;
/** A posterior may be this much further from the right one than any sound EM is. */
const POSTERIOR_ROOM = 0.1;
const LATE_ROUNDS = [10, 20] as const;

function wrongMethods(oneCoin: boolean, isSparse: boolean): Record<string, EmMethod> {
  const ofOneCoin = { 'a labeller’s errors are not shared among the K − 1 other classes': { fit: coinFit(() => 1) } };
  const byColumns: EmMethod['fit'] = (counts) => columnsOf(columnsOf(counts).map(sharesOf));
  const ofConfusions = {
    'each labeller gets one accuracy (if that is meant, declare model: "one-coin")': ONE_COIN,
    'a labeller’s counts are divided along the wrong axis': { fit: byColumns },
  };
  const wrong: Record<string, Partial<EmMethod>> = {
    'the prior of the classes is left out': { prior: () => 1 },
    'the prior of the classes counts twice': { prior: (size) => size ** 2 },
    'EM stops after one round': { rounds: [1, 1] },
    // A faulty test of convergence may let EM go on with other panels.
    ...(isSparse && { 'EM stops after two rounds: look at its test of convergence': { rounds: [2, 2] } }),
    ...(oneCoin ? ofOneCoin : ofConfusions),
    // It allows any label on a tie, and so fits the most results: it comes last.
    'its labels are those of the majority vote, which trusts every labeller alike': { rounds: [0, 0] },
  };
  return mapFields(wrong, (method) => ({ ...(oneCoin && ONE_COIN), rounds: LATE_ROUNDS, ...method }));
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
  const errors = conventions.returns === 'posteriors' ? ([] as number[]) : undefined;
  if (!isFair(patterns, oneCoin, errors)) return undefined;
  const counts = patterns.map(({ count }) => count);
  const calls = [callOf(INPUTS, conventions, { votes: patterns.map(({ votes }) => votes) }, counts)];
  const [order, asked] = [spread(counts), patterns.map(isClear)];
  const shown = shownOf(panel, order.length);
  const labelsIn = (value: Value): number[] => (errors ? (value as number[][]).map(argmax) : (value as number[]));

  function wrongPosterior(value: Value): Fault | undefined {
    const near = patterns.map(({ posterior }, i) => {
      const room = (errors?.[i] ?? 0) + POSTERIOR_ROOM;
      return posterior.map((p) => new Span(p, [p - room, p + room]));
    });
    const right = order.map((pattern) => near[pattern]);
    const assertion = miss(value, right, conventions.tolerance);
    if (!assertion) return undefined;
    const item = assertion.path[0] as number;
    const { votes, posterior } = patterns[order[item]];
    const message = `wrong posterior for item ${item}, whose votes are ${format(votes)}`;
    return { check: 'value', message, calls, shown, got: partAt(value, [item]), expected: posterior, assertion };
  }

  function judge([value]: readonly Value[]): Fault | undefined {
    const got = labelsIn(value);
    const wrong = [...order.keys()].filter((item) => asked[order[item]] && got[item] !== patterns[order[item]].label);
    if (wrong.length === 0) return errors && wrongPosterior(value);
    const item = wrong.reduce((a, b) => (counts[order[b]] > counts[order[a]] ? b : a));
    const { votes, posterior, label } = patterns[order[item]];
    return {
      check: 'value',
      message: `${wrong.length} items miss their Bayes label, such as item ${item}, whose votes ${format(votes)} give class ${label} the chance ${posterior[label].toFixed(2)}`,
      calls,
      shown,
      got: got[item],
      expected: label,
      assertion: errors
        ? { form: 'less', lower: [-1, item, got[item]], higher: [-1, item, label] }
        : { form: 'among', path: [item], allowed: [label] },
    };
  }

  /** Whether the subject has the method's label wherever the method is sure of it, at either of its rounds. */
  function follows(method: EmMethod, got: readonly number[]): boolean {
    const rounds = beliefsOf(patterns, method);
    let unexplained = [...order.keys()];
    for (let round = 0; round <= method.rounds[1]; round++) {
      const beliefs = rounds.next().value;
      if (!method.rounds.includes(round)) continue;
      unexplained = unexplained.filter((item) => leadOf(beliefs[order[item]], got[item]) <= -SAFE_LEAD);
    }
    return unexplained.length === 0;
  }

  return {
    calls,
    shapeOf: () => (errors ? [order.length, panel.prior.length] : [order.length]),
    expectedOf: () => (errors ? 'the chance of each class, for each item' : 'a label for each item'),
    judge,
    variants: ([got]) => mapFields(wrongMethods(oneCoin, !!panel.groups), (each) => () => follows(each, labelsIn(got))),
  };
}

export const aggregator = kindWithoutFormula({
  name: 'aggregator',
  inputs: INPUTS,
  result: ['any', 'a label for each item'],
  multiclass: true,
  conventions: {
    model: required(choice(['one-coin', 'dawid-skene'])),
    returns: meant(['labels', 'posteriors']),
    maxClasses: wholeFrom(2, 1000, 4),
    minLabellers: wholeFrom(1, 10, LEAST_LABELLERS),
  },
  refusal(conventions) {
    const [classes, labellers] = [greatestClasses(conventions), Math.max(LEAST_LABELLERS, conventions.minLabellers)];
    if (classes ** labellers <= MOST_PATTERNS) return undefined;
    return `each pattern of votes must occur in proportion to its chance, and a population has room for ${MOST_PATTERNS}. ${labellers} labellers and ${classes} classes make ${classes}^${labellers}: declare fewer (with ${LEAST_LABELLERS} labellers, up to 10 classes)`;
  },
  meaning: `on a population of its model, the Bayes label wherever its posterior leads by ${LEAD}`,
  claim: ({ model }) => ({ id: `${model}-bayes` }),
  runs: 4,
  shrinks: 12,
  searches(conventions, runs) {
    const oneCoin = conventions.model === 'one-coin';
    const least = Math.max(LEAST_LABELLERS, conventions.minLabellers);
    function search(name: string, cases: number, drawn: Domain<Panel>, small = 0): Search {
      const traits: Trait[] = name.startsWith('sparse') ? ['a sparse panel'] : [];
      const plan = { cases, small, tier: tierOf(traits), traits: () => traits };
      return searchOf(name, drawn, (panel) => probeOf(panel, conventions, oneCoin), plan);
    }
    // Its one case is listed, so that it is not drawn again if it is unfair at this size.
    const planned = (name: string, classes: number, listed = hardPanels(classes, oneCoin, least)): Search[] =>
      listed.map((panel, i) => {
        const only = record({ classes: oneOf([classes]) }).map(() => panel);
        return search(`${name}-${i}`, 1, only, 1);
      });
    const random = byClasses(conventions, (classes) => panels(classes, oneCoin, least));
    const [fewest, most] = [classCounts(conventions)[0], greatestClasses(conventions)];
    return [
      ...planned('hard', fewest),
      ...(most > fewest ? planned('most-classes', most).slice(0, 2) : []),
      ...planned('sparse', fewest, sparsePanels(fewest, conventions.model, least)),
      search('ordinary', runs, random),
    ];
  },
  starter: {
    conventions: { model: 'dawid-skene' },
    typescript: `// Dawid and Skene's EM, from each item's shares of votes. Items with the same votes go together.
const total = (values: number[]) => values.reduce((a, b) => a + b);
const keys = votes.map(String);
const copies = new Map<string, number>();
for (const key of keys) copies.set(key, (copies.get(key) ?? 0) + 1);
const patterns = [...new Map(votes.map((item, i) => [keys[i], item])).values()];
const classes = [...new Set(patterns.flat())].filter((vote) => vote !== null).sort((a, b) => a - b);
let beliefs = patterns.map((item) => classes.map((k) => item.filter((vote) => vote === k).length));
for (let round = 0; round < 10; round++) {
  const counts = votes[0].map(() => classes.map(() => classes.map(() => 0)));
  const sizes = classes.map(() => 0);
  for (const [i, count] of [...copies.values()].entries()) {
    for (const k of classes) {
      const share = (count * beliefs[i][k]) / total(beliefs[i]);
      sizes[k] += share;
      for (const [j, vote] of patterns[i].entries()) if (vote !== null) counts[j][k][vote] += share;
    }
  }
  const chance = (vote: number | null, row: number[]) => (vote === null ? 1 : row[vote] / total(row));
  beliefs = patterns.map((item) => sizes.map((size, k) => item.reduce<number>((p, vote, j) => p * chance(vote, counts[j][k]), size)));
}
const labels = new Map(beliefs.map((belief, i) => [String(patterns[i]), belief.indexOf(Math.max(...belief))]));
return keys.map((key) => labels.get(key) as number);`,
    python: `# Dawid and Skene's EM, from each item's shares of votes. Items with the same votes go together.
patterns = {}
for item in map(tuple, votes):
    patterns[item] = patterns.get(item, 0) + 1
cast = {item: [(j, vote) for j, vote in enumerate(item) if vote is not None] for item in patterns}
classes = range(max(vote for item in cast.values() for _, vote in item) + 1)
beliefs = {item: [item.count(k) for k in classes] for item in patterns}
for _ in range(10):
    counts = [[[0.0 for _ in classes] for _ in classes] for _ in votes[0]]
    sizes = [0.0 for _ in classes]
    for item, belief in beliefs.items():
        for k in classes:
            share = patterns[item] * belief[k] / sum(belief)
            sizes[k] += share
            for j, vote in cast[item]:
                counts[j][k][vote] += share
    beliefs = {
        item: [sizes[k] * math.prod(counts[j][k][vote] / sum(counts[j][k]) for j, vote in cast[item]) for k in classes]
        for item in patterns
    }
return [max(classes, key=beliefs[tuple(item)].__getitem__) for item in votes]`,
  },
});
