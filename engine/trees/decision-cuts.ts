export interface TreeExamples {
  /** One row of `width` finite numbers for each example, row after row. */
  features: ArrayLike<number>
  width: number
  /** Each example's class, from 0 to `classCount - 1`. */
  classes: ArrayLike<number>
  classCount: number
  /** How many cases each example counts for; 1 by default. Pruning reads them as counts, so keep them near 1. */
  weights?: ArrayLike<number>
}

interface Cut {
  feature: number
  threshold: number
  /** Bits per case, less the cost of choosing the threshold. */
  gain: number
  ratio: number
}

/** A feature with more different values than this is cut only at so many quantiles, which spares sorting at each node. */
const MOST_BINS = 128

interface Column {
  /** The greatest value in each bin, rising. */
  tops: number[]
  /** Each example's bin. */
  bins: Uint8Array
}

function binned({ features, width, classes }: TreeExamples, feature: number): Column {
  const values = new Float64Array(classes.length).map((_, example) => features[example * width + feature])
  const sorted = values.toSorted()
  const distinct = sorted.filter((value, at) => value !== sorted[at + 1])
  const quantile = (_: unknown, bin: number): number => sorted[Math.ceil(((bin + 1) * sorted.length) / MOST_BINS) - 1]
  const tops = [...new Set(distinct.length <= MOST_BINS ? distinct : Array.from({ length: MOST_BINS }, quantile))]
  const bins = new Uint8Array(values.length).map((_, example) => {
    let low = 0
    for (let high = tops.length - 1; low < high; ) {
      const middle = (low + high) >> 1
      if (tops[middle] < values[example]) low = middle + 1
      else high = middle
    }
    return low
  })
  return { tops, bins }
}

/** w · log₂ w: entropies, times the total weight, are sums of these. */
function mass(weight: number): number {
  return weight > 1e-9 ? weight * Math.log2(weight) : 0
}

/** Finds C4.5's cut for some of the examples: the best gain ratio among the features of at least average gain. */
export function cutFinder(
  examples: TreeExamples,
  leastWeight: number,
): (members: Int32Array, byClass: number[]) => Cut | undefined {
  const { width, classes, classCount, weights } = examples
  const columns = Array.from({ length: width }, (_, feature) => binned(examples, feature))
  const histogram = new Float64Array(MOST_BINS * classCount)
  const binWeights = new Float64Array(MOST_BINS)
  const below = new Float64Array(classCount)

  const cutOn = (feature: number, members: Int32Array, byClass: number[], total: number): Cut | undefined => {
    const { tops, bins } = columns[feature]
    histogram.fill(0, 0, tops.length * classCount)
    binWeights.fill(0, 0, tops.length)
    below.fill(0)
    for (let at = 0; at < members.length; at++) {
      const member = members[at]
      const weight = weights ? weights[member] : 1
      histogram[bins[member] * classCount + classes[member]] += weight
      binWeights[bins[member]] += weight
    }
    let best = { bin: -1, entropy: Number.POSITIVE_INFINITY, low: 0 }
    let choices = 0
    let low = 0
    for (let bin = 0; bin < tops.length; bin++) {
      if (binWeights[bin] === 0) continue
      low += binWeights[bin]
      if (total - low < Math.max(leastWeight, 1e-9)) break
      for (let kind = 0; kind < classCount; kind++) below[kind] += histogram[bin * classCount + kind]
      if (low < leastWeight) continue
      choices++
      let entropy = mass(low) + mass(total - low)
      for (let kind = 0; kind < classCount; kind++) entropy -= mass(below[kind]) + mass(byClass[kind] - below[kind])
      if (entropy < best.entropy) best = { bin, entropy, low }
    }
    if (choices === 0) return undefined
    const before = byClass.reduce((entropy, weight) => entropy - mass(weight), mass(total))
    const gain = (before - best.entropy - Math.log2(choices)) / total
    const splitInformation = (mass(total) - mass(best.low) - mass(total - best.low)) / total
    return gain > 1e-9 ? { feature, threshold: tops[best.bin], gain, ratio: gain / splitInformation } : undefined
  }

  return (members, byClass) => {
    const total = byClass.reduce((sum, weight) => sum + weight)
    const cuts = columns.flatMap((_, feature) => cutOn(feature, members, byClass, total) ?? [])
    const average = cuts.reduce((sum, { gain }) => sum + gain, 0) / cuts.length
    return cuts.filter(({ gain }) => gain >= average - 1e-9).sort((a, b) => b.ratio - a.ratio)[0]
  }
}
