#!/usr/bin/env node
import { main } from '../src/cli/main.ts';

await main(process.argv, new URL('../properties/index.js', import.meta.url));
