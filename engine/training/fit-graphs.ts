import type { Ties } from '../graph/sparse-graph.ts'
import { addNeighbours, DAMPING, LEAST_SHARE } from '../graph/sparse-graph.ts'
import type { GraphWeights } from '../model/model.ts'
import { softmax } from '../numbers.ts'
import { shuffled } from '../random.ts'
import { type ByCategory, byCategory, type Category } from '../scheme/categories.ts'
import { type CategoryTable, columnOf, fromColumns } from '../scheme/category-table.ts'

interface WalkExample extends Ties {
  /** From trees that never saw the page, since those that did leave the walk nothing to mend. */
  probabilities: CategoryTable
  accepted: (readonly Category[])[]
  weights: Float32Array
}

const FIRST_WEIGHT = 0.1
const GREATEST_WEIGHT = 1000
const ROUNDS = 10
const BATCH = 10
const TERM_RATE = 0.25
const CALIBRATION_RATE = 0.025
/** Holds a weight near its start where the labels say nothing of it. */
const REGULARISATION = 0.0002

/** Solves `((1 - d)·D + d·L) x = source`, where L is the graph's Laplacian. The matrix is its own transpose. */
function solve(ties: Ties, terms: Float64Array, degrees: Float64Array, source: Float64Array): Float64Array {
  const values = source.map((value, block) => value / (degrees[block] * (1 - DAMPING)))
  const around = new Float64Array(values.length)
  for (let round = 0; round < ROUNDS; round++) {
    around.fill(0)
    addNeighbours(ties, terms, values, around)
    for (let block = 0; block < values.length; block++)
      values[block] = (source[block] + DAMPING * around[block]) / (degrees[block] - DAMPING)
  }
  return values
}

/** Adds the gradient of one page's log loss, by the adjoint of its walks, and gives the page's weight. */
function addGradient(example: WalkExample, parameters: Float64Array, gradient: Float64Array): number {
  const { pairs, strengths, probabilities, accepted, weights } = example
  const { categories } = probabilities
  const { length: slope } = pairs
  const width = slope + 2
  const walks = categories.map((category, index) => {
    const own = parameters.subarray(index * width)
    const terms = own.slice(0, slope).map(Math.exp)
    const degrees = new Float64Array(accepted.length).fill(1)
    addNeighbours(example, terms, degrees.slice(), degrees)
    const start = columnOf(probabilities, category).map((probability) => probability + LEAST_SHARE)
    const source = start.map((probability, block) => (1 - DAMPING) * degrees[block] * probability)
    const shares = solve(example, terms, degrees, source)
    const margins = shares.map((share) => own[slope] * Math.log(share) + own[slope + 1])
    return { terms, degrees, start, shares, margins }
  })
  const { cells } = fromColumns(categories, (category) => walks[categories.indexOf(category)].margins)
  const table = { categories, cells: softmax(cells, categories.length) }
  const scores = byCategory(categories, (category) => columnOf(table, category))
  const acceptedScores = accepted.map((own, block) => own.reduce((sum, each) => sum + (scores[each]?.[block] ?? 0), 0))
  for (const [index, { terms, degrees, start, shares }] of walks.entries()) {
    const at = index * width
    const category = categories[index]
    const pulls = shares.map((share, block) => {
      if (!weights[block]) return 0
      const target = accepted[block].includes(category) ? 1 / (acceptedScores[block] + Number.EPSILON) : 0
      const error = weights[block] * scores[category][block] * (1 - target)
      gradient[at + slope] += error * Math.log(share)
      gradient[at + slope + 1] += error
      return (error * parameters[at + slope]) / share
    })
    const adjoint = solve(example, terms, degrees, pulls)
    for (const [term, ends] of pairs.entries()) {
      let sum = 0
      for (let end = 0; end < ends.length; end++) {
        const block = ends[end]
        const strength = strengths?.[term]?.[end >> 1] ?? 1
        sum +=
          strength * adjoint[block] * ((1 - DAMPING) * start[block] + DAMPING * shares[ends[end ^ 1]] - shares[block])
      }
      gradient[at + term] += terms[term] * sum
    }
  }
  return weights.reduce((sum, weight) => sum + weight, 0)
}

/**
 * Supervised random walks: edge weights and calibration by gradient descent, with Adam. With `held`, a category keeps
 * the weights and calibration that it has there, and only the terms that follow those are fitted. With `mayFall`, the
 * held terms can get lighter.
 */
export function fitGraphs(
  examples: WalkExample[],
  steps: number,
  random: () => number,
  { held, mayFall }: { held?: (category: Category) => GraphWeights; mayFall?: boolean } = {},
): ByCategory<GraphWeights> {
  const [{ probabilities, pairs }] = examples
  const { categories } = probabilities
  /** Per category: the logarithm of each term's weight, the slope, the bias. */
  const width = pairs.length + 2
  const start = categories.flatMap((category) => {
    const { terms = [], slope = 1, bias = 0 } = held?.(category) ?? {}
    return [...pairs.map((_, term) => Math.log(Math.max(terms[term] ?? FIRST_WEIGHT, Number.MIN_VALUE))), slope, bias]
  })
  const firstFitted = held?.(categories[0]).terms.length ?? 0
  const parameters = Float64Array.from(start)
  const means = new Float64Array(parameters.length)
  const squares = new Float64Array(parameters.length)
  let queue: WalkExample[] = []
  for (let step = 1; step <= steps; step++) {
    if (queue.length < BATCH) queue = shuffled(examples, random)
    const gradient = new Float64Array(parameters.length)
    const weight = queue.splice(0, BATCH).reduce((sum, example) => sum + addGradient(example, parameters, gradient), 1)
    for (let at = 0; at < parameters.length; at++) {
      const isTerm = at % width < pairs.length
      const isHeld = at % width < firstFitted
      if ((held && !isTerm) || (isHeld && !mayFall)) continue
      const derivative = gradient[at] / weight + REGULARISATION * (parameters[at] - start[at])
      means[at] = 0.9 * means[at] + 0.1 * derivative
      squares[at] = 0.99 * squares[at] + 0.01 * derivative * derivative
      const learningRate = (1 - step / (steps + 1)) * (isTerm ? TERM_RATE : CALIBRATION_RATE)
      parameters[at] -=
        (learningRate * means[at]) / (1 - 0.9 ** step) / (Math.sqrt(squares[at] / (1 - 0.99 ** step)) + 1e-8)
      if (isHeld) parameters[at] = Math.min(parameters[at], start[at])
    }
  }
  const rounded = (value: number): number => Number(value.toPrecision(3))
  return byCategory(categories, (_, index) => {
    const own = [...parameters.subarray(index * width, (index + 1) * width)]
    return {
      terms: own.slice(0, -2).map((each) => rounded(Math.min(GREATEST_WEIGHT, Math.exp(each)))),
      slope: rounded(own[width - 2]),
      bias: rounded(own[width - 1]),
    }
  })
}
