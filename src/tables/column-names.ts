const ID = '(id|no|nr|number|name|url|path|file)?';
const PERSON =
  '(worker|annotator|labell?er|rater|user|judge|coder|performer|voter|contributor|participant|respondent|observer|turker|reviewer|assessor)';
const THING =
  '(task|item|image|img|photo|picture|stimulus|question|example|instance|object|doc|document|unit|hit|sample|tweet|sentence|clip)';

/** The usual names of each kind of column, in `plainName`'s form. A later pattern counts only if no earlier one fits. */
const NAMES = {
  item: [
    `(input:?|assignment:)?${THING}${ID}`,
    '(u?id|row|rowid|index|idx|subject(ids?|no|nr|number)?)',
    '(file|filename|url|name|text|input:.+)',
  ],
  labeller: [
    `(assignment:)?${PERSON}${ID}|prolific(p?id)|completedby`,
    'subject(id|no|nr|number)?|responseid|email(address)?',
  ],
  vote: [
    `(${PERSON}|output)?(label|vote|answer|response|annotation|rating|judge?ment|choice)|(answer|output):.+`,
    'class|category|value|output|decision',
  ],
  truth: [
    '(input:)?(truth|groundtruth|gt|gold|golden|goldstandard|ytrue|(true|(ground)?truth|gt|gold|golden|correct|actual|expert)(label|class|answer|response))|golden:.+',
    'expert|actual|true',
  ],
  /** The label of a row of features. */
  label: ['label|class|target|digit|outcome|category', 'y'],
  test: ['(is)?test'],
  total: [
    `totals?|sum|outof|(total|n|num)(total|votes|labels|ratings|responses)|(total|n|num)?${PERSON}s`,
    'n|votes|count|trials',
  ],
  aggregate: ['(majority|consensus|aggregated?|final|mv|mode)(vote|label|class|answer)?'],
  remark: ['remarks?|notes?|comments?|feedback|description|text|title|caption'],
  /** What labelling and survey tools add to each row, and could be taken for a vote or a name. The first may be votes. */
  bookkeeping: [
    'score|age|sex|gender',
    '(start|end|recorded)date|timestamp|(created|updated)at|(lead|start|completion|response|reaction)?time|(worktimein|duration(in)?)?(seconds|secs)|duration',
    '(assignment)?status|progress|finished|consent|confidence|agreement|(is)?correct|is(gold|golden)|batch',
    'ipaddress|recipient.+|location(lat|long)itude|distributionchannel|userlanguage|(assignment|hint):.+',
  ],
  /** One of a series of columns, each for one labeller, or each for one item. */
  oneLabeller: [`([warlu]|vote|label|answer|rating|expert)\\d+|${PERSON}.+|a(?=.*\\d)[a-z\\d]{12,13}`],
  oneItem: [`(answer:)?(q|qid|${THING})\\d.*|.+(jpe?g|png|wav)`],
};

export type Role = keyof typeof NAMES;

const PATTERNS = new Map(Object.entries(NAMES).map(([role, list]) => [role, list.map((p) => new RegExp(`^(${p})$`))]));

/** A name without case, spaces or punctuation. The prefix of Toloka's INPUT:x or Mechanical Turk's Input.x stays. */
export function plainName(name: string): string {
  const [, prefix, rest = name] = /^(input|output|answer|golden|assignment|hint)[.:](\p{L}.*)/iu.exec(name) ?? [];
  return ((prefix ? `${prefix}:` : '') + rest.replace(/[^\p{L}\p{N}]/gu, '')).toLowerCase();
}

/** How usual `name` is for `role`: 0 is the most, and infinity is not at all. */
export function rankOf(name: string, role: Role): number {
  // CrowdFlower's _golden only says whether the row is a test question.
  const plain = name === '_golden' ? 'isgolden' : plainName(name);
  const rank = PATTERNS.get(role)?.findIndex((pattern) => pattern.test(plain)) ?? -1;
  return rank < 0 ? Number.POSITIVE_INFINITY : rank;
}

export function hasRole(name: string, ...roles: Role[]): boolean {
  return roles.some((role) => Number.isFinite(rankOf(name, role)));
}

/** patient_id and AssignmentId, but not "lipid"; or the unnamed column in which pandas and R save row numbers. */
export function isIdentifier(name: string): boolean {
  return /[^\p{L}](id|Id|ID)$|\p{Ll}(Id|ID)$|^Unnamed: 0/u.test(name);
}
