/**
 * Subjects of one kind, each written as [name, conventions, outcome, run]. An outcome is "verdict tier", and may go
 * on with ": words of the diagnosis". It is kept off the subject's own fields, where the gate would refuse it.
 * As in Python, `reference` and `timeout` stand among the conventions.
 */
export function subjects(kind, rows) {
  return rows.map(([name, { reference, timeout, ...conventions }, outcome, run]) => {
    const subject = { name: `${kind.name ?? kind}: ${name}`, kind, conventions, reference, timeout, run };
    return Object.defineProperty(subject, 'outcome', { value: outcome });
  });
}

/** Correct subjects of one kind, each written as [name, conventions, run]. */
export function correct(kind, rows) {
  return subjects(
    kind,
    rows.map(([name, conventions, run]) => [name, conventions, 'pass', run]),
  );
}
