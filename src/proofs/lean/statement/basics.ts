// The Lean that says what the notation's own signs mean. A reader must trust it, so it is short and plain.

export const FIELD = '𝕜';

export const IN_ANY_FIELD: string = `open Lean.Grind

/-- The fractions are an ordered field, and so are the real numbers. -/
class OrderedField (𝕜 : outParam Type) extends Field 𝕜, LE 𝕜, LT 𝕜,
  Std.IsLinearOrder 𝕜, Std.LawfulOrderLT 𝕜, OrderedRing 𝕜
example : OrderedField Rat :=
  { (inferInstance : Std.IsLinearOrder Rat), (inferInstance : Std.LawfulOrderLT Rat), (inferInstance : OrderedRing Rat) with }

noncomputable section
open Classical
variable {𝕜 α β : Type} [OrderedField 𝕜]

instance : Min 𝕜 := ⟨fun a b => if a ≤ b then a else b⟩
instance : Max 𝕜 := ⟨fun a b => if a ≤ b then b else a⟩
`;

export const IN_FRACTIONS: string = `variable {α β : Type}
`;

/** A file has only those that it uses. */
const BASICS: string = `/-- A finite set that is not empty. Its name also stands for the list of its members. -/
class FiniteSet (S : Type) where
  members : List S
  complete : ∀ a, a ∈ members
  distinct : members.Nodup
  nonempty : members ≠ []
instance (S : Type) [FiniteSet S] : CoeDep Type S (List S) := ⟨FiniteSet.members⟩
def abs (a : 𝕜) : 𝕜 := if a < 0 then -a else a
/-- 1 or 0, which the formula writes as [p]. -/
def ind (p : Prop) [Decidable p] : 𝕜 := if p then 1 else 0
def sum : List α → (α → 𝕜) → 𝕜
  | [], _ => 0
  | a :: S, f => f a + sum S f
def prod : List α → (α → 𝕜) → 𝕜
  | [], _ => 1
  | a :: S, f => f a * prod S f
def maxOver : List α → (α → 𝕜) → 𝕜
  | [], _ => 0
  | [a], f => f a
  | a :: S, f => max (f a) (maxOver S f)
def minOver : List α → (α → 𝕜) → 𝕜
  | [], _ => 0
  | [a], f => f a
  | a :: S, f => min (f a) (minOver S f)
def forEach : List α → (α → Prop) → Prop
  | [], _ => True
  | a :: S, p => p a ∧ forEach S p
def forSome : List α → (α → Prop) → Prop
  | [], _ => False
  | a :: S, p => p a ∨ forSome S p
def size (S : Type) [FiniteSet S] : 𝕜 := sum (S : List S) fun _ => 1
/-- The mean of f under a law. -/
def E (S : List α) (law f : α → 𝕜) : 𝕜 := sum S fun a => law a * f a
/-- The mean of f under a law of pairs. -/
def E₂ (S : List α) (T : List β) (law f : α → β → 𝕜) : 𝕜 := sum S fun a => sum T fun b => law a b * f a b
/-- \`least l p q\` is the library's formula for the infimum of p * l 1 v + q * l (-1) v over all scores v. -/
class Least (l : 𝕜 → 𝕜 → 𝕜) where
  formula : 𝕜 → 𝕜 → 𝕜
def least (l : 𝕜 → 𝕜 → 𝕜) [Least l] : 𝕜 → 𝕜 → 𝕜 := Least.formula l
`;

/** The basics, with Y unless the claim has classes of its own. */
export const basicsFor = (hasClasses: boolean): string =>
  hasClasses ? BASICS : `${BASICS}/-- The two labels. -/\ndef Y : List 𝕜 := [1, -1]\n`;

/** What a theorem adds to the basics. */
export const FOR_THEOREMS: string = `/-- Any three functions. The theorem's hypotheses are all that is known of them. -/
class Functions (𝕜 : outParam Type) where
  log : 𝕜 → 𝕜
  exp : 𝕜 → 𝕜
  sqrt : 𝕜 → 𝕜
export Functions (log exp sqrt)
variable [Functions 𝕜]
`;

/** What a counterexample adds to the basics. */
export const FOR_FRACTIONS: string = `abbrev IsWhole (a : 𝕜) : Prop := a.den = 1
/-- The whole numbers from a to b, for whole a and b. -/
def range (a b : 𝕜) : List 𝕜 := (List.range (b - a + 1).num.toNat).map fun i : Nat => a + i
/-- For whole n. -/
def power (a n : 𝕜) : 𝕜 := a ^ n.num
/-- For whole k. -/
def choose (n k : 𝕜) : 𝕜 := if k < 0 then 0 else prod (range 1 k) fun i => (n + 1 - i) / i
/-- The mean of f over independent draws from S, one for each member i of I, with the law \`law i\`. -/
def draws [DecidableEq α] [Inhabited β] : List α → List β → (α → β → 𝕜) → ((α → β) → 𝕜) → 𝕜
  | [], _, _, f => f default
  | i :: I, S, law, f => E S (law i) fun a => draws I S law fun rest => f fun j => if j = i then a else rest j
def pairs (S : List α) (T : List β) : List (α × β) := S.flatMap fun a => T.map fun b => (a, b)
/-- The function that has these values on the members of S. -/
def table [DecidableEq α] [Inhabited β] (S : List α) (values : List β) (a : α) : β := values.getD (S.idxOf a) default
`;

/** Instances, each of which a counterexample needs if it uses the name. They have no bearing on what it says. */
export const DECISIONS: Readonly<Record<string, string>> = {
  FiniteSet: `instance (n : Nat) : FiniteSet (Fin (n + 1)) :=
  ⟨List.finRange (n + 1), List.mem_finRange, List.nodup_finRange _, List.ne_nil_of_mem (List.mem_finRange 0)⟩
`,
  forEach: `instance decideEach (p : α → Prop) [DecidablePred p] : ∀ S, Decidable (forEach S p)
  | [] => isTrue trivial
  | _ :: S => @instDecidableAnd _ _ _ (decideEach p S)
`,
  forSome: `instance decideSome (p : α → Prop) [DecidablePred p] : ∀ S, Decidable (forSome S p)
  | [] => isFalse id
  | _ :: S => @instDecidableOr _ _ _ (decideSome p S)
`,
};

const wordsOf = (text: string): Set<string> => new Set(text.replace(/\/--.*?-\//gs, '').match(/[\p{L}\d_₂]+/gu));

/** The declarations of `source` that `text` needs, in their order. An instance or export goes with the one above it. */
export function neededBy(text: string, source: string): string {
  const needed = wordsOf(text);
  const blocks = source.split(/(?<!-\/\n)^(?=\/--|def |abbrev |class |theorem )/m);
  const kept = blocks.toReversed().filter((block) => {
    const name = block.match(/^(?:def|abbrev|class|theorem) (\S+)/m)?.[1] as string;
    if (needed.has(name)) for (const word of wordsOf(block)) needed.add(word);
    return needed.has(name);
  });
  return kept.toReversed().join('');
}
