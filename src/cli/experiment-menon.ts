import type { Command } from 'commander';

export function addMenonExperiments(_program: Command): void {}
