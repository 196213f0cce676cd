import type { Command } from 'commander';

export function addAsymptotics(_program: Command): void {}
