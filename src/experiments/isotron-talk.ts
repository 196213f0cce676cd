/** A mean and its standard error, as Menon's talk prints them. */
export interface Printed {
  readonly mean: number;
  readonly standardError: number;
}

export interface TalkRow {
  readonly flipRate: Printed;
  readonly ridge: Printed;
  readonly isotron: Printed;
}

/** A data set of the Isotron tables in Menon's "Learning from noisy binary labels: a tale of two approaches". */
export interface TalkData {
  readonly name: string;
  /** The positive digit, then the negative one. */
  readonly digits: readonly [string, string];
  readonly trainingRows: number;
  readonly pixels: number;
  /** The factor on the margins that we fitted to the talk's flip column. The talk has no such factor. */
  readonly scale: number;
  /** α, then a mean and standard error for each of flip %, ridge accuracy and Isotron accuracy. */
  readonly table: readonly (readonly number[])[];
}

export const TALK_DATA: readonly TalkData[] = [
  {
    name: 'USPS 0 against 9',
    digits: ['0', '9'],
    trainingRows: 2200,
    pixels: 256,
    scale: 2.1,
    table: [
      [1 / 8, 0.03, 0.01, 0.994, 0.0003, 0.9974, 0.0002],
      [1 / 4, 0.17, 0.01, 0.9947, 0.0004, 0.9974, 0.0003],
      [1 / 2, 2.15, 0.09, 0.9944, 0.0004, 0.9937, 0.0006],
      [1, 11.84, 0.17, 0.9853, 0.0012, 0.97, 0.0021],
      [2, 26.57, 0.22, 0.8988, 0.0053, 0.9239, 0.005],
      [4, 37.65, 0.24, 0.741, 0.0072, 0.7863, 0.0138],
      [8, 43.76, 0.25, 0.6185, 0.0078, 0.6467, 0.0405],
    ],
  },
  {
    name: 'MNIST 6 against 7',
    digits: ['6', '7'],
    trainingRows: 12183,
    pixels: 784,
    scale: 1.8,
    table: [
      [1 / 8, 0.04, 0, 0.9958, 0.0001, 0.9984, 0.0001],
      [1 / 4, 0.44, 0.01, 0.9958, 0.0001, 0.9979, 0.0001],
      [1 / 2, 4.25, 0.04, 0.9953, 0.0002, 0.9966, 0.0003],
      [1, 15.97, 0.05, 0.9871, 0.0005, 0.9864, 0.0007],
      [2, 29.97, 0.09, 0.9446, 0.0012, 0.9565, 0.0013],
      [4, 39.49, 0.08, 0.8262, 0.0022, 0.8768, 0.0041],
      [8, 44.63, 0.08, 0.6872, 0.0024, 0.8088, 0.0291],
    ],
  },
];

export function talkRow({ table }: TalkData, alpha: number): TalkRow | undefined {
  const row = table.find(([temperature]) => temperature === alpha);
  if (!row) return undefined;
  const at = (k: number, unit = 1): Printed => ({ mean: row[k] / unit, standardError: row[k + 1] / unit });
  return { flipRate: at(1, 100), ridge: at(3), isotron: at(5) };
}
