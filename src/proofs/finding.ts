import type { ClaimResult, TheoremResult } from '../claims/result.ts';

/** What either route makes of a claim. With the status `refuted`, `refutation` has the verdict `refuted`, or `error` if its case throws. */
export type Finding = TheoremResult & { readonly refutation?: ClaimResult };
