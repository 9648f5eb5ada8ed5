/** Values that each hold from their time until the next. */
export class Track<T> {
  readonly times: number[] = [];
  readonly values: T[] = [];

  add(time: number, value: T) {
    this.times.push(time);
    this.values.push(value);
  }

  /** Now and then drops all but the last `count`, after telling `before` how many will go. */
  keep(count: number, before?: (dropped: number) => void) {
    const dropped = this.times.length - count;
    if (dropped < count) return;
    before?.(dropped);
    this.times.splice(0, dropped);
    this.values.splice(0, dropped);
  }

  /** The index of the value that holds at `time`, or -1 before the first. */
  indexAt(time: number): number {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] <= time + 1e-7) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  at(time: number): T | undefined {
    return this.values[this.indexAt(time)];
  }
}

/** The value under `key`, which is made if there is none. */
export function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
