const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
/** Up to this length insertion is faster than clearing the radix sort's counts. */
const SHORT_RUN = 48;
const HIGH_WORD = new Uint32Array(Float64Array.of(1).buffer)[0] === 0 ? 1 : 0;

/**
 * The indices of finite `values` in ascending order of value, equal values in their given order.
 * A radix sort on each double's high 32 bits settles nearly everything; runs that share them are then sorted on the
 * low 32. It takes linear time on any input, and avoids a call to a comparison function for each of n log n pairs.
 */
export function sortedOrder(values: Float64Array): Int32Array {
  const n = values.length;
  const order = new Int32Array(n);
  for (let i = 0; i < n; i++) order[i] = i;
  if (n <= SHORT_RUN) {
    insertionSort(values, order, 0, n);
    return order;
  }
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * n);
  const keys = new Int32Array(n);
  for (let i = 0; i < n; i++) {
    // Flipping every bit of a negative double, and the sign bit of any other, orders the bits as unsigned integers.
    const high = values[i] === 0 ? 0 : words[2 * i + HIGH_WORD];
    keys[i] = high ^ ((high >> 31) | (1 << 31));
  }
  radixSort(keys, order);
  for (let start = 0, end = 1; start < n; start = end++) {
    while (end < n && keys[end] === keys[start]) end++;
    if (end - start > SHORT_RUN) {
      const run = order.subarray(start, end);
      const flip = ~(keys[start] >> 31);
      const lowKeys = run.map((i) => words[2 * i + 1 - HIGH_WORD] ^ flip);
      radixSort(lowKeys, run);
    } else if (end - start > 1) insertionSort(values, order, start, end);
  }
  return order;
}

/** `list` in that order. Alone in a loop, its scattered reads overlap. */
export function gather(list: Float64Array, order: Int32Array): Float64Array {
  const result = new Float64Array(order.length);
  for (let k = 0; k < order.length; k++) result[k] = list[order[k]];
  return result;
}

function insertionSort(values: Float64Array, order: Int32Array, start: number, end: number): void {
  for (let k = start + 1; k < end; k++) {
    const index = order[k];
    let place = k;
    for (; place > start && values[order[place - 1]] > values[index]; place--) order[place] = order[place - 1];
    order[place] = index;
  }
}

/** Sorts `keys` as unsigned integers, stably and in place, and moves `items` with them. */
function radixSort(keys: Int32Array, items: Int32Array): void {
  const spareKeys = new Int32Array(keys.length);
  const spareItems = new Int32Array(keys.length);
  distribute(keys, items, 0, spareKeys, spareItems);
  distribute(spareKeys, spareItems, DIGIT_BITS, keys, items);
  distribute(keys, items, 2 * DIGIT_BITS, spareKeys, spareItems);
  keys.set(spareKeys);
  items.set(spareItems);
}

const places = new Int32Array(DIGITS + 1);

/** One counting sort, on the digit that starts at bit `shift`. */
function distribute(keys: Int32Array, items: Int32Array, shift: number, toKeys: Int32Array, toItems: Int32Array): void {
  places.fill(0);
  for (let i = 0; i < keys.length; i++) places[((keys[i] >>> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
  for (let i = 0; i < keys.length; i++) {
    const place = places[(keys[i] >>> shift) & (DIGITS - 1)]++;
    toKeys[place] = keys[i];
    toItems[place] = items[i];
  }
}
