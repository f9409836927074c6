import { softmax } from '../numbers.ts'
import { shuffled } from '../random.ts'
import type { BinnedTable } from './bins.ts'
import { type Forest, innerNodes, VALUE_UNIT } from './forest.ts'
import { type Sample, treeGrower } from './regression-tree.ts'

export interface BoostExamples {
  table: BinnedTable
  outputs: number
  /** By row and output: 1 if it is accepted. With a single output, the probability of yes. */
  targets: Float32Array
  /** Rows of weight 0 are predicted but not learned from. */
  weights: Float32Array
  /** The number of each row's site. */
  sites: Int32Array
  /** What is predicted before the first tree. */
  margins: Float64Array
  /** By output and feature: 1 if more of it may only raise the output, -1 if it may only lower it. */
  directions?: Int8Array[]
  /** Features that no tree may read. */
  unused?: ReadonlySet<number>
  /** So many of the last columns are a user's own. They are few and chosen with care, so every tree is offered them. */
  own?: number
}

export interface BoostOptions {
  rounds: number
  depth: number
  learningRate: number
  /** The weight of evidence that a leaf needs to move half as far as its rows ask. */
  regularisation: number
  /** The share of features that each tree may use. */
  featureShare: number
  /** The share of sites that choose each tree's splits. All sites then set its values. */
  siteShare: number
  /** About how many rows choose each tree's splits. */
  sampleSize: number
  /** The probability that a label is wrong. It keeps the trees from a certainty that no rule could overturn. */
  labelSmoothing: number
}

/** The threshold of a node that does not split: no feature reaches it. */
const NEVER = 1e21
const LONGEST_STEP = 3

/** The gradient and hessian of the weighted log loss for one output. Accepted labels share a row as now predicted. */
function derivatives(
  examples: BoostExamples,
  probabilities: Float64Array,
  output: number,
  labelSmoothing: number,
  gradients: Float32Array,
  hessians: Float32Array,
): void {
  const { outputs, targets, weights } = examples
  for (let row = 0; row < weights.length; row++) {
    const probability = probabilities[row * outputs + output]
    let target = targets[row * outputs + output]
    let open = 1
    if (outputs > 1 && target) {
      let accepted = 0
      for (let at = row * outputs; at < (row + 1) * outputs; at++) accepted += targets[at] * probabilities[at]
      target = accepted ? probability / accepted : 1
      // A row that accepts several labels says nothing about the choice between them.
      if (accepted > probability) open = 1 - accepted
    }
    gradients[row] = weights[row] * (target - probability + labelSmoothing * (1 / outputs - probability))
    hessians[row] = weights[row] * probability * (1 - probability) * (open + labelSmoothing)
  }
}

/** Keeps each row with a probability in proportion to what it has to teach, and weighs it up to match. */
function drawSample(
  sample: Sample,
  gradients: Float32Array,
  hessians: Float32Array,
  chosen: (row: number) => boolean,
  size: number,
  random: () => number,
): void {
  let total = 0
  for (let row = 0; row < gradients.length; row++) if (chosen(row)) total += Math.abs(gradients[row]) + hessians[row]
  sample.size = 0
  let due = random()
  for (let row = 0; row < gradients.length && total > 0; row++) {
    if (!chosen(row)) continue
    const probability = Math.min(1, ((Math.abs(gradients[row]) + hessians[row]) * size) / total)
    due -= probability
    if (due >= 0) continue
    due += 1
    sample.rows[sample.size++] = row
    sample.gradients[row] = gradients[row] / probability
    sample.hessians[row] = hessians[row] / probability
  }
}

/**
 * Gradient-boosted trees on histograms, with Newton steps. It adds their predictions to
 * `examples.margins`. Blocks of one site are much alike, so it is sites that are sampled: a split that suits only
 * the sites that chose it gets little from the rest.
 */
export function boost(
  examples: BoostExamples,
  options: BoostOptions,
  random: () => number,
  report: (done: number) => void,
): Forest {
  const { table, outputs, weights, sites, margins, directions } = examples
  const { depth, learningRate, regularisation } = options
  const { width, bins, cuts } = table
  const rows = weights.length
  const inner = innerNodes(depth)
  const forest: Forest = { depth, features: [], thresholds: [], values: [] }
  const usable = cuts.flatMap((own, feature) => (own.length && !examples.unused?.has(feature) ? feature : []))
  const firstOwn = width - (examples.own ?? 0)
  const [drawn, offered] = [usable.filter((each) => each < firstOwn), usable.filter((each) => each >= firstOwn)]
  const taught = [...new Set(sites.filter((_, row) => weights[row] > 0))]
  const choosing = new Uint8Array(sites.reduce((most, site) => Math.max(most, site), 0) + 1)
  const gradients = new Float32Array(rows)
  const hessians = new Float32Array(rows)
  const leaves = new Uint8Array(rows)
  const sample: Sample = {
    size: 0,
    rows: new Int32Array(rows),
    gradients: new Float32Array(rows),
    hessians: new Float32Array(rows),
  }
  const grow = treeGrower(table, depth, regularisation)
  const share = <T>(items: T[], part: number): T[] => shuffled(items, random).slice(0, Math.ceil(items.length * part))

  for (let round = 0; round < options.rounds; round++) {
    const probabilities = softmax(margins, outputs)
    for (let output = 0; output < outputs; output++) {
      derivatives(examples, probabilities, output, options.labelSmoothing, gradients, hessians)
      choosing.fill(0)
      for (const site of share(taught, options.siteShare)) choosing[site] = 1
      drawSample(sample, gradients, hessians, (row) => choosing[sites[row]] === 1, options.sampleSize, random)
      const features = Int32Array.from([...share(drawn, options.featureShare), ...offered]).sort()
      const splits = grow(sample, features, directions?.[output])

      const gradientSums = new Float64Array(2 * inner + 1)
      const hessianSums = new Float64Array(2 * inner + 1)
      for (let row = 0; row < rows; row++) {
        let node = 0
        while (node < inner) node = 2 * node + 1 + +(bins[row * width + splits.features[node]] > splits.bins[node])
        leaves[row] = node
        gradientSums[node] += gradients[row]
        hessianSums[node] += hessians[row]
      }
      for (let node = inner - 1; node >= 0; node--) {
        gradientSums[node] = gradientSums[2 * node + 1] + gradientSums[2 * node + 2]
        hessianSums[node] = hessianSums[2 * node + 1] + hessianSums[2 * node + 2]
      }
      const values = gradientSums.map((gradient, node) => {
        const step = Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, gradient / (hessianSums[node] + regularisation)))
        return Math.round((learningRate * step) / VALUE_UNIT) || 0
      })
      for (let row = 0; row < rows; row++) margins[row * outputs + output] += values[leaves[row]] * VALUE_UNIT
      forest.features.push(...splits.features)
      forest.thresholds.push(...Array.from(splits.bins, (bin, node) => cuts[splits.features[node]][bin] ?? NEVER))
      forest.values.push(...values)
    }
    report((round + 1) / options.rounds)
  }
  return forest
}
