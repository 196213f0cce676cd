// The types of a gate file. docs/gate.md says what each kind and convention means.

type Numbers = number[];
type Table = number[][];
type List = ArrayLike<number>;
type None = Record<never, never>;

interface SharedConventions {
  readonly labels?: '01' | 'pm1';
  readonly weights?: boolean;
  readonly transition?: 'rows' | 'columns';
  readonly precision?: 'float64' | 'float32';
  readonly tolerance?: number;
}

interface Classes {
  readonly maxClasses?: number;
}

interface Loss {
  readonly loss: 'zero-one' | 'hinge' | 'unhinged' | 'square' | 'logistic' | 'exponential' | 'ramp';
}

interface Metric {
  readonly metric:
    | 'accuracy'
    | 'balanced-accuracy'
    | 'balanced-error'
    | 'fpr'
    | 'fnr'
    | 'precision'
    | 'recall'
    | 'f1'
    | 'false-omission-rate';
}

interface Robustness {
  readonly robustTo: 'symmetric' | 'class-conditional' | 'instance' | 'consistent';
  readonly preserves?: 'sign' | 'ranking';
  readonly knowsRates?: boolean;
}

interface Labelled {
  labels: Numbers;
  /** Passed only under `weights: true`. */
  weights: Numbers;
}

interface Rates {
  rhoPlus: number;
  rhoMinus: number;
}

interface Fitting {
  features: Table;
  queries: Table;
}

type Of<Kind, Own, Input, Result> = {
  readonly name: string;
  readonly kind: Kind;
  /** Why it fails. It then does not fail the run until it starts to pass. */
  readonly knownFailure?: string;
  /** Seconds for one call. */
  readonly timeout?: number;
  readonly run: (input: Input) => Result | PromiseLike<Result>;
} & (None extends Own
  ? { readonly conventions?: Own & SharedConventions }
  : { readonly conventions: Own & SharedConventions });

export type Subject =
  | Of<'margin-loss', Loss, Labelled & { scores: Numbers }, number>
  | Of<'corrected-loss', Loss, Labelled & Rates & { scores: Numbers }, number>
  | Of<'cross-entropy', Classes, Labelled & { logits: Table }, number>
  | Of<'backward-loss', Classes, Labelled & { logits: Table; transition: Table }, number>
  | Of<'forward-loss', Classes, Labelled & { logits: Table; transition: Table }, number>
  | Of<'robust-loss', Classes, Labelled & { logits: Table }, number>
  | Of<'noise-injector', Classes, { labels: Numbers; transition: Table; seed: number }, List>
  | Of<'prior-correction', { readonly clip?: boolean }, { observed: number; tpr: number; tnr: number }, number>
  | Of<'confusion-metric', Metric, Labelled & { predictions: Numbers }, number>
  | Of<'auc', None, Labelled & { scores: Numbers }, number>
  | Of<'isotonic', None, { x: Numbers; y: Numbers } & Pick<Labelled, 'weights'>, List>
  | Of<'majority-vote', Classes, { votes: (number | null)[][] }, List>
  | Of<'learner', Robustness, Labelled & Fitting & Rates, List>
  | Of<'crowd-learner', None, Fitting & { votes: Table }, List>;

/** The subjects of a gate file. It only adds types: a plain array works too. */
export function defineGate(subjects: readonly Subject[]): readonly Subject[] {
  return subjects;
}
