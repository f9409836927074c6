/** Works out the value for each key once. */
export function remembered<Key, Value>(
  compute: (key: Key) => Value,
  known: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    const value = known.get(key)
    if (value !== undefined || known.has(key)) return value as Value
    const computed = compute(key)
    known.set(key, computed)
    return computed
  }
}

/** Like `remembered`, for as long as the key lives. */
export function attached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remembered(compute, new WeakMap())
}

/** Like `remembered`, and quicker, for the indexes of an array of this length. */
export function byIndex<Value>(length: number, compute: (index: number) => Value): (index: number) => Value {
  const known = new Array<Value | undefined>(length)
  return (index) => (known[index] ??= compute(index))
}
