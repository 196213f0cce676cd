import { type List, mapFields, type Raw, type Shape, type Source } from './shape.ts';

/** Of a hundred cases, those from the last `upTo` to this one have this grain. The rest have large ones. */
const GRAINS = [
  { grain: 'coarse', upTo: 25 },
  { grain: 'small', upTo: 80 },
  { grain: 'fine', upTo: 93 },
] as const;

/**
 * Of a hundred lists, those from the last `upTo` to this one have at most `extra` rows beyond their least.
 * Most faults show on a few rows, and long lists cost most.
 */
const LENGTHS = [
  { extra: Number.POSITIVE_INFINITY, upTo: 3 },
  { extra: 15, upTo: 10 },
  { extra: 6, upTo: 50 },
  { extra: 3, upTo: 100 },
] as const;

/** Randomness for one case. `int` is all that it draws on. */
export function sourceOf(int: Source['int']): Source {
  const percentile = int(0, 99);
  const grain = GRAINS.find(({ upTo }) => percentile < upTo)?.grain ?? 'large';
  let chosen: Map<unknown, unknown> | undefined;
  const source: Source = {
    grain,
    int,
    once<T>(choose: (source: Source) => T): T {
      chosen ??= new Map();
      if (!chosen.has(choose)) chosen.set(choose, choose(source));
      return chosen.get(choose) as T;
    },
  };
  return source;
}

export function drawCase(shape: Shape, int: Source['int']): Raw {
  return draw(shape, sourceOf(int));
}

function draw(shape: Shape, source: Source): Raw {
  switch (shape.kind) {
    case 'leaf':
      return shape.draw(source);
    case 'fields':
      return mapFields(shape.fields, (child) => draw(child, source));
    case 'family': {
      const tag = shape.options.draw(source);
      return mapFields(shape.members[shape.options.rank(tag)], (child, field) =>
        field === shape.tag ? tag : draw(child, source),
      );
    }
    case 'list': {
      const length = shape.drawLength?.(source) ?? drawLength(shape, source);
      const items: Raw[] = [];
      while (items.length < length) items.push(draw(shape.item, source));
      return items;
    }
  }
}

/** One list in a hundred is as long as it may be. */
function drawLength({ min, max }: List, source: Source): number {
  if (min === max) return min;
  const percentile = source.int(0, 99);
  if (percentile === 0) return max;
  const extra = LENGTHS.find(({ upTo }) => percentile < upTo)?.extra ?? 0;
  return source.int(min, Math.min(max, min + extra));
}
