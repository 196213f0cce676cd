// A counterexample as LaTeX, for a paper. It needs only the package amsmath.
import type { ClaimResult, ShownCase } from '../claims/result.ts';
import { atomRows, matricesOf, namedSides, parametersOf } from './terminal/case-text.ts';

const named = (list: string): [string, string][] =>
  list.split(/\s+/).map((entry) => [[...entry][0], `\\${[...entry].slice(1).join('')} `]);

const COMMANDS = new Map([
  ...named(`αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau
    υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ℓell ≤le ≥ge ≠ne ≈approx
    ∈in ⊂subset ⊆subseteq ∪cup ∩cap ⇒Rightarrow ⇔Leftrightarrow →to ↦mapsto ·cdot ×times ∘circ ±pm ∞infty √surd ∑sum ∏prod
    ∫int ∇nabla ∂partial ‖Vert ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil …ldots ⊥perp ∝propto ∀forall ∃exists ~sim
    \\backslash {lbrace }rbrace`),
  ...[...'#$%&_'].map((character): [string, string] => [character, `\\${character}`]),
  ...Object.entries({ '−': '-', '′': "{}'", '*': '{}^{*}', '^': '\\hat{\\ }', ℝ: '\\mathbf{R}', '–': '\\text{--}' }),
]);
const ACCENTS: Readonly<Record<string, string>> = { '\u0304': 'bar', '\u0302': 'hat', '\u0303': 'tilde' };

const WORD = /[a-z]{2,}(?!\p{M})/u.source;
const TOKEN = new RegExp(
  [
    /(?<top>\d+)[/⁄](?<bottom>\d+)/u.source,
    /(?<vulgar>[¼-¾⅐-⅞])|(?<sub>[₀-ₜᵢ-ᵥⱼ]+)|(?<sup>[⁰-ⁿ¹²³ᴬ-ᵡʰ-ʸˡ-ˣ]+)/u.source,
    /(?<base>\P{M})(?<mark>\p{M})/u.source,
    `(?<word>${WORD}(?:[ -]${WORD})*)`,
    // Math mode drops spaces, which matters only between words and symbols.
    /(?<space>(?<=[\p{L}\p{M}\d]) (?=[\p{L}\d])|(?<=[a-z]{2}) | (?=[a-z]{2}))/u.source,
    '.',
  ].join('|'),
  'gisu',
);

/** Text in the notation of the notes, for math mode. Whatever TeX would obey is escaped, so text stays text. */
export function mathOf(text: string): string {
  return text.normalize('NFD').replace(TOKEN, (token, ...rest) => {
    const { top, bottom, vulgar, sub, sup, base, mark, word, space } = rest.at(-1) as Record<
      string,
      string | undefined
    >;
    if (top) return `\\tfrac{${top}}{${bottom}}`;
    if (vulgar) return mathOf(vulgar.normalize('NFKC'));
    if (sub || sup) return `{}${sub ? '_' : '^'}{${mathOf(token.normalize('NFKC'))}}`;
    if (base && mark && ACCENTS[mark]) return `\\${ACCENTS[mark]}{${mathOf(base)}}`;
    if (word) return `\\text{${word}}`;
    if (space) return '\\ ';
    if (base) return /[a-z]/i.test(base) ? `\\text{${token.normalize('NFC')}}` : mathOf(base);
    return COMMANDS.get(token) ?? (/[ -~]/.test(token) ? token : /\p{C}|\s/u.test(token) ? ' ' : `\\text{${token}}`);
  });
}

/** A row that began with a bracket would be read as an option of the line break before it. */
const rowsOf = (rows: readonly (readonly string[])[]): string =>
  rows
    .map((row) =>
      row
        .map(mathOf)
        .join(' & ')
        .replace(/^\s*\[/, '{}['),
    )
    .join(' \\\\[2pt]\n');

function caseLatex(shown: ShownCase): string {
  const [header, ...atoms] = atomRows(shown);
  const equations = (values: readonly { name: string; value: string }[]): string =>
    values.map(({ name, value }) => `${mathOf(name)} = ${mathOf(value)}`).join(', \\qquad\n');
  const lines = [
    header &&
      `\\begin{array}{c|${'c'.repeat(header.length - 1)}}\n${rowsOf([header])} \\\\ \\hline\n${rowsOf(atoms)}\n\\end{array}`,
    ...matricesOf(shown).map(({ name, rows }) => `${mathOf(name)} = \\begin{pmatrix}\n${rowsOf(rows)}\n\\end{pmatrix}`),
    equations(parametersOf(shown)),
    equations(namedSides(shown)),
  ];
  return `\\begin{gather*}\n${lines
    .filter(Boolean)
    .map((line) => `{${line}}`)
    .join(' \\\\[4pt]\n')}\n\\end{gather*}`;
}

/** The counterexample of a refuted claim. Any other claim gets only a comment. */
export function claimLatex({ id, verdict, statement, counterexample }: ClaimResult): string {
  const comment = `% ${id}: ${verdict}. ${statement.replace(/[\p{C}\s]+/gu, ' ')}`;
  return verdict === 'refuted' && counterexample ? `${comment}\n${caseLatex(counterexample)}` : comment;
}
