import { BINS, type BinnedTable } from './bins.ts'
import { innerNodes } from './forest.ts'

/** The first `size` of `rows` take part. Gradients and hessians are by row number. */
export interface Sample {
  size: number
  rows: Int32Array
  gradients: Float32Array
  hessians: Float32Array
}

/** By inner node. Rows in a higher bin go right; a node that does not split has the bin `BINS`. */
export interface Splits {
  features: Uint16Array
  bins: Uint8Array
}

const LEAST_GAIN = 0.05

/** A grower of complete trees that reuses its memory. It reorders the sample's rows. */
export function treeGrower(
  { width, bins }: BinnedTable,
  depth: number,
  regularisation: number,
): (sample: Sample, features: Int32Array, directions?: Int8Array) => Splits {
  const inner = innerNodes(depth)
  const histograms = Array.from({ length: inner }, () => new Float64Array(width * BINS * 2))

  return ({ size, rows, gradients, hessians }, features, directions) => {
    const splits = { features: new Uint16Array(inner), bins: new Uint8Array(inner).fill(BINS) }
    const used = features.length * BINS * 2

    const count = (histogram: Float64Array, first: number, end: number): void => {
      histogram.fill(0, 0, used)
      for (let at = first; at < end; at++) {
        const row = rows[at]
        const start = row * width
        const gradient = gradients[row]
        const hessian = hessians[row]
        for (let k = 0; k < features.length; k++) {
          const cell = (k * BINS + bins[start + features[k]]) * 2
          histogram[cell] += gradient
          histogram[cell + 1] += hessian
        }
      }
    }

    const split = (node: number, first: number, end: number): void => {
      const histogram = histograms[node]
      if (!chooseSplit(histogram, features, directions, regularisation, splits, node) || 2 * node + 1 >= inner) return
      let middle = first
      for (let at = first; at < end; at++) {
        const row = rows[at]
        if (bins[row * width + splits.features[node]] > splits.bins[node]) continue
        rows[at] = rows[middle]
        rows[middle++] = row
      }
      // Only the smaller side is counted; the other is what remains.
      const leftIsSmaller = middle - first < end - middle
      const smaller = histograms[2 * node + (leftIsSmaller ? 1 : 2)]
      const larger = histograms[2 * node + (leftIsSmaller ? 2 : 1)]
      count(smaller, leftIsSmaller ? first : middle, leftIsSmaller ? middle : end)
      for (let cell = 0; cell < used; cell++) larger[cell] = histogram[cell] - smaller[cell]
      split(2 * node + 1, first, middle)
      split(2 * node + 2, middle, end)
    }

    count(histograms[0], 0, size)
    split(0, 0, size)
    return splits
  }
}

function chooseSplit(
  histogram: Float64Array,
  features: Int32Array,
  directions: Int8Array | undefined,
  regularisation: number,
  splits: Splits,
  node: number,
): boolean {
  let gradient = 0
  let hessian = 0
  for (let bin = 0; bin < BINS; bin++) {
    gradient += histogram[2 * bin]
    hessian += histogram[2 * bin + 1]
  }
  let best = (gradient * gradient) / (hessian + regularisation) + LEAST_GAIN
  for (let k = 0; k < features.length; k++) {
    const direction = directions?.[features[k]] ?? 0
    let leftGradient = 0
    let leftHessian = 0
    for (let bin = 0; bin < BINS - 1; bin++) {
      const cell = (k * BINS + bin) * 2
      if (histogram[cell + 1] <= 0) continue
      leftGradient += histogram[cell]
      leftHessian += histogram[cell + 1]
      const left = leftGradient / (leftHessian + regularisation)
      const right = (gradient - leftGradient) / (hessian - leftHessian + regularisation)
      const score = left * leftGradient + right * (gradient - leftGradient)
      if (score <= best || direction * (right - left) < 0) continue
      best = score
      splits.features[node] = features[k]
      splits.bins[node] = bin
    }
  }
  return splits.bins[node] < BINS
}
