import { type List, mapFields, type Raw, type Shape, type Source } from './shape.ts';

/** Randomness for one case. `int` is all that it draws on. */
export function sourceOf(int: Source['int']): Source {
  const roll = int(0, 99);
  const grain = roll < 25 ? 'coarse' : roll < 80 ? 'small' : roll < 93 ? 'fine' : 'large';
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

/** Most faults show on a few rows, and long lists cost most. One list in a hundred is as long as it may be. */
function drawLength({ min, max }: List, source: Source): number {
  if (min === max) return min;
  const roll = source.int(0, 99);
  if (roll === 0) return max;
  const spread = roll < 3 ? max : roll < 10 ? 15 : roll < 50 ? 6 : 3;
  return source.int(min, Math.min(max, min + spread));
}
