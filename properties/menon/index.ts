// Menon, "Learning from noisy binary labels: a tale of two approaches".

import type { Claim } from 'noisecheck';
import { aucPairs } from './auc-pairs.ts';
import { balancedRiskClaims } from './balanced-risk.ts';
import { basics } from './basics.ts';
import { classNoiseClaims } from './class-noise.ts';
import { consistentNoiseClaims } from './consistent-noise.ts';
import { correctedLosses } from './corrected-losses.ts';
import { corrections } from './corrections.ts';
import { instanceNoiseClaims } from './instance-noise.ts';
import { isotron } from './isotron.ts';
import { linearScorers } from './linear-scorers.ts';
import { longServedio } from './long-servedio.ts';
import { longServedioTable } from './long-servedio-table.ts';
import { marginNoise } from './margin-noise.ts';
import { multiclass } from './multiclass.ts';
import { noiseRates } from './noise-rates.ts';
import { ranking } from './ranking.ts';
import { surrogateRegret } from './surrogate-regret.ts';
import { symmetricNoiseClaims } from './symmetric-noise.ts';

export const menon: readonly Claim[] = [
  basics,
  correctedLosses,
  symmetricNoiseClaims,
  linearScorers,
  longServedio,
  longServedioTable,
  classNoiseClaims,
  balancedRiskClaims,
  instanceNoiseClaims,
  surrogateRegret,
  consistentNoiseClaims,
  aucPairs,
  ranking,
  isotron,
  marginNoise,
  noiseRates,
  corrections,
  multiclass,
].flat();
