// When a table can be read in several ways, the reader stops and gives the flags for each.
import type { Column, FreeColumns } from './columns.ts';
import { type Advice, flagsText } from './flags.ts';

const MOST_SHOWN = 8;

export class Question extends Error {
  readonly answers: readonly Advice[];

  constructor(what: string, answers: readonly Advice[]) {
    super(what);
    this.answers = answers;
  }
}

/** Takes the one column that can hold `what`, or asks. Columns that mirror each other count as one. */
export function choose(
  free: FreeColumns,
  what: string,
  columns: readonly Column[],
  answer: (name: string, column: Column) => Advice,
  ...others: Advice[]
): Column | undefined {
  const [first] = columns;
  const rivals = columns.filter((column) => !column.mirrors(first));
  if (rivals.length === 0) return free.take(first);
  const answers = [first, ...rivals.slice(0, MOST_SHOWN)].map((column) => answer(free.spell(column), column));
  throw new Question(`which column holds ${what}`, [...others, ...answers]);
}

/** Runs `decide`. If it asks, each answer is followed to the end, so that no advice leads to another question. */
export function settle<Options, Result>(path: string, options: Options, decide: (options: Options) => Result): Result {
  function* complete(answers: readonly Advice[], earlier: Advice): Generator<Advice> {
    for (const answer of answers.map((each) => ({ ...earlier, ...each }))) {
      try {
        decide({ ...options, ...answer });
        yield answer;
      } catch (error) {
        if (error instanceof Question) yield* complete(error.answers, answer);
      }
    }
  }
  try {
    return decide(options);
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const lines = [`${path}: cannot tell ${error.message}. Add the flags for the right reading, such as:`];
    for (const answer of complete(error.answers, {})) if (lines.push(`  ${flagsText(answer)}`) > MOST_SHOWN) break;
    throw new Error(lines.join('\n'));
  }
}
