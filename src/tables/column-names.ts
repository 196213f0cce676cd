const ID = '(id|no|nr|number|name|url|path|file)?';
const PERSON =
  '(worker|annotator|labell?er|rater|user|judge|coder|performer|voter|contributor|participant|respondent|observer|turker|reviewer|assessor|reader|screener)';
const THING =
  '(task|item|image|img|photo|picture|stimulus|question|example|instance|object|doc|document|unit|hit|sample|tweet|sentence|clip)';

/** The usual names of each kind of column, in `plainName`'s form. */
const NAMES = {
  item: `(input:?|assignment:)?${THING}${ID}`,
  id: 'u?id|row|rowid|index|idx',
  content: 'file|filename|url|name|text|input:.+',
  labeller: `(assignment:)?${PERSON}${ID}|.*${PERSON}(private|public)?ids?|prolific(p?id)|completedby`,
  respondent: 'responseid|email(address)?',
  /** What is labelled in medicine, and who labels in psychology. */
  subject: 'subject(ids?|no|nr|number)?',
  vote: `(${PERSON}|output)?(label|vote|answer|response|annotation|rating|judge?ment|choice)|labels|(answer|output):.+`,
  value: 'class|category|value|output|decision',
  truth:
    '(input:)?(truth|groundtruth|gt|gold|golden|goldstandard|referencestandard|answerkey|ytrue|(true|(ground)?truth|gt|gold|golden|correct|actual|expert)(labels?|class|category|answer|response))|golden:.+',
  /** The truth, unless another column has a plainer name for it. */
  expert: 'expert|actual|true',
  /** The label of a row of features. */
  label: 'label|class|target|digit|outcome|category',
  y: 'y',
  test: '(is)?test',
  total: `(grand)?totals?|sum|all|outof|(total|n|num)(total|votes|labels|ratings|responses)|(total|n|num)?${PERSON}s|${PERSON}s?(total|count)`,
  count: 'n|votes|count|trials',
  aggregate: '(majority|consensus|aggregated?|final|mv|mode)(vote|label|class|answer|decision|verdict)?',
  model: 'model(label|answer)?|(model|y)?pred(icted|iction)?(label|class)?',
  remark: '(answer:)?(remarks?|notes?|comments?|feedback)|description|title|caption',
  /** About the labeller as a rule, but it may be what was labelled. */
  trait: 'score|age|sex|gender',
  /** Where a vote was cast. It may cross the items as labellers do. */
  setting: 'country|language|device|platform|browser',
  /** What labelling and survey tools add to each row, and could be taken for a vote or a name. */
  bookkeeping:
    '(start|end|recorded)date|timestamp|(created|updated)at|(lead|start|completion|response|reaction)?time|(worktimein|duration(in)?)?(seconds|secs)|duration|rt|' +
    '(assignment)?status|progress|finished|consent|.*confidence|.+conf|agreement|unanimous|(is)?correct|is(gold|golden)|batch|' +
    'ipaddress|recipient.+|location(lat|long)itude|distributionchannel|userlanguage|(assignment|hint):.+',
  /** One of a series of columns, each for one labeller, or each for one item. */
  oneLabeller: `([warluv]|vote|label|answer|rating|expert)\\d+|${PERSON}.+|a(?=.*\\d)[a-z\\d]{12,13}`,
  oneItem: `(answer:)?(q|qid|${THING})\\d.*|.+(jpe?g|png|wav)`,
};
const PATTERNS = Object.entries(NAMES).map(([role, names]) => [role as Role, new RegExp(`^(${names})$`)] as const);

export type Role = keyof typeof NAMES | 'identifier' | 'rowNames' | 'property';

/** What may name items, and what labellers, the most telling first. */
export const ITEM: Role[] = ['item', 'id', 'subject', 'content'];
export const LABELLER: Role[] = ['labeller', 'subject', 'respondent'];

/** A name without case, spaces or punctuation. The prefix of Toloka's INPUT:x or Mechanical Turk's Input.x stays. */
export function plainName(name: string): string {
  const [, prefix, rest = name] = /^(input|output|answer|golden|assignment|hint)[.:](\p{L}.*)/iu.exec(name) ?? [];
  return ((prefix ? `${prefix}:` : '') + rest.replace(/[^\p{L}\p{N}]/gu, '')).toLowerCase();
}

/** What a column of this name usually holds. */
export function rolesOf(name: string, index?: number): Role[] {
  // CrowdFlower's _golden only says whether the row is a test question.
  const plain = name === '_golden' ? 'isgolden' : plainName(name);
  // pandas and R save row numbers in a first column without a name.
  if (index === 0 && /^(unnamed0)?$/.test(plain)) return ['rowNames', 'identifier'];
  const roles = PATTERNS.filter(([, pattern]) => pattern.test(plain)).map(([role]) => role);
  if (name.includes('?')) roles.push('oneItem');
  if (/^(is|has)[_ A-Z]/.test(name)) roles.push('property');
  // patient_id and AssignmentId, but not "lipid".
  return /[^\p{L}](id|Id|ID)$|\p{Ll}(Id|ID)$|^Unnamed: 0/u.test(name) ? [...roles, 'identifier'] : roles;
}
