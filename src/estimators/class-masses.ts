/** The total mass of each class, for a `quantity` that is undefined unless both occur. */
export function classMasses(
  labels: Float64Array,
  masses: Float64Array,
  quantity: string,
): { readonly positive: number; readonly negative: number } {
  let positive = 0;
  let negative = 0;
  for (let i = 0; i < labels.length; i++) {
    positive += masses[i] * labels[i];
    negative += masses[i] * (1 - labels[i]);
  }
  if (positive > 0 && negative > 0) return { positive, negative };
  throw new RangeError(`${quantity} needs both classes, but every label with weight is ${positive > 0 ? 1 : 0}`);
}
