import type { Command } from 'commander';

export function addLabellersExperiment(_program: Command): void {}
