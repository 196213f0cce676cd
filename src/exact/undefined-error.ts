/** The quantity asked for has no value: a division by zero, a singular system, the AUC of one class. */
export class UndefinedError extends RangeError {
  override readonly name = 'UndefinedError';
}
