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
/-- Horner's form: 0, the number p - n, or xᵢ * high + low. The kernel is far quicker with bare recursors than with matches. -/
inductive Form | nil | c (p n : Nat) | x (i : Nat) (high low : Form)
def Form.at (env : List 𝕜) (e : Form) : 𝕜 := e.rec 0 (fun p n => (p : 𝕜) - n) fun i _ _ high low => nth 0 env i * high + low
def Form.add (e : Form) : Form → Form := e.rec (fun f => f)
  (fun p n f => f.rec (.c p n) (fun q m => .c (p.add q) (n.add m)) fun j high _ _ low => .x j high low)
  fun i high low addHigh addLow f => f.rec (.x i high low) (fun q m => .x i high (addLow (.c q m))) fun j h l _ rest =>
    (j.ble i).rec (.x j h rest) ((i.beq j).rec (.x i high (addLow (.x j h l))) (.x i (addHigh h) (addLow l)))
def Form.scale (p n : Nat) (e : Form) : Form :=
  e.rec .nil (fun q m => .c ((p.mul q).add (n.mul m)) ((p.mul m).add (n.mul q))) fun j _ _ high low => .x j high low
def Form.shift (i : Nat) (e : Form) : Form := e.rec .nil (fun q m => .x i (.c q m) .nil)
  fun j h l high low => (j.ble i).rec (.x j high low) (.x i (.x j h l) .nil)
def Form.times (p n : Nat) (e : Form) : Form := (n.beq 0).rec (e.scale p n) ((p.beq 1).rec (e.scale p n) e)
def Form.mul (e f : Form) : Form := e.rec .nil (fun p n => f.times p n) fun i _ _ high low => (high.shift i).add low
def Form.isZero (e : Form) : Bool := e.rec true Nat.beq fun _ _ _ high low => high && low
theorem ring (x a b c d : 𝕜) : a - b + (c - d) = a + c - (b + d) ∧ a + (b + c) = b + (a + c) ∧
    x * (a + c) + (b + d) = x * a + b + (x * c + d) ∧ a * c + b * d - (a * d + b * c) = (a - b) * (c - d) ∧
    x * (c * a) + c * b = c * (x * a + b) ∧ 1 - 0 = (1 : 𝕜) ∧ a - 0 = a ∧ (0 - 1) * a = -a := by grind only
theorem at_add (env : List 𝕜) (e : Form) : ∀ f, (e.add f).at env = e.at env + f.at env := by
  have swap (a b c : 𝕜) := (ring 0 a b c 0).2.1
  induction e with
  | nil => exact fun f => (AddCommMonoid.zero_add _).symm
  | c p n =>
    intro f; induction f with
    | nil => exact (Semiring.add_zero _).symm
    | c q m => show ((p + q : Nat) : 𝕜) - (n + m : Nat) = _; rw [Semiring.natCast_add, Semiring.natCast_add]; exact (ring 0 _ _ _ _).1.symm
    | x j h l _ low => exact (congrArg (_ + ·) low).trans (swap _ _ _)
  | x i high low addHigh addLow =>
    have inLow (f) : (Form.x i high (low.add f)).at env = (Form.x i high low).at env + f.at env :=
      (congrArg (_ + ·) (addLow f)).trans (Semiring.add_assoc _ _ _).symm
    intro f; induction f with
    | nil => exact (Semiring.add_zero _).symm
    | c q m => exact inLow _
    | x j h l _ rest =>
      show Form.at env ((j.ble i).rec _ ((i.beq j).rec _ _)) = _
      cases j.ble i; exact (congrArg (_ + ·) rest).trans (swap _ _ _)
      cases same : i.beq j; exact inLow _
      cases Nat.eq_of_beq_eq_true same
      show _ * (high.add h).at env + (low.add l).at env = _
      rw [addHigh, addLow]; exact (ring _ _ _ _ _).2.2.1
theorem at_times (env : List 𝕜) (p n : Nat) (e : Form) : (e.times p n).at env = ((p : 𝕜) - n) * e.at env := by
  have scaled : (e.scale p n).at env = ((p : 𝕜) - n) * e.at env := by
    induction e with
    | nil => exact (Semiring.mul_zero _).symm
    | c q m =>
      show ((p * q + n * m : Nat) : 𝕜) - (p * m + n * q : Nat) = _
      simp only [Semiring.natCast_add, Semiring.natCast_mul]; exact (ring 0 _ _ _ _).2.2.2.1
    | x j h l high low => show _ * (h.scale p n).at env + (l.scale p n).at env = _; rw [high, low]; exact (ring _ _ _ _ 0).2.2.2.2.1
  unfold Form.times; cases zero : n.beq 0; exact scaled
  cases one : p.beq 1; exact scaled
  rw [Nat.eq_of_beq_eq_true zero, Nat.eq_of_beq_eq_true one, Semiring.natCast_one, Semiring.natCast_zero,
    (ring 0 0 0 0 0).2.2.2.2.2.1, Semiring.one_mul]
theorem at_shift (env : List 𝕜) (i : Nat) (e : Form) : (e.shift i).at env = nth 0 env i * e.at env := by
  induction e with
  | nil => exact (Semiring.mul_zero _).symm
  | c => exact Semiring.add_zero _
  | x j h l high low =>
    show Form.at env ((j.ble i).rec _ _) = _
    cases j.ble i
    · show _ * (h.shift i).at env + (l.shift i).at env = _; rw [high, low]; exact (ring _ _ _ _ 0).2.2.2.2.1
    · exact Semiring.add_zero _
theorem at_mul (env : List 𝕜) (e f : Form) : (e.mul f).at env = e.at env * f.at env := by
  induction e with
  | nil => exact (Semiring.zero_mul _).symm
  | c p n => exact at_times env p n f
  | x i h l high low =>
    show (((h.mul f).shift i).add (l.mul f)).at env = (_ * h.at env + l.at env) * _
    rw [at_add, at_shift, high, low, Semiring.right_distrib, Semiring.mul_assoc]
theorem at_zero (env : List 𝕜) (e : Form) (h : e.isZero) : e.at env = 0 := by
  induction e with
  | nil => rfl
  | c p n => rw [Nat.eq_of_beq_eq_true (show p.beq n from h)]; exact AddCommGroup.sub_self _
  | x i a b high low =>
    have both := Bool.and_eq_true_iff.1 (show (a.isZero && b.isZero) = true from h)
    show _ * a.at env + b.at env = 0; rw [high both.1, low both.2, Semiring.mul_zero, Semiring.add_zero]
abbrev Ratio := Form × Nat
def whole (k : Nat) : Ratio := (.c k 0, 1)
def plus (x y : Ratio) : Ratio := ((x.1.times y.2 0).add (y.1.times x.2 0), x.2.mul y.2)
def opposite (x : Ratio) : Ratio := (x.1.times 0 1, x.2)
def product (x y : Ratio) : Ratio := (x.1.mul y.1, x.2.mul y.2)
def among (l : List α) (f : α → Ratio) : Nat → Ratio := nth (whole 0) (l.map f)
def ratio (p : Poly) : (Nat → Ratio) → Ratio := p.rec (fun i f => f i) (fun k _ => whole k)
  (fun _ _ p q f => plus (p f) (q f)) (fun _ _ p q f => plus (p f) (opposite (q f))) (fun _ _ p q f => product (p f) (q f))
  (fun _ p f => opposite (p f)) (fun _ k p f => k.rec (whole 1) fun _ rest => product rest (p f))
  (fun _ k p f => ((p f).1, (p f).2.mul k.succ)) (fun _ chosen p f => p (among chosen f))
def plain (p : Poly) : Ratio := ratio p fun i => (.x i (.c 1 0) .nil, 1)
def Is (env : List 𝕜) (a : 𝕜) (x : Ratio) : Prop := x.1.at env = a * x.2 ∧ 0 < x.2
theorem cast_sub (k : Nat) : (k : 𝕜) - (0 : Nat) = k := by rw [Semiring.natCast_zero]; exact (ring 0 _ 0 0 0).2.2.2.2.2.2.1
theorem is_form {env : List 𝕜} {a : 𝕜} {e : Form} (h : e.at env = a) : Is env a (e, 1) :=
  ⟨by rw [Semiring.natCast_one, Semiring.mul_one]; exact h, Nat.one_pos⟩
theorem is_whole (env : List 𝕜) (k : Nat) : Is env (num k) (whole k) :=
  is_form ((cast_sub k).trans (Semiring.ofNat_eq_natCast k).symm)
theorem is_opposite {env : List 𝕜} {a x} (h : Is env a x) : Is env (-a) (opposite x) := by
  refine ⟨(at_times env 0 1 x.1).trans ?_, h.2⟩
  rw [Semiring.natCast_zero, Semiring.natCast_one, (ring 0 _ 0 0 0).2.2.2.2.2.2.2, h.1]; exact (Ring.neg_mul _ _).symm
theorem is_plus {env : List 𝕜} {a b x y} (h : Is env a x) (k : Is env b y) : Is env (a + b) (plus x y) := by
  refine ⟨(at_add env _ _).trans (show _ = _ * ((x.2 * y.2 : Nat) : 𝕜) from ?_), Nat.mul_pos h.2 k.2⟩
  rw [at_times, at_times, cast_sub, cast_sub, h.1, k.1, Semiring.natCast_mul, Semiring.right_distrib,
    CommSemiring.mul_left_comm _ a, CommSemiring.mul_left_comm _ b, CommSemiring.mul_comm (y.2 : 𝕜)]
theorem is_product {env : List 𝕜} {a b x y} (h : Is env a x) (k : Is env b y) : Is env (a * b) (product x y) := by
  refine ⟨(at_mul env _ _).trans (show _ = _ * ((x.2 * y.2 : Nat) : 𝕜) from ?_), Nat.mul_pos h.2 k.2⟩
  rw [h.1, k.1, Semiring.natCast_mul, Semiring.mul_assoc, Semiring.mul_assoc, CommSemiring.mul_left_comm b]
theorem num_pos (k : Nat) : (0 : 𝕜) < num (k + 1) := by
  rw [num, Semiring.ofNat_eq_natCast (k + 1)]; exact OrderedRing.pos_natCast_of_pos _ k.succ_pos
theorem pos_ne {a : 𝕜} (h : 0 < a) : a ≠ 0 := (Preorder.ne_of_lt h).symm
theorem is_ratio (c : List 𝕜) (p : Poly) : ∀ env f, (∀ i, Is c (nth 0 env i) (f i)) → Is c (value env p) (ratio p f) := by
  induction p <;> intro env f h
  case v i => exact h i
  case n k => exact is_whole c k
  case a p q => exact is_plus (p _ _ h) (q _ _ h)
  case s p q => show Is c (_ - _) _; rw [Ring.sub_eq_add_neg]; exact is_plus (p _ _ h) (is_opposite (q _ _ h))
  case m p q => exact is_product (p _ _ h) (q _ _ h)
  case g p => exact is_opposite (p _ _ h)
  case w e k p =>
    show Is c (value env e ^ k) _
    induction k with
    | zero => rw [Semiring.pow_zero]; exact is_whole c 1
    | succ k rest => rw [Semiring.pow_succ]; exact is_product rest (p _ _ h)
  case d e k p =>
    refine ⟨(p _ _ h).1.trans (show _ = value env e / num (k + 1) * (((ratio e f).2 * (k + 1) : Nat) : 𝕜) from ?_),
      Nat.mul_pos (p _ _ h).2 k.succ_pos⟩
    rw [Nat.mul_comm, Semiring.natCast_mul, ← Semiring.mul_assoc, ← Semiring.ofNat_eq_natCast (k + 1)]
    exact congrArg (· * _) (Field.div_mul_cancel (pos_ne (num_pos k))).symm
  case p chosen p => exact p _ _ (nth_map (is_whole c 0) h chosen)
theorem is_plain (env : List 𝕜) (p : Poly) : Is env (value env p) (plain p) :=
  is_ratio _ p _ _ fun i => is_form (show _ * (((1 : Nat) : 𝕜) - (0 : Nat)) + 0 = _ by
    rw [cast_sub, Semiring.natCast_one, Semiring.mul_one, Semiring.add_zero])
theorem is_over (env : List 𝕜) (l : List Poly) (p : Poly) : Is env (value (l.map (value env)) p) (ratio p (among l plain)) :=
  is_ratio _ p _ _ (nth_map (is_whole env 0) (is_plain env) l)
def same (x y : Ratio) : Bool := (plus x (opposite y)).1.isZero
theorem is_same {env : List 𝕜} {a b x y} (h : Is env a x) (k : Is env b y) (ok : same x y) : a = b := by
  have gap := is_plus h (is_opposite k)
  rw [← Ring.sub_eq_add_neg] at gap
  exact AddCommGroup.sub_eq_zero_iff.1 ((Field.of_mul_eq_zero (gap.1.symm.trans (at_zero env _ ok))).resolve_right
    (pos_ne (OrderedRing.pos_natCast_of_pos _ gap.2)))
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
theorem each_zero (S : Type) [FiniteSet S] (f : S → 𝕜) (h : Has .nonneg (sum S f)) (k : ∀ a, f a ≤ 0) (b : S) : 0 ≤ f b := by
  have := le_sum S (fun a => -1 * f a) (fun a => by have := k a; grind only) b
  rw [sum_mul] at this; unfold Has at h; grind only
theorem zero_nonneg {a : 𝕜} (h : Has .zero a) : Has .nonneg a := Std.le_of_eq (Eq.symm h)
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
