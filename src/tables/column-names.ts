const ID = '(id|no|nr|number|name|url|path|file)?';
const PERSON =
  '(worker|annotator|labell?er|rater|user|judge|coder|performer|voter|contributor|participant|respondent|observer|turker|reviewer|assessor|reader|screener)';
const THING =
  '(task|item|image|img|photo|picture|stimulus|question|example|instance|object|doc|document|unit|hit|sample|tweet|sentence|clip|file)';
const TRUTH =
  '(truth|groundtruth|gt|gold|golden|goldstandard|referencestandard|answerkey|ytrue|(true|(ground)?truth|gt|gold|golden|correct|actual|clean)(labels?|class|category|answer|response))';

/** The usual names of each kind of column, in `plainName`'s form. */
const NAMES = {
  item: `(assignment:)?${THING}(s|${ID})`,
  input: `input:(?!${TRUTH}$).+`,
  id: 'u?id|row|rowid|index|idx',
  labeller: `(assignment:)?${PERSON}${ID}|.*${PERSON}(private|public)?ids?|prolific(p?id)|completedby`,
  respondent: 'responseid|email(address)?',
  vote: `(${PERSON}|output|selected)?(label|vote|answer|response|annotation|rating|judge?ment|choice)|labels|(answer|output):(?!(comments?|feedback)$).+`,
  truth: `(input:)?${TRUTH}|golden:.+`,
  total: `n|(grand)?totals?|outof|trials|(total|n|num)(total|votes|labels|ratings|responses)|(total|n|num)${PERSON}s|${PERSON}s?(total|count)`,
  frequency: 'n|counts?|freq|frequency|weight|(n|num)(items|cases)',
  status: '(assignment:?|submission|review|work)?status|(is)?(tainted|rejected)|wascancelled',
  /** The label of a row of features. */
  label: 'label|class|target|digit|outcome|category',
  y: 'y',
  test: '(is)?test',
  remark: '(answer:)?(remarks?|notes?|comments?|feedback)|description|title|caption|text|url|name',
  /** What tools add to a row, or work out from its votes. */
  bookkeeping:
    '(start|end|recorded)?date|timestamp|(created|updated)at|(lead|start|completion|response|reaction|submit)?time|(worktimein|duration(in)?)?(seconds|secs)|duration|' +
    'progress|finished|consent|.*confidence|.+conf|agreement|unanimous|(is)?correct|is(gold|golden)|batch|ipaddress|recipient.+|externalreference|location(lat|long)itude|' +
    'distributionchannel|userlanguage|(assignment|hint):.+|(majority|consensus|aggre(gated?)?|final|mv|mode)(vote|label|class|answer|decision|verdict)?',
  /** It may have the labels of the votes, but is as likely no labeller as one. */
  unclear:
    '(expert|model|(model|y)?pred(icted|iction)?|adjudicat(ed|or)|reference)(label|class|answer)?|actual|decision|verdict|result|value|output|score|sum|all|votes|age|sex|gender|split|fold|(dis)?agree',
  /** One of a series of columns, each for one item. */
  question: `(answer:)?(q|qid|answer|${THING})\\d.*|.+(jpe?g|png|wav)`,
};
const PATTERNS = Object.entries(NAMES).map(([role, names]) => [role as Role, new RegExp(`^(${names})$`)] as const);

export type Role = keyof typeof NAMES | 'identifier' | 'rowNames';
/** What may name items, the most telling first. */
export const ITEM: Role[] = ['item', 'input', 'id'];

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
  if (name.includes('?')) roles.push('question');
  if (/^(is|has)[_ A-Z]/.test(name)) roles.push('unclear');
  // patient_id and AssignmentId, but not "lipid".
  return /[^\p{L}](id|Id|ID)$|\p{Ll}(Id|ID)$|^Unnamed: 0/u.test(name) ? [...roles, 'identifier'] : roles;
}
