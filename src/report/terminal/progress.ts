const BAR_WIDTH = 24;

export interface ProgressBar {
  update(done: number, total: number): void;
  clear(): void;
}

/** A one-line progress bar on stderr. It draws nothing unless stderr is a terminal. */
export function progressBar(label: string): ProgressBar {
  let shown = '';
  const draw = (line: string): void => {
    if (process.stderr.isTTY && line !== shown) process.stderr.write(`\r\x1b[2K${line}`);
    shown = line;
  };
  return {
    update(done, total) {
      const filled = Math.round((BAR_WIDTH * done) / Math.max(1, total));
      draw(`${label} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}`);
    },
    clear: () => draw(''),
  };
}
