// Menon, "Learning from noisy binary labels: a tale of two approaches".
import type { Claim } from 'noisecheck';
import { stated } from '../topics.ts';
import { basics } from './basics.ts';
import { consistentNoiseClaims } from './consistent-noise.ts';
import { correctedLosses } from './corrected-losses.ts';
import { instanceNoiseClaims } from './instance-noise.ts';
import { isotron } from './isotron.ts';
import { linearScorers } from './linear-scorers.ts';
import { longServedio } from './long-servedio.ts';
import { longServedioTable } from './long-servedio-table.ts';
import { ranking } from './ranking.ts';
import { surrogateRegret } from './surrogate-regret.ts';
import { symmetricNoiseClaims } from './symmetric-noise.ts';

export const menon: readonly Claim[] = [
  stated('menon/basics', basics),
  stated('menon/corrected-losses', correctedLosses),
  stated('menon/symmetric-noise', symmetricNoiseClaims),
  stated('menon/linear-scorers', linearScorers),
  longServedio,
  longServedioTable,
  stated('menon/class-noise'),
  stated('menon/balanced-risk'),
  stated('menon/instance-noise', instanceNoiseClaims),
  stated('menon/surrogate-regret', surrogateRegret),
  stated('menon/consistent-noise', consistentNoiseClaims),
  stated('menon/ranking', ranking),
  isotron,
  stated('menon/margin-noise'),
  stated('menon/noise-rates'),
  stated('menon/corrections'),
  stated('menon/multiclass'),
].flat();
