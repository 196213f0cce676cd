// Every number that steers the guided search. None can make a verdict wrong: they decide only what is found, and how soon.
// A field whose reason starts with "Chance" is a probability. After a change, run `npm run bench -- reach` and `npm run sharpness`.

/** A gap that has shrunk this far without closing is only nearing a tie. */
export const NEAR_TIE = 1e-7;

/** A wider range counts as this wide when a step, a margin or a pattern is sized, since most of it is seldom of use. */
export const WIDEST = 4;

/** What each method may spend, in small cases for each random case of the run. */
export const BUDGET = {
  /** Climbs find most counterexamples. */
  climbs: 2.5,
  /** One solution takes about ten cases. */
  coincidences: 1.5,
  /** The share of those two for gaps whose closing would not be enough. */
  blockedShare: 0.1,
  /** One bisection takes about thirty cases. */
  edges: 0.8,
  /** Ties, mirror images and ends of ranges break statements that give no hint of it. */
  perturbations: 0.1,
  /** No new pattern is begun after the first amount. One that keeps closing its gap may be lengthened up to the second. */
  patterns: { begun: 0.3, most: 2 },
  /** For each gap, and only while it keeps closing. */
  refinement: 12,
  /** For each of the two methods that start from a case outside the hypotheses. */
  approach: 0.15,
  /** Added once a goal is found, to find a simpler one. */
  simplifying: 2,
} as const;

/** What a case costs: 1 + x + x²/`quadraticFrom`, where x counts its extra values in units of `values`. */
export const COST = {
  /** A case with this many more values than the smallest costs about twice as much. */
  values: 12,
  /** Sums of fractions, and checks over pairs, grow faster than the case does. */
  quadraticFrom: 8,
} as const;

/** Where a method starts. */
export const START = {
  /** A larger case is seldom worth starting from, */
  mostValues: 30,
  /** unless it is within this factor of the smallest. */
  mostGrowth: 2,
  /** How many cases a sample holds. */
  sampled: 60,
  /** How many of the first it always keeps, since those are the simplest. */
  keptFirst: 6,
  /** Chance of starting from a known goal, or from the given case outside the hypotheses. */
  fromGoal: 0.7,
  /** Chance of starting where a climb ended. */
  fromClimbEnd: 0.3,
} as const;

/** How the climbs on one gap differ from one another. A pair is a period, and the turn within it. */
export const CLIMBS = {
  /** How many of the closest drawn cases get a climb of their own. */
  closest: 6,
  /** The turns that start from one of those, */
  fromClose: [2, 0],
  /** or from the best end so far. */
  fromBest: [6, 4],
  /** The turns that follow the absolute gap, which does not favour tiny sides. */
  absolute: [3, 1],
  /** The turns that may end on a tie. */
  allowsTies: [4, 3],
  /** Chance of freezing some columns, where ties are known, */
  freezes: 0.5,
  /** and then of each column being frozen. */
  frozen: 0.35,
  /** Chance of adding rows only late. */
  growsLate: 0.6,
  /** A goal is rounded to within each power of 2 between these, for a simpler one. */
  rounding: { coarsest: 1 / 4, finest: 1e-4 },
} as const;

/** One climb. */
export const CLIMB = {
  /** How many moves may make no progress. More values need more. */
  patience: { least: 20, perValue: 6, most: 120 },
  /** The share of that after which it is stuck, */
  stuckAfter: 1 / 4,
  /** and after which a climb that grows late may add rows. */
  growsAfter: 1 / 3,
  /** Chance of trying a column at an end of its range. */
  corner: 0.3,
  /** Chance of going on in the direction of several steps, */
  extrapolates: 0.1,
  /** of which it remembers this many. */
  remembered: 8,
  /** Chance, when stuck, of moving one value and making up for it with another, */
  compensates: 0.2,
  /** which is placed by this many halvings. */
  halvings: 8,
} as const;

/** Random steps are spread over this many powers of 10. */
export const DECADES = {
  /** For a step along a direction that is known to help. */
  narrow: 1,
  /** For the step that measures a slope. */
  slope: 1.5,
  /** For a factor near 1, or a rounding. */
  medium: 2,
  /** For a step that knows nothing. */
  wide: 3,
  /** Above 1, the larger steps come more often. */
  skew: 1.5,
} as const;

/** A moved value becomes the simplest fraction near its target, which keeps arithmetic quick. These are shares of the step. */
export const SLACK = {
  /** Where any value nearby will do. */
  loose: 1 / 4,
  /** For an ordinary step. */
  usual: 1 / 8,
  /** Where values must stay evenly spaced, or in order. */
  spacing: 1 / 50,
  /** For a step towards a root. */
  root: 1 / 1000,
} as const;

/** How often each random move is chosen, relative to the others. */
export const MOVE_WEIGHTS = {
  copyOne: 1,
  redraw: 2,
  changeRows: 5,
  nudgeOne: 6,
  nudgeTogether: 3,
  nudgePair: 3,
  spaceEvenly: 1,
  jitter: 1,
  stretch: 2,
  copyToAll: 2,
  copyNearly: 1,
  jump: 3,
  round: 1,
} as const;

/** The random moves on values. */
export const MOVE = {
  /** How many moves may change nothing before the case is given back. */
  tries: 8,
  /** A short step, as a share of a usual one. */
  short: 1 / 4,
  /** A step may be this many times a value's distance from the end of its range. */
  pastEnd: 4,
  /** A step past an open end leaves between these shares of the way to it. */
  openEnd: [1 / 16, 1 / 4],
  /** The second value of a pair moves at most this many times as far as the first. */
  pairRatio: 2,
  /** The plain factors of a stretch. */
  factors: [2, 3, 10, 1 / 2, 1 / 3],
  /** A jump goes to an end, or to one of this many simplest values. */
  simpleValues: 6,
  /** Chance that a jump moves one value, and not a group. */
  jumpsAlone: 0.7,
  /** Chance that a copy comes from a value of the same kind. */
  copiesAlike: 0.7,
  /** Chance that a near copy is a mirror image. */
  mirrors: 0.4,
  /** Chance that even spacing keeps a column's own extremes. */
  keepsExtremes: 0.6,
  /** Chance that a case is made simpler by rounding, and not by a move of the shrinker. */
  rounds: 0.3,
} as const;

/** The moves on rows. Each chance applies if those above it did not. */
export const ROWS = {
  /** Chance of dropping a row. */
  drops: 0.3,
  /** Chance of adding a random row. */
  draws: 0.15,
  /** Chance of doubling the list with copies of one row. */
  repeats: 0.15,
  /** Chance of adding rows between all neighbours: */
  subdivides: 0.3,
  /** this many between each two, */
  between: [1, 2, 4],
  /** or enough for about this many intervals, which is near enough to a continuous distribution for most bounds. */
  intervals: 16,
  /** A new row lies at one of these shares of the way to another, or beside its source, */
  shares: [1 / 2, 1 / 4, -1 / 4, -1],
  /** with this chance for each value to differ. */
  differs: 0.8,
} as const;

/** The refinement of a gap that the climbs left small. */
export const REFINEMENT = {
  /** It must keep closing this share of the gap, */
  progress: 0.1,
  /** within this budget, by the greatest gap that gets it. Wide gaps seldom close. */
  patience: [
    { upTo: 0.3, budget: 4 },
    { upTo: 0.5, budget: 1 },
  ],
  /** A gap this narrow that has not closed is nearing a tie or a limit, so the refinement starts afresh. */
  narrowest: 1e-5,
  /** After this many such ends, the bound is taken to be sharp and true. */
  restarts: 3,
  /** The patience for a bound that has a tie or a limit. Most true bounds have one, so the bounds of a claim share it. */
  sharpPatience: 1,
  /** Such a gap can keep closing for ever, so all its refinements together get only this many times its patience. */
  sharpLimit: 1.5,
  /** Chance that a known case goes on with its mirror image added. */
  mirrors: 0.25,
  /** A new start is the best of this many cases, */
  starts: 4,
  /** cut to the first of these lengths that leaves a slope, */
  lengths: [2, 3, 5],
  /** with this chance of trying the least, */
  triesLeast: 0.7,
  /** by the best of this many choices of rows. */
  cuts: 40,
  /** Chance that a new start has one group held at its simplest value. */
  holdsGroup: 0.3,
  /** Chance that a known case goes on by displacing a group, and not by holding one. */
  displaces: 0.6,
  /** A displacement that helped grows by this factor. */
  growth: 1.5,
  /** A start is followed while it may come within this factor of the best of its size. */
  rivalry: 1.5,
  /** More rows are worth their cost if they cut the gap to this share, */
  subdividedShare: 0.8,
  /** and to within this factor of the least so far. */
  subdividedRivalry: 2,
} as const;

/** The ties that a refinement keeps away from. */
export const TIES = {
  /** A tie is sought from this many cases, since it may be left out or be 0 ≤ 0 in some, */
  cases: 6,
  /** and believed once this many show it. */
  confirmations: 2,
  /** A column is kept this share of its range away from a tie. */
  margin: 1 / 2,
  /** How many random moves may be tried to get away. */
  tries: 12,
} as const;

/** Long lists whose columns follow a pattern. */
export const PATTERNS = {
  /** Patterns are compared on this many rows: enough to tell them apart, and still quick. */
  firstLength: 6,
  /** Another pattern, or twice the rows, must close this share of the gap. */
  progress: 0.03,
  /** The last value of the gentler geometric pattern, as a share of its first. The other falls as far as means anything. */
  geometricFall: 1e-3,
  /** How many columns get a turn as the only one that varies. */
  variedAlone: 2,
  /** The binary digits of a value that is no fraction. */
  bits: 8,
} as const;

/** The coordinate search. */
export const COORDINATES = {
  /** A sweep must close this share of the gap. */
  progress: 0.03,
  /** So many in a row that do not, end the search. */
  idleSweeps: 2,
  /** Its pace is judged over this many further sweeps. */
  sweepsAhead: 6,
  /** A smaller change, as a share of the gap, is none. Following it would only lengthen the fractions. */
  negligible: 1e-3,
  /** The logarithm of the first factor by which a group is scaled: about a doubling. */
  firstScale: 0.7,
  /** The first shift, as a share of the range. */
  firstShift: 1 / 8,
  /** A step that failed is cut by this factor. */
  cut: 4,
} as const;

/** The search of edges. */
export const EDGES = {
  /** After this many searches that met no edge worth a second visit, the rest of their budget is saved. */
  fruitless: 12,
  /** Chance of seeking a new edge and not revisiting one: in the first turns, and later. */
  seeks: { firstTurns: 6, first: 0.3, later: 0.06 },
  /** How many other cases are tried at the edge of a hypothesis as soon as it is found. */
  firstVisits: 16,
  /** Chance of preferring the edge of a hypothesis. */
  prefersHypothesis: 0.7,
  /** Chance of moving one value, and not a group. */
  movesAlone: 0.85,
  /** Listed and random cases often have one of this many simplest values, so an edge there needs no second visit. */
  simpleValues: 12,
  /** After this many steps of a bisection to one side, the steps grow. */
  evenSteps: 2,
  /** The slack of a step. Now and then it is wide, to land on an edge at a simple fraction. */
  slack: { usual: 0.3, wide: 0.95, wideChance: 0.3 },
} as const;

/** The solving of coincidences. */
export const COINCIDENCES = {
  /** More unknowns make the fractions too long. */
  mostUnknowns: 5,
  /** Chance of solving for just one, which also works for a ratio. */
  solvesOne: 0.3,
  /** The longest step that measures a slope, as a share of the value's scale. */
  slopeStep: 0.3,
  /** Steps towards the root of a residual that is neither linear nor a ratio. */
  mostSteps: 8,
  /** A root with a greater denominator is rounded. */
  greatestDenominator: 10n ** 18n,
} as const;
