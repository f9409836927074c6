export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** `least` wins where the bounds cross, as they do for an index into an empty list. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value))
}

/** The sum of a measure over any run of `first … end - 1`, in constant time. */
export function prefixSums(count: number, measure: (index: number) => number): (first: number, end: number) => number {
  const before = new Float64Array(count + 1)
  for (let index = 0; index < count; index++) before[index + 1] = before[index] + measure(index)
  return (first, end) => before[Math.min(end, count)] - before[Math.max(first, 0)]
}

/** Turns each run of `outputs` margins into probabilities that sum to 1. A single output is the log-odds of yes. */
export function softmax(margins: Float64Array, outputs: number): Float64Array {
  const probabilities = new Float64Array(margins.length)
  for (let start = 0; start < margins.length; start += outputs) {
    let top = outputs === 1 ? 0 : Number.NEGATIVE_INFINITY
    for (let at = start; at < start + outputs; at++) if (margins[at] > top) top = margins[at]
    let total = outputs === 1 ? Math.exp(-top) : 0
    for (let at = start; at < start + outputs; at++) {
      probabilities[at] = Math.exp(margins[at] - top)
      total += probabilities[at]
    }
    for (let at = start; at < start + outputs; at++) probabilities[at] /= total
  }
  return probabilities
}
