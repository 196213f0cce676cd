import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { claims } from '../../dist/properties/index.js';

const seed = process.env.SOAK_SEED ?? `${Math.floor(Math.random() * 2 ** 30)}`;

/** vitest shards by file path, and here one file runs once for each topic. So deal the topics out by name. */
class TopicSequencer extends BaseSequencer {
  override async shard(files: TestSpecification[]): Promise<TestSpecification[]> {
    const { index, count } = this.ctx.config.shard as { index: number; count: number };
    return files
      .toSorted((a, b) => (a.project.name < b.project.name ? -1 : 1))
      .filter((_, i) => i % count === index - 1);
  }
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    sequence: { sequencer: TopicSequencer },
    projects: [...new Set(claims.map(({ topic }) => topic))].map((topic) => ({
      test: {
        name: topic,
        include: ['tests/soak/topic.soak.ts'],
        env: { SOAK_TOPIC: topic, SOAK_SEED: seed },
        testTimeout: 0,
        // Node runs the built code itself, which is faster than vitest's module runner.
        server: { deps: { external: [/\/dist\//] } },
      },
    })),
  },
});
