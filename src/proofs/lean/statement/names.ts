// Users' names, as Lean identifiers that can mean nothing else.

/** The words of Lean 4.33 that have no underscore. Names with one are quoted. */
const KEYWORDS = `Prop Sort StateRefT Type abbrev at attribute axiom bif break by calc catch class coinductive continue def
  deriving do dsimproc elab else end example exists export extends finally for forall from fun generalizing have haveI
  hiding idbg if import in include inductive inferInstanceAs infix infixl infixr initialize instance let letI local
  logNamedError logNamedErrorAt logNamedWarning logNamedWarningAt macro match matches meta mut mutual namespace nofun
  nomatch noncomputable nonrec notation omit opaque open partial postfix prefix private protected public renaming repeat
  return scoped seal section show simproc sorry admit structure suffices syntax then theorem throwNamedError
  throwNamedErrorAt try universe unless unsafe unseal until using variable where while with`;
/** What a statement itself may write. */
const IN_USE = `𝕜 Rat Fin FiniteSet Functions Least Decidable DecidablePred False IsWhole E E₂ abs min max ind sum prod maxOver
  minOver forEach forSome size least log exp sqrt range power choose draws pairs table a_ i_ v_ y_`;
const TAKEN: ReadonlySet<string> = new Set(`${KEYWORDS} ${IN_USE}`.split(/\s+/));

/** Lean keeps λ, Π and Σ for itself. */
const PLAIN = /^(least_)?[A-Za-zα-κμ-ωΑ-ΟΡΤ-Ω][A-Za-zα-κμ-ωΑ-ΟΡΤ-Ω0-9₀-₉']*$/;

/** The name, with primes until it hides nothing. The notation's names never hold a guillemet, so quoting is safe. */
export function freshName(text: string, inSight: ReadonlySet<string>): string {
  for (let name = text; ; name += "'") {
    const written = PLAIN.test(name) ? name : `«${name}»`;
    if (!TAKEN.has(name) && !inSight.has(written)) return written;
  }
}

/** Text for a comment that runs to the end of its line. */
export function comment(text: string): string {
  return `-- ${text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ')}`.trimEnd();
}
