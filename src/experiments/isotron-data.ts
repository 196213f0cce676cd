import { normal, seeded } from '../numeric/random.ts';
import { TALK_DATA, type TalkData } from './isotron-talk.ts';
import { type LabelledOptions, readLabelledTable } from './labelled-table.ts';

export interface IsotronData {
  readonly name: string;
  readonly features: readonly Float64Array[];
  readonly labels: readonly number[];
  /** Set if these are the digits of one of the talk's tables. */
  readonly talk?: TalkData;
  /** How the data were read and prepared, a line each. */
  readonly understood: readonly string[];
  /** For a table: the columns that are features. */
  readonly featureNames?: readonly string[];
}

export interface IsotronDataOptions extends LabelledOptions {
  /** Only divide all features by the largest entry, in place of standardising each and adding a constant one. */
  readonly rawFeatures?: boolean;
}

/**
 * Stand-ins for two handwritten digits: each class has its own random pattern of grey levels, under pixel noise.
 * As in real digits, ink fades towards the border. Unpenalised ridge fits the label noise with those faint pixels.
 */
export function syntheticDigits(seed: number): IsotronData {
  const [images, pixels] = [1000, 100];
  const random = seeded(seed, 'isotron', 'digits');
  const patterns = [0, 1].map(() => Float64Array.from({ length: pixels }, () => random() / 2));
  const ink = (pixel: number): number => 1 / (1 + (pixel / 20) ** 4);
  const labels = Array.from({ length: images }, (_, i) => i % 2);
  return {
    name: 'synthetic digits',
    features: labels.map((label) =>
      patterns[label].map((grey, j) => ink(j) * Math.min(1, Math.max(0, grey + normal(random) / 4))),
    ),
    labels,
    understood: [`${images} simulated images of ${pixels} pixels; give --data for your own table`],
  };
}

/** The training rows of a two-class table, scaled as the protocol asks. */
export function readIsotronData(path: string, options: IsotronDataOptions = {}): IsotronData {
  const table = readLabelledTable(path, options);
  const rows = [...table.labels.keys()].filter((i) => !table.test[i]);
  if (rows.length === 0) throw new Error(`${path}: every row is marked as a test row`);
  const alike = TALK_DATA.find(
    ({ digits, trainingRows, pixels }) =>
      rows.length === trainingRows &&
      table.featureNames.length === pixels &&
      digits.every((digit) => table.classes.includes(digit)),
  );
  const talk = options.rawFeatures ? alike : undefined;
  // The Isotron's start favours class 1, so which digit that is changes its results a little.
  const swap = talk !== undefined && options.positive === undefined && table.classes[1] !== talk.digits[0];
  const raw = rows.map((i) => table.features[i]);
  const largest = raw.reduce((most, row) => row.reduce((within, entry) => Math.max(within, Math.abs(entry)), most), 0);
  if (largest === 0) throw new Error(`${path}: every feature is 0`);
  const scaled = raw.map((row) => new Float64Array(row).map((entry) => entry / largest));
  return {
    name: talk?.name ?? path,
    features: options.rawFeatures ? scaled : standardised(scaled),
    labels: rows.map((i) => (swap ? 1 - table.labels[i] : table.labels[i])),
    talk,
    featureNames: table.featureNames,
    understood: [
      ...table.understood,
      ...(rows.length < table.labels.length ? [`test rows left out: ${table.labels.length - rows.length}`] : []),
      ...(alike ? [`by its size and labels, this is the talk's ${alike.name}, whose protocol is --raw-features`] : []),
      ...(swap ? [`for that table the classes are swapped: "${talk.digits[0]}" is positive`] : []),
      options.rawFeatures
        ? `features divided by ${largest}, with no intercept (--raw-features)`
        : 'features standardised, and a constant one added (--raw-features)',
    ],
  };
}

function standardised(features: readonly Float64Array[]): Float64Array[] {
  const columns = Array.from(features[0], (first, j) => {
    // Measuring from the first entry makes a constant column's deviation exactly 0.
    const mean = first + features.reduce((sum, row) => sum + (row[j] - first), 0) / features.length;
    const deviation = Math.sqrt(features.reduce((sum, row) => sum + (row[j] - mean) ** 2, 0) / features.length);
    return { mean, deviation: deviation || 1 };
  });
  return features.map((row) => Float64Array.from([...columns.map((c, j) => (row[j] - c.mean) / c.deviation), 1]));
}
