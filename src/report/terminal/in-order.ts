import { printable } from '../escape.ts';
import { progressBar } from './progress.ts';

export interface PrintLayout<R> {
  /** The label of the progress bar. */
  readonly doing: string;
  /** Results with the same heading stand under it together. */
  heading(result: R): string;
  /** Headings have no empty lines around them. */
  readonly isDense?: boolean;
  text(result: R): string;
}

/** Takes results in any order, and prints each as soon as those before it are in. `quiet` leaves only the progress bar. */
export function inOrderPrinter<R>(
  total: number,
  quiet: boolean,
  layout: PrintLayout<R>,
): (result: R, index: number) => void {
  const bar = progressBar(layout.doing);
  const arrived: R[] = [];
  let [done, printed] = [0, 0];
  bar.update(0, total);
  return (result, index) => {
    arrived[index] = result;
    bar.clear();
    for (; arrived[printed] && !quiet; printed++) {
      const heading = layout.heading(arrived[printed]);
      if (printed === 0 || heading !== layout.heading(arrived[printed - 1])) {
        const space = layout.isDense ? '' : '\n';
        console.log(`${printed > 0 ? space : ''}── ${printable(heading)} ──${space}`);
      }
      console.log(layout.text(arrived[printed]));
    }
    if (++done < total) bar.update(done, total);
  };
}
