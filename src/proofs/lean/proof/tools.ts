// The Lean that proofs are made of. None of it need be trusted, as the kernel checks it in every file.

/**
 * A checker of certificates. `expand` shows that two polynomials are equal, given some that are 0. `derive` finds the
 * sign of a polynomial that is a sum of products of others, whose signs are known.
 *
 * A `Poly` is a variable `v`, a number `n`, an addition `a`, a subtraction `s`, a multiplication `m`, a negation `g`, a
 * power `w`, a division `d` by k + 1, or another one `p` in some of the variables. Lean's elaborator takes about a
 * millisecond to compare one + with another. So proofs write `add` and its like, and long polynomials are packed into one
 * number, which only the kernel unpacks (see packed.ts).
 */
export const CHECKER: string = `attribute [local instance] Semiring.natCast
inductive Sign | zero | nonneg | pos | nonzero | any
inductive Poly | v (i : Nat) | n (k : Nat) | a (p q : Poly) | s (p q : Poly) | m (p q : Poly) | g (p : Poly)
  | w (p : Poly) (k : Nat) | d (p : Poly) (k : Nat) | p (inner : Poly) (chosen : List Nat)
@[irreducible] def unpack : Nat → Poly := Nat.rec (fun _ => .n 0) (fun _ inner code =>
  let tag := code.mod 8; let rest := code.div 8; let width := rest.mod 1048576; let both := rest.div 1048576
  bif tag.beq 0 then .v rest else bif tag.beq 1 then .n rest else bif tag.beq 2 then .g (inner rest) else
  bif tag.beq 3 then .w (inner rest) 2 else bif tag.beq 4 then .d (inner (both.shiftRight width)) (both.mod (Nat.pow 2 width)) else
  (bif tag.beq 5 then Poly.a else Poly.m) (inner (both.mod (Nat.pow 2 width))) (inner (both.shiftRight width))) 1000
def num (k : Nat) : 𝕜 := OfNat.ofNat k
def add (a b : 𝕜) : 𝕜 := a + b
def sub (a b : 𝕜) : 𝕜 := a - b
def mul (a b : 𝕜) : 𝕜 := a * b
def div (a b : 𝕜) : 𝕜 := a / b
def neg (a : 𝕜) : 𝕜 := -a
def pow (a : 𝕜) (k : Nat) : 𝕜 := a ^ k
abbrev nth (other : α) (l : List α) : Nat → α := l.rec (fun _ => other) fun a _ rest i => i.rec a fun j _ => rest j
abbrev pick (env : List 𝕜) (chosen : List Nat) : List 𝕜 := chosen.rec [] fun i _ rest => nth 0 env i :: rest
def value (env : List 𝕜) : Poly → 𝕜
  | .v i => nth 0 env i | .n k => num k | .a p q => add (value env p) (value env q) | .s p q => sub (value env p) (value env q)
  | .m p q => mul (value env p) (value env q) | .g p => neg (value env p) | .w p k => pow (value env p) k
  | .d p k => div (value env p) (num (k + 1)) | .p inner chosen => value (chosen.map (nth 0 env)) inner
abbrev val (env : List 𝕜) (p : Poly) : 𝕜 := p.rec (nth 0 env) num (fun _ _ => add) (fun _ _ => sub) (fun _ _ => mul) (fun _ => neg)
  (fun _ k a => pow a k) (fun _ k a => div a (num (k + 1))) fun inner chosen _ => value (pick env chosen) inner
theorem val_eq (env : List 𝕜) (p : Poly) : val env p = value env p := by
  induction p with
  | v | n => rfl
  | a _ _ p q | s _ _ p q | m _ _ p q => rw [value, ← p, ← q]
  | g _ p | w _ _ p | d _ _ p => rw [value, ← p]
  | p inner chosen => exact congrArg (value · inner) (chosen.rec rfl fun _ _ h => congrArg (_ :: ·) h)
theorem nth_map {γ : Type} {R : α → β → Prop} {a b} {f : γ → α} {g : γ → β} (other : R a b) (h : ∀ c, R (f c) (g c)) :
    ∀ (l : List γ) i, R (nth a (l.map f) i) (nth b (l.map g) i)
  | [], _ => other | c :: _, 0 => h c | _ :: l, i + 1 => nth_map other h l i
def tree (l : List 𝕜) : Nat → Lean.RArray 𝕜 := l.rec (fun _ => .leaf 0) fun a _ rest start => .branch (start + 1) (.leaf a) (rest (start + 1))
theorem tree_get : ∀ (l : List 𝕜) (start i : Nat), (tree l start).get (start + i) = nth 0 l i
  | [], _, _ => rfl
  | a :: l, start, 0 => by
    show Bool.rec _ _ (Nat.ble (start + 1) start) = a
    rw [show Nat.ble (start + 1) start = false from Bool.eq_false_iff.2 fun h => Nat.lt_irrefl _ (Nat.le_of_ble_eq_true h)]
  | a :: l, start, i + 1 => by
    show Bool.rec _ ((tree l (start + 1)).get (start + (i + 1))) (Nat.ble (start + 1) (start + (i + 1))) = nth 0 l i
    rw [Nat.ble_eq_true_of_le (Nat.add_le_add_left (Nat.succ_pos i) start), ← tree_get l (start + 1) i, Nat.add_right_comm]; rfl
abbrev Ratio := CommRing.Expr × Nat
def times (e : CommRing.Expr) (k : Nat) : CommRing.Expr := (k.beq 1).rec (.mul e (.natCast k)) e
def plus (x y : Ratio) : Ratio := (.add (times x.1 y.2) (times y.1 x.2), x.2.mul y.2)
def minus (x y : Ratio) : Ratio := plus x (.neg y.1, y.2)
def product (x y : Ratio) : Ratio := (.mul x.1 y.1, x.2.mul y.2)
def among (l : List α) (f : α → Ratio) : Nat → Ratio := nth (.natCast 0, 1) (l.map f)
def ratio (p : Poly) : (Nat → Ratio) → Ratio := p.rec (fun i f => f i) (fun k _ => (.natCast k, 1))
  (fun _ _ p q f => plus (p f) (q f)) (fun _ _ p q f => minus (p f) (q f)) (fun _ _ p q f => product (p f) (q f))
  (fun _ p f => (.neg (p f).1, (p f).2)) (fun _ k p f => (.pow (p f).1 k, (p f).2.pow k))
  (fun _ k p f => ((p f).1, (p f).2.mul k.succ)) (fun _ chosen p f => p (among chosen f))
def plain (p : Poly) : Ratio := ratio p fun i => (.var i, 1)
def Is (c : Lean.RArray 𝕜) (a : 𝕜) (x : Ratio) : Prop := x.1.denote c = a * x.2 ∧ 0 < x.2
theorem is_whole {c : Lean.RArray 𝕜} {a : 𝕜} {e : CommRing.Expr} (h : e.denote c = a) : Is c a (e, 1) :=
  ⟨by rw [Semiring.natCast_one, Semiring.mul_one]; exact h, Nat.one_pos⟩
theorem is_neg {c : Lean.RArray 𝕜} {a x} (h : Is c a x) : Is c (-a) (.neg x.1, x.2) :=
  ⟨(congrArg Neg.neg h.1).trans (Ring.neg_mul _ _).symm, h.2⟩
theorem times_eq (c : Lean.RArray 𝕜) (e : CommRing.Expr) (k : Nat) : (times e k).denote c = e.denote c * k := by
  unfold times; cases h : k.beq 1
  · rfl
  · rw [Nat.eq_of_beq_eq_true h, Semiring.natCast_one, Semiring.mul_one]
theorem is_plus {c : Lean.RArray 𝕜} {a b x y} (h : Is c a x) (k : Is c b y) : Is c (a + b) (plus x y) := by
  refine ⟨show (times _ _).denote c + (times _ _).denote c = _ * ((x.2 * y.2 : Nat) : 𝕜) from ?_, Nat.mul_pos h.2 k.2⟩
  rw [times_eq, times_eq, h.1, k.1, Semiring.natCast_mul, Semiring.right_distrib, Semiring.mul_assoc, Semiring.mul_assoc,
    CommSemiring.mul_comm (y.2 : 𝕜)]
theorem is_minus {c : Lean.RArray 𝕜} {a b x y} (h : Is c a x) (k : Is c b y) : Is c (a - b) (minus x y) :=
  Ring.sub_eq_add_neg a b ▸ is_plus h (is_neg k)
theorem is_product {c : Lean.RArray 𝕜} {a b x y} (h : Is c a x) (k : Is c b y) : Is c (a * b) (product x y) := by
  refine ⟨show x.1.denote c * y.1.denote c = _ * ((x.2 * y.2 : Nat) : 𝕜) from ?_, Nat.mul_pos h.2 k.2⟩
  rw [h.1, k.1, Semiring.natCast_mul, Semiring.mul_assoc, Semiring.mul_assoc, CommSemiring.mul_left_comm b]
theorem num_pos (k : Nat) : (0 : 𝕜) < num (k + 1) := by
  rw [num, Semiring.ofNat_eq_natCast (k + 1)]; exact OrderedRing.pos_natCast_of_pos _ k.succ_pos
theorem pos_ne {a : 𝕜} (h : 0 < a) : a ≠ 0 := (Preorder.ne_of_lt h).symm
theorem is_ratio (c : Lean.RArray 𝕜) (p : Poly) : ∀ env f, (∀ i, Is c (nth 0 env i) (f i)) → Is c (value env p) (ratio p f) := by
  induction p <;> intro env f h
  case v i => exact h i
  case n k => exact is_whole (Semiring.ofNat_eq_natCast k).symm
  case a p q => exact is_plus (p _ _ h) (q _ _ h)
  case s p q => exact is_minus (p _ _ h) (q _ _ h)
  case m p q => exact is_product (p _ _ h) (q _ _ h)
  case g p => exact is_neg (p _ _ h)
  case w e k p =>
    refine ⟨show (ratio e f).1.denote c ^ k = value env e ^ k * (((ratio e f).2 ^ k : Nat) : 𝕜) from ?_, Nat.pow_pos (p _ _ h).2⟩
    rw [(p _ _ h).1, CommSemiring.mul_pow, Semiring.natCast_pow]
  case d e k p =>
    refine ⟨(p _ _ h).1.trans (show _ = value env e / num (k + 1) * (((ratio e f).2 * (k + 1) : Nat) : 𝕜) from ?_),
      Nat.mul_pos (p _ _ h).2 k.succ_pos⟩
    rw [Nat.mul_comm, Semiring.natCast_mul, ← Semiring.mul_assoc, ← Semiring.ofNat_eq_natCast (k + 1)]
    exact congrArg (· * _) (Field.div_mul_cancel (pos_ne (num_pos k))).symm
  case p chosen p => exact p _ _ (nth_map (is_whole Semiring.natCast_zero) h chosen)
theorem is_plain (env : List 𝕜) (p : Poly) : Is (tree env 0) (value env p) (plain p) :=
  is_ratio _ p _ _ fun i => is_whole (Nat.zero_add i ▸ tree_get env 0 i :)
theorem is_over (env : List 𝕜) (l : List Poly) (p : Poly) : Is (tree env 0) (value (l.map (value env)) p) (ratio p (among l plain)) :=
  is_ratio _ p _ _ (nth_map (is_whole Semiring.natCast_zero) (is_plain env) l)
def same (x y : Ratio) : Bool := (minus x y).1.toPoly_k.beq' (.num 0)
theorem is_same {c : Lean.RArray 𝕜} {a b x y} (h : Is c a x) (k : Is c b y) (ok : same x y) : a = b := by
  have zero := CommRing.Expr.denote_toPoly c (minus x y).1
  rw [same, CommRing.Poly.beq'_eq, CommRing.Expr.toPoly_k_eq_toPoly] at ok
  rw [ok, (is_minus h k).1, CommRing.Poly.denote, Ring.intCast_zero] at zero
  exact AddCommGroup.sub_eq_zero_iff.1 ((Field.of_mul_eq_zero zero.symm).resolve_right
    (pos_ne (OrderedRing.pos_natCast_of_pos _ (is_minus h k).2)))
def Has : Sign → 𝕜 → Prop
  | .zero, a => a = 0 | .nonneg, a => 0 ≤ a | .pos, a => 0 < a | .nonzero, a => a ≠ 0 | .any, _ => True
def Sign.add (s t : Sign) : Sign := s.rec t (t.rec s s t .any .any) (t.rec s s s .any .any) (t.rec s .any .any .any .any) s
def Sign.mul (s t : Sign) : Sign := s.rec s (t.rec t s s .any .any) t (t.rec t .any s s .any) (t.rec t s s s s)
def Sign.square (s : Sign) : Sign := s.rec .nonneg .nonneg .pos .pos .nonneg
def sign (l : List Sign) (p : Poly) : Sign := p.rec (nth .zero l) (fun k => k.rec .zero fun _ _ => .pos) (fun _ _ => Sign.add)
  (fun _ _ _ _ => .any) (fun _ _ => Sign.mul) (fun _ _ => .any) (fun _ k s => (k.beq 2).rec .any s.square) (fun _ _ s => s) fun _ _ _ => .any
theorem has_add {s t : Sign} {a b : 𝕜} (h : Has s a) (k : Has t b) : Has (s.add t) (a + b) := by
  have grows {a b : 𝕜} (k : 0 ≤ b) : a ≤ a + b := by have := OrderedAdd.add_le_right a k; rwa [Semiring.add_zero] at this
  cases s; · rw [show a = 0 from h, AddCommMonoid.zero_add]; exact k
  all_goals cases t; · rw [show b = 0 from k, Semiring.add_zero]; exact h
  case nonneg.nonneg => exact Std.le_trans h (grows k)
  case nonneg.pos => rw [Semiring.add_comm]; exact Preorder.lt_of_lt_of_le k (grows h)
  case pos.nonneg => exact Preorder.lt_of_lt_of_le h (grows k)
  case pos.pos => exact Preorder.lt_of_lt_of_le h (grows (Preorder.le_of_lt k))
  all_goals exact trivial
theorem has_mul {s t : Sign} {a b : 𝕜} (h : Has s a) (k : Has t b) : Has (s.mul t) (a * b) := by
  have apart (h : a ≠ 0) (k : b ≠ 0) : a * b ≠ 0 := fun z => (Field.of_mul_eq_zero z).elim h k
  cases s; · rw [show a = 0 from h]; exact Semiring.zero_mul b
  all_goals cases t; · rw [show b = 0 from k]; exact Semiring.mul_zero a
  case nonneg.nonneg => exact OrderedRing.mul_nonneg h k
  case nonneg.pos => exact OrderedRing.mul_nonneg h (Preorder.le_of_lt k)
  case pos.nonneg => exact OrderedRing.mul_nonneg (Preorder.le_of_lt h) k
  case pos.pos => exact OrderedRing.mul_pos h k
  case pos.nonzero => exact apart (pos_ne h) k
  case nonzero.pos => exact apart h (pos_ne k)
  case nonzero.nonzero => exact apart h k
  all_goals exact trivial
theorem has_inv {a : 𝕜} (h : 0 < a) : Has .pos a⁻¹ := Field.IsOrdered.inv_pos_iff.2 h
inductive Facts (env : List 𝕜) : List Sign → List Poly → Prop
  | none : Facts env [] []
  | and {s p l ps} : Has s (val env p) → Facts env l ps → Facts env (s :: l) (p :: ps)
theorem has_sign {env : List 𝕜} {l ps} (h : Facts env l ps) (c : Poly) : Has (sign l c) (value (ps.map (value env)) c) := by
  induction c with
  | v i => induction h generalizing i with
    | none => exact Eq.refl (0 : 𝕜)
    | and first _ rest => rw [val_eq] at first; cases i; exact first; exact rest _
  | n k => cases k; exact Eq.refl (0 : 𝕜); exact num_pos _
  | a _ _ p q => exact has_add p q
  | m _ _ p q => exact has_mul p q
  | s | g | p => exact trivial
  | w c k p =>
    show Has ((k.beq 2).rec .any (sign l c).square) (value _ c ^ k)
    cases two : k.beq 2; exact trivial
    rw [Nat.eq_of_beq_eq_true two]; generalize sign l c = s at p; cases s
    case pos => exact OrderedRing.sq_pos (pos_ne p)
    case nonzero => exact OrderedRing.sq_pos p
    all_goals exact OrderedRing.sq_nonneg
  | d c k p =>
    show Has (sign l c) (value _ c / num (k + 1))
    have := has_mul p (has_inv (num_pos k))
    rw [Field.div_eq_mul_inv]; generalize sign l c = s at this; cases s <;> exact this
def Sign.is (s t : Sign) : Bool := s.ctorIdx.beq t.ctorIdx
theorem has_is {s t : Sign} {a : 𝕜} (h : Has s a) (ok : s.is t) : Has t a :=
  (show s = t by cases s <;> cases t <;> first | exact Eq.refl _ | exact Bool.noConfusion ok) ▸ h
theorem derive (s : Sign) (env : List 𝕜) (l : List Sign) (ps : List Poly) (h : Facts env l ps) (c factor p : Poly)
    (ok : ((sign l c).is s && (sign l factor).is .pos &&
      same (ratio c (among ps plain)) (product (ratio factor (among ps plain)) (plain p))) = true := by decide +kernel) :
    Has s (val env p) := by
  rw [Bool.and_eq_true, Bool.and_eq_true] at ok; rw [val_eq]
  have positive := has_is (has_sign h factor) ok.1.2
  have := has_mul (has_inv positive) (has_is (has_sign h c) ok.1.1)
  rw [is_same (is_over env ps c) (is_product (is_over env ps factor) (is_plain env p)) ok.2, ← Semiring.mul_assoc,
    Field.inv_mul_cancel (pos_ne positive), Semiring.one_mul] at this
  exact this
inductive Equal (env : List 𝕜) : List 𝕜 → List Poly → Prop
  | none : Equal env [] []
  | and {a p l ps} : a = val env p → Equal env l ps → Equal env (a :: l) (p :: ps)
theorem expand (env leaves : List 𝕜) (qs : List Poly) (k : Equal env leaves qs) (l : List Sign) (ps : List Poly)
    (h : Facts env l ps) (c p q : Poly)
    (ok : ((sign l c).is .zero && same (ratio p (among qs plain)) (plus (plain q) (ratio c (among ps plain)))) = true := by
      decide +kernel) : val leaves p = val env q := by
  rw [Bool.and_eq_true] at ok; rw [val_eq, val_eq]
  have : leaves = qs.map (value env) := by clear ok; induction k with | none => rfl | and first _ rest => rw [first, rest, val_eq]; rfl
  rw [this, is_same (is_over env qs p) (is_plus (is_plain env q) (is_over env ps c)) ok.2,
    show value (ps.map (value env)) c = 0 from has_is (has_sign h c) ok.1, Semiring.add_zero]
`;

/** A file has only those that its proof uses. */
export const LEMMAS: string = `theorem le_sub {a b : 𝕜} (h : a ≤ b) : Has .nonneg (sub b a) := OrderedAdd.sub_nonneg_iff.2 h
theorem lt_sub {a b : 𝕜} (h : a < b) : Has .pos (sub b a) := OrderedAdd.sub_pos_iff.2 h
theorem eq_sub {a b : 𝕜} (h : a = b) : Has .zero (sub b a) := AddCommGroup.sub_eq_zero_iff.2 h.symm
theorem ne_sub {a b : 𝕜} (h : ¬a = b) : Has .nonzero (sub b a) := fun z => h (AddCommGroup.sub_eq_zero_iff.1 z).symm
theorem not_le {a b : 𝕜} (h : ¬a ≤ b) : b < a := Std.not_le.1 h
theorem not_lt {a b : 𝕜} (h : ¬a < b) : b ≤ a := Std.not_lt.1 h
theorem move (s : Sign) {a b : 𝕜} (e : a = b) (h : Has s a) : Has s b := e ▸ h
theorem absurd_pos (h : Has .pos (0 : 𝕜)) : False := Std.lt_irrefl h
theorem apart {a : 𝕜} (h : Has .nonzero a) : 0 < a ∨ a < 0 := 
  (LinearOrder.trichotomy 0 a).imp_right fun k => k.resolve_left (Ne.symm h)
theorem edge {a : 𝕜} (h : Has .nonneg a) : 0 < a ∨ 0 = a := PartialOrder.le_iff_lt_or_eq.1 h
theorem not_not {p : Prop} (h : ¬¬p) : p := Classical.not_not.1 h
theorem not_and {p q : Prop} (h : ¬(p ∧ q)) : ¬p ∨ ¬q := Classical.not_and_iff_not_or_not.1 h
theorem not_or {p q : Prop} (h : ¬(p ∨ q)) : ¬p ∧ ¬q := _root_.not_or.1 h
theorem not_implies {p q : Prop} (h : ¬(p → q)) : p ∧ ¬q := Classical.not_imp.1 h
theorem not_iff {p q : Prop} (h : ¬(p ↔ q)) : ¬((p → q) ∧ (q → p)) := fun k => h ⟨k.1, k.2⟩
theorem not_all {p : α → Prop} (h : ¬∀ a, p a) : ∃ a, ¬p a := Classical.not_forall.1 h
theorem not_some {p : α → Prop} (h : ¬∃ a, p a) : ∀ a, ¬p a := not_exists.1 h
theorem implies_or {p q : Prop} (h : p → q) : ¬p ∨ q := (Classical.em p).symm.imp_right h
theorem cancel_nonzero {a : 𝕜} (h : ¬0 = a) : 1 = a * a⁻¹ := (Field.mul_inv_cancel (Ne.symm h)).symm
theorem cancel_pos {a : 𝕜} (h : 0 < a) : 1 = a * a⁻¹ := cancel_nonzero (Preorder.ne_of_lt h)
theorem cancel_neg {a : 𝕜} (h : a < 0) : 1 = a * a⁻¹ := cancel_nonzero (Preorder.ne_of_lt h).symm
theorem inv_known {a b : 𝕜} (h : a * b = 1) : a⁻¹ = b := (Field.eq_inv_of_mul_eq_one (CommSemiring.mul_comm a b ▸ h)).symm
theorem inv_zero {a : 𝕜} (h : a = 0) : a⁻¹ = 0 := (congrArg (·⁻¹) h).trans Field.inv_zero
theorem ind_yes {p : Prop} (h : p) : (ind p : 𝕜) = 1 := if_pos h
theorem ind_no {p : Prop} (h : ¬p) : (ind p : 𝕜) = 0 := if_neg h
theorem ind_same {p q : Prop} (h : p ↔ q) : (ind p : 𝕜) = ind q := propext h ▸ rfl
theorem ind_not (p : Prop) : (ind (¬p) : 𝕜) = 1 - ind p := by
  by_cases h : p
  · rw [ind_yes h, ind_no (not_not_intro h), AddCommGroup.sub_self]
  · rw [ind_no h, ind_yes h, Ring.sub_eq_add_neg, AddCommGroup.neg_zero, Semiring.add_zero]
theorem ind_and (p q : Prop) : (ind (p ∧ q) : 𝕜) = ind p * ind q := by
  by_cases h : p
  · rw [ind_yes h, Semiring.one_mul]; exact ind_same (and_iff_right h)
  · rw [ind_no h, Semiring.zero_mul]; exact ind_no fun both => h both.1
theorem ind_or (p q : Prop) : (ind (p ∨ q) : 𝕜) = ind p + ind q - ind p * ind q := by unfold ind; grind only
theorem ind_implies (p q : Prop) : (ind (p → q) : 𝕜) = ind (¬p ∨ q) := ind_same ⟨implies_or, Or.neg_resolve_left⟩
theorem ind_iff (p q : Prop) : (ind (p ↔ q) : 𝕜) = ind ((p → q) ∧ (q → p)) := ind_same iff_def
theorem ind_le (a b : 𝕜) : (ind (a ≤ b) : 𝕜) = ind (¬b < a) := ind_same Std.not_lt.symm
theorem ind_eq (a b : 𝕜) : (ind (a = b) : 𝕜) = 1 - ind (a < b) - ind (b < a) := by unfold ind; grind only
theorem ind_lt {a b c p : 𝕜} (positive : Has .pos c) (h : b - a = c * p) : (ind (a < b) : 𝕜) = ind (0 < p) := by
  refine ind_same (OrderedAdd.sub_pos_iff.symm.trans ?_)
  rw [h, ← Field.IsOrdered.mul_lt_mul_iff_of_pos_left positive (b := p), Semiring.mul_zero]
theorem ind_one : (ind ((0 : 𝕜) < 1) : 𝕜) = 1 := ind_yes OrderedRing.zero_lt_one
theorem ind_zero : (ind ((0 : 𝕜) < 0) : 𝕜) = 0 := ind_no Std.lt_irrefl
theorem ind_minus : (ind ((0 : 𝕜) < -1) : 𝕜) = 0 := ind_no (Std.not_lt.2 (Preorder.le_of_lt OrderedRing.neg_one_lt_zero))
theorem ind_square (p : Prop) : (ind p * ind p : 𝕜) = ind p := (ind_and p p).symm.trans (ind_same and_self_iff)
theorem ind_opposed {a b : 𝕜} (h : -a = b) : (ind (0 < a) * ind (0 < b) : 𝕜) = 0 :=
  (ind_and _ _).symm.trans (ind_no fun both => Std.not_gt_of_lt both.1 (OrderedAdd.neg_pos_iff.1 (h ▸ both.2)))
theorem if_yes {p : Prop} (a b : 𝕜) (h : (ind p : 𝕜) = 1) : (if p then a else b) = a :=
  if_pos (Classical.byContradiction fun no => Field.zero_ne_one ((ind_no no).symm.trans h))
theorem if_no {p : Prop} (a b : 𝕜) (h : (ind p : 𝕜) = 0) : (if p then a else b) = b :=
  if_neg fun yes => Field.zero_ne_one (h.symm.trans (ind_yes yes))
theorem if_ind (p : Prop) (a b : 𝕜) : (if p then a else b) = ind p * a + (1 - ind p) * b := by
  rw [← ind_not]; by_cases h : p
  · rw [if_pos h, ind_yes h, ind_no (not_not_intro h), Semiring.one_mul, Semiring.zero_mul, Semiring.add_zero]
  · rw [if_neg h, ind_no h, ind_yes h, Semiring.one_mul, Semiring.zero_mul, AddCommMonoid.zero_add]
theorem sum_same {S : List α} {f g : α → 𝕜} (h : ∀ a, f a = g a) : sum S f = sum S g := funext h ▸ rfl
theorem sum_zero (S : List α) : sum S (fun _ => (num 0 : 𝕜)) = num 0 := by
  induction S with | nil => rfl | cons a S h => exact (AddCommMonoid.zero_add _).trans h
theorem sum_add (S : List α) (f g : α → 𝕜) : sum S (fun a => f a + g a) = sum S f + sum S g := by
  induction S with
  | nil => exact (Semiring.add_zero 0).symm
  | cons a S h =>
    show _ + sum S _ = _ + sum S f + (_ + sum S g)
    rw [h, Semiring.add_assoc, Semiring.add_assoc, AddCommMonoid.add_left_comm (g a)]
theorem sum_mul (S : List α) (c : 𝕜) (f : α → 𝕜) : sum S (fun a => c * f a) = c * sum S f := by
  induction S with
  | nil => exact (Semiring.mul_zero c).symm
  | cons a S h => exact (congrArg (_ + ·) h).trans (Semiring.left_distrib c _ _).symm
theorem sum_more (S : List α) (c : 𝕜) (f : α → 𝕜) {g : α → 𝕜} {rest : 𝕜} (h : sum S g = rest) :
    sum S (fun a => add (mul c (f a)) (g a)) = add (mul c (sum S f)) rest :=
  (sum_add S _ g).trans (h ▸ congrArg (· + _) (sum_mul S c f))
theorem sum_swap (S : List α) (T : List β) (r : α → 𝕜) (f : α → β → 𝕜) :
    sum S (fun a => r a * sum T (f a)) = sum T fun b => sum S fun a => r a * f a b := by
  induction S with | nil => exact (sum_zero T).symm | cons a S h => simp only [sum]; rw [sum_add, sum_mul, h]
theorem sum_pick (S : Type) [FiniteSet S] (b : S) (f : S → 𝕜) : sum S (fun a => ind (a = b) * f a) = f b := by
  suffices h : ∀ l : List S, l.Nodup → sum l (fun a => ind (a = b) * f a) = ind (b ∈ l) * f b by
    rw [h _ FiniteSet.distinct, ind_yes (FiniteSet.complete b), Semiring.one_mul]
  intro l; induction l <;> simp only [sum, ind, List.nodup_cons, List.mem_cons, List.not_mem_nil] at * <;> grind only
theorem sum_nonneg (S : List α) {f : α → 𝕜} (h : ∀ a, 0 ≤ f a) : 0 ≤ sum S f := by
  induction S with | nil => exact Std.le_refl _ | cons a S k => exact has_add (s := .nonneg) (t := .nonneg) (h a) k
theorem le_sum (S : Type) [FiniteSet S] (f : S → 𝕜) (h : ∀ a, 0 ≤ f a) (b : S) : f b ≤ sum S f := by
  have member := FiniteSet.complete b
  generalize FiniteSet.members (S := S) = l at *
  induction member with
  | head l => have := sum_nonneg l h; rw [sum]; grind only
  | tail a _ k => have := h a; rw [sum]; grind only
theorem inhabited (S : Type) [FiniteSet S] : ∃ _ : S, True := (List.exists_mem_of_ne_nil _ (FiniteSet.nonempty (S := S))).imp fun _ _ => trivial
theorem one_le_size (S : Type) [FiniteSet S] : (1 : 𝕜) ≤ size S :=
  (inhabited S).elim fun b _ => le_sum S (fun _ => 1) (fun _ => OrderedRing.zero_le_one) b
theorem some_pos (S : Type) [FiniteSet S] (f : S → 𝕜) (h : Has .pos (sum S f)) : ∃ a, 0 < f a :=
  Classical.byContradiction fun none => by
    have := sum_nonneg (S : List S) (f := fun a => -1 * f a) fun a => by have := not_some none a; grind only
    rw [sum_mul] at this; unfold Has at h; grind only
theorem some_nonneg (S : Type) [FiniteSet S] (f : S → 𝕜) (h : Has .nonneg (sum S f)) : ∃ a, 0 ≤ f a :=
  Classical.byContradiction fun none => (inhabited S).elim fun b _ => by
    have := le_sum S (fun a => -1 * f a) (fun a => by have := not_some none a; grind only) b
    have := not_some none b
    rw [sum_mul] at *; unfold Has at h; grind only
theorem some_nonzero (S : Type) [FiniteSet S] (f : S → 𝕜) (h : Has .nonzero (sum S f)) : ∃ a, ¬f a = 0 :=
  not_all fun each => h ((sum_same each).trans (sum_zero _))
theorem greatest (S : Type) [FiniteSet S] (f : S → 𝕜) : (∃ a, maxOver S f = f a) ∧ ∀ a, f a ≤ maxOver S f := by
  suffices h : ∀ l : List S, l ≠ [] → (∃ a, maxOver l f = f a) ∧ ∀ a ∈ l, f a ≤ maxOver l f from
    (h _ FiniteSet.nonempty).imp_right fun k a => k a (FiniteSet.complete a)
  intro l filled; induction l with
  | nil => exact absurd rfl filled
  | cons a l h =>
    cases l with
    | nil => exact ⟨⟨a, rfl⟩, fun b k => List.mem_singleton.1 k ▸ Std.le_refl _⟩
    | cons b l =>
      have h := h (List.cons_ne_nil b l)
      have step : maxOver (a :: b :: l) f = (fun m => if f a ≤ m then m else f a) (maxOver (b :: l) f) := rfl
      rw [step]; generalize maxOver (b :: l) f = m at h; generalize b :: l = l at h; clear step filled
      simp only [List.mem_cons]; split <;> grind only
theorem smallest (S : Type) [FiniteSet S] (f : S → 𝕜) : (∃ a, minOver S f = f a) ∧ ∀ a, minOver S f ≤ f a := by
  suffices h : ∀ l : List S, l ≠ [] → (∃ a, minOver l f = f a) ∧ ∀ a ∈ l, minOver l f ≤ f a from
    (h _ FiniteSet.nonempty).imp_right fun k a => k a (FiniteSet.complete a)
  intro l filled; induction l with
  | nil => exact absurd rfl filled
  | cons a l h =>
    cases l with
    | nil => exact ⟨⟨a, rfl⟩, fun b k => List.mem_singleton.1 k ▸ Std.le_refl _⟩
    | cons b l =>
      have h := h (List.cons_ne_nil b l)
      have step : minOver (a :: b :: l) f = (fun m => if f a ≤ m then f a else m) (minOver (b :: l) f) := rfl
      rw [step]; generalize minOver (b :: l) f = m at h; generalize b :: l = l at h; clear step filled
      simp only [List.mem_cons]; split <;> grind only
`;
