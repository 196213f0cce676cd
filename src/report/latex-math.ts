// Text as LaTeX that pdflatex compiles with only the package amsmath. The result is ASCII, and TeX obeys none of the
// text. A character that has no command here prints as its code, such as [U+4E2D], and never as a symbol that is like it.

const commands = (list: string): [string, string][] =>
  list.split(/\s+/).map((entry) => [[...entry][0], `\\${[...entry].slice(1).join('')} `]);

const inFont = (letters: string, latex: (letter: string) => string): [string, string][] =>
  [...letters].map((letter) => [letter, latex(letter.normalize('NFKC'))]);

const COMMANDS = new Map([
  ...commands(`αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu µmu νnu
    ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta
    ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℓell ℵaleph ≤le ≥ge ≠ne ≈approx ≡equiv ≅cong ≃simeq ≍asymp ∼sim ~sim
    ≪ll ≫gg ≺prec ≻succ ⪯preceq ⪰succeq ∝propto ⊥perp ⟂perp ⊤top ∥parallel ∣mid ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq
    ⊇supseteq ∪cup ∩cap ⋃bigcup ⋂bigcap ∖setminus ∅emptyset ∧wedge ∨vee ¬neg ∀forall ∃exists ⊢vdash ⊨models ⇒Rightarrow
    ⇐Leftarrow ⇔Leftrightarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow →to ←gets ↔leftrightarrow ↦mapsto
    ⟶longrightarrow ↑uparrow ↓downarrow ↗nearrow ↘searrow ·cdot ⋅cdot ×times ÷div ∘circ •bullet ∗ast *ast ⋆star †dagger
    ⊕oplus ⊗otimes ⊙odot ±pm ∓mp ∞infty √surd ∑sum ∏prod ∫int ∇nabla ∂partial ‖Vert ⟨langle ⟩rangle ⌊lfloor ⌋rfloor
    ⌈lceil ⌉rceil …ldots ⋯cdots ⋮vdots \\backslash {lbrace }rbrace`),
  ...[...'#$%&_'].map((character): [string, string] => [character, `\\${character}`]),
  ...inFont('ℝℕ𝔼ℙ𝔽𝔻', (letter) => `\\mathrm{I\\!${letter}}`),
  ...inFont('𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵', (letter) => `\\mathcal{${letter}}`),
  ...Object.entries({
    '−': '-',
    '⁄': '/',
    '≔': ':=',
    '′': "{}'",
    '″': "{}''",
    "'": "{}'",
    '°': '{}^{\\circ}',
    '𝟙': '\\mathrm{1\\mkern-4.5mu l}',
    '⟦': '[\\![',
    '⟧': ']\\!]',
    '^': '\\text{\\textasciicircum}',
    '"': '\\texttt{"}',
    '`': '\\text{\\`{}}',
    '‘': '\\text{`}',
    '’': "\\text{'}",
    '“': '\\text{``}',
    '”': "\\text{''}",
    '–': '\\text{--}',
    '—': '\\text{---}',
  }),
]);

/** By combining mark. */
const ACCENTS = new Map(
  Object.entries({
    '\u0300': 'grave',
    '\u0301': 'acute',
    '\u0302': 'hat',
    '\u0303': 'tilde',
    '\u0304': 'bar',
    '\u0305': 'overline',
    '\u0306': 'breve',
    '\u0307': 'dot',
    '\u0308': 'ddot',
    '\u030c': 'check',
    '\u20d7': 'vec',
  }),
);
/** The combining mark of ≢ and ⊄. */
const STROKE = '\u0338';

const WORD = /[A-Za-z]{2,}(?!\p{M})/u.source;
const TOKEN = new RegExp(
  [
    // Only a fraction that stands alone is stacked: 0.5/2, √2/2 and 1/2² would change their value.
    /(?<=(?:^|[([{=≈<>≤≥]|(?<![/√^]\s*)\s)[-−+]?)(?<top>\d+)[/⁄](?<bottom>\d+)(?=$|[)\]}]|[,;]?\s)/u.source,
    /(?<![\p{L}\d.])(?<digits>\d+(?:\.\d+)?)e\+?(?<power>[-−]?\d+)(?=$|[)\]},;\s])/u.source,
    /(?<vulgar>[¼-¾⅐-⅞])|(?<sub>(?:[₀-₎ₐ-ₜᵢ-ᵪⱼ]\p{M}*)+)|(?<sup>(?:[⁰ⁱ⁴-ⁿ¹²³ᴬ-ᴮᴰ-ᴺᴼ-ᵍᵏ-ᵡᶜᶠᶻᶿʰʲʳʷʸˡ-ˣ]\p{M}*)+)/u.source,
    // The star of s* is raised, and that of a*b is not.
    /(?<=[\p{L}\p{M}])(?<star>\*)(?![\p{L}\d*])/u.source,
    `(?<word>${WORD}(?:[ -]${WORD})*)`,
    // Math mode drops spaces, which matters only between words, letters and numbers.
    /(?<space>(?<=[\p{L}\p{M}\p{N}]) (?=[\p{L}\p{N}])|(?<=[A-Za-z]{2}) | (?=[A-Za-z]{2}))/u.source,
    /.\p{M}*/u.source,
  ].join('|'),
  'gsu',
);

const codeOf = (character: string): string =>
  `\\text{[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]}`;

/** One character with its combining marks. */
function symbolOf(cluster: string): string {
  const known = COMMANDS.get(cluster.normalize('NFC')) ?? cluster.match(/^[ -~]$/)?.[0];
  if (known) return known;
  const characters = [...cluster];
  const mark = characters.pop() ?? '';
  const base = characters.join('');
  if (base && mark === STROKE) return `\\not ${symbolOf(base)}`;
  if (base && ACCENTS.has(mark)) return `\\${ACCENTS.get(mark)}{${symbolOf(base)}}`;
  return [...cluster.normalize('NFC')].map(codeOf).join('');
}

/** Text in the notation of the notes, for math mode. */
export function mathOf(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\t-\r\p{Z}]+/gu, ' ')
    .replace(TOKEN, (token, ...rest) => {
      const { top, bottom, digits, power, vulgar, sub, sup, star, word, space }: Partial<Record<string, string>> =
        rest.at(-1);
      if (top) return `\\tfrac{${top}}{${bottom}}`;
      if (power) return `${digits}{\\times}10^{${mathOf(power)}}`;
      if (vulgar) return mathOf(vulgar.normalize('NFKC'));
      if (sub || sup) return `{}${sub ? '_' : '^'}{${mathOf(token.normalize('NFKC'))}}`;
      if (star) return '{}^{*}';
      if (word) return `\\text{${word}}`;
      return space ? '\\ ' : symbolOf(token);
    });
}

/** One line that TeX skips. */
export const commentOf = (text: string): string => `% ${text.replace(/[\p{C}\s]+/gu, ' ')}`;
