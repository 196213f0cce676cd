/**
 * Subjects of one kind, each written as [name, conventions, outcome, run]. An outcome is "verdict tier", and may go
 * on with ": words of the diagnosis". It is kept off the subject's own fields, where the gate would refuse it.
 */
export function subjects(kind, rows) {
  return rows.map(([name, conventions, outcome, run]) =>
    Object.defineProperty({ name: `${kind}: ${name}`, kind, conventions, run }, 'outcome', { value: outcome }),
  );
}

/** Correct subjects of one kind, each written as [name, conventions, run]. */
export function correct(kind, rows) {
  return subjects(
    kind,
    rows.map(([name, conventions, run]) => [name, conventions, 'pass', run]),
  );
}
