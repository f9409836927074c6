import { cutFinder, type TreeExamples } from './decision-cuts.ts'

interface TreeOptions {
  /** The least weight on either side of a cut. */
  leastWeight: number
  /** From 0 to 0.5; the lower, the more is pruned. */
  confidence: number
  maxDepth: number
}

/** A leaf holds the weight of each class. At a cut, values up to `threshold` go to `low`. Plain data, fit for JSON. */
export type DecisionTree =
  { weights: number[] } | { feature: number; threshold: number; low: DecisionTree; high: DecisionTree }

/** The first two are those of WEKA's J48, which the paper used. */
const DEFAULT_OPTIONS: TreeOptions = { leastWeight: 2, confidence: 0.25, maxDepth: 40 }

interface Grown {
  tree: DecisionTree
  /** The errors that it is expected to make on as many new cases. */
  errors: number
}

/** The standard normal value that is exceeded with this probability (Abramowitz and Stegun, 26.2.22). */
function normalQuantile(probability: number): number {
  const t = Math.sqrt(-2 * Math.log(probability))
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t)
}

/** The upper confidence limit on the errors of a leaf that gets `wrong` of its `total` cases wrong. */
function expectedErrors(total: number, wrong: number, confidence: number): number {
  if (total === 0) return 0
  if (wrong < 1) {
    const none = total * (1 - confidence ** (1 / total))
    return none + wrong * (expectedErrors(total, 1, confidence) - none)
  }
  if (wrong + 0.5 >= total) return total
  const z = normalQuantile(confidence)
  const rate = (wrong + 0.5) / total
  const spread = z * Math.sqrt((rate * (1 - rate)) / total + (z * z) / (4 * total * total))
  return (total * (rate + (z * z) / (2 * total) + spread)) / (1 + (z * z) / total)
}

/** A decision tree after Quinlan's C4.5, release 8: gain ratio, binary cuts on numbers, and error-based pruning. */
export function growTree(examples: TreeExamples, options: Partial<TreeOptions> = {}): DecisionTree {
  const { leastWeight, confidence, maxDepth } = { ...DEFAULT_OPTIONS, ...options }
  const { features, width, classes, classCount, weights } = examples
  const bestCut = cutFinder(examples, leastWeight)

  const grow = (members: Int32Array, depth: number): Grown => {
    const byClass = new Array<number>(classCount).fill(0)
    for (const member of members) byClass[classes[member]] += weights?.[member] ?? 1
    const total = byClass.reduce((sum, weight) => sum + weight)
    const wrong = total - Math.max(...byClass)
    const leaf = { tree: { weights: byClass }, errors: expectedErrors(total, wrong, confidence) }
    const cut = wrong > 1e-9 && depth < maxDepth ? bestCut(members, byClass) : undefined
    if (!cut) return leaf
    const { feature, threshold } = cut
    const low = grow(
      members.filter((member) => features[member * width + feature] <= threshold),
      depth + 1,
    )
    const high = grow(
      members.filter((member) => features[member * width + feature] > threshold),
      depth + 1,
    )
    const errors = low.errors + high.errors
    // As in C4.5, the cut must earn a tenth of a case to stay.
    return leaf.errors <= errors + 0.1 ? leaf : { tree: { feature, threshold, low: low.tree, high: high.tree }, errors }
  }
  return grow(
    Int32Array.from({ length: classes.length }, (_, index) => index),
    0,
  ).tree
}

/** The share of each class in the leaf that this row reaches. The row starts at `offset` in `features`. */
export function treeScores(tree: DecisionTree, features: ArrayLike<number>, offset = 0): number[] {
  let at = tree
  while ('feature' in at) at = features[offset + at.feature] <= at.threshold ? at.low : at.high
  const { weights } = at
  const total = weights.reduce((sum, weight) => sum + weight)
  return weights.map((weight) => (total ? weight / total : 1 / weights.length))
}
