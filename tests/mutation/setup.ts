import fc from 'fast-check';

// A kill needs no small counterexample.
fc.configureGlobal({ endOnFailure: true });
