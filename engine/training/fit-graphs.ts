import { EDGE_TERMS } from '../features/edges.ts'
import type { Pairs } from '../graph/sparse-graph.ts'
import { addNeighbours, DAMPING, LEAST_SHARE } from '../graph/sparse-graph.ts'
import type { GraphWeights } from '../model/model.ts'
import { softmax } from '../numbers.ts'
import { shuffled } from '../random.ts'
import { type ByCategory, byCategory, type Category } from '../scheme/categories.ts'
import { type CategoryTable, columnOf, fromColumns } from '../scheme/category-table.ts'

interface WalkExample {
  pairs: Pairs
  /** From trees that never saw the page, since those that did leave the walk nothing to mend. */
  probabilities: CategoryTable
  accepted: (readonly Category[])[]
  weights: Float32Array
}

const TERMS = EDGE_TERMS.length
/** Per category: the logarithm of each term's weight, the slope, the bias. */
const START = [...EDGE_TERMS.map(() => Math.log(0.1)), 1, 0]
const WIDTH = START.length
const ROUNDS = 10
const BATCH = 10
const TERM_RATE = 0.25
const CALIBRATION_RATE = 0.025
/** Holds a weight near its start where the labels say nothing of it. */
const REGULARISATION = 0.0002

/** Solves `((1 - d)·D + d·L) x = source`, where L is the graph's Laplacian. The matrix is its own transpose. */
function solve(pairs: Pairs, terms: Float64Array, degrees: Float64Array, source: Float64Array): Float64Array {
  const values = source.map((value, block) => value / (degrees[block] * (1 - DAMPING)))
  const around = new Float64Array(values.length)
  for (let round = 0; round < ROUNDS; round++) {
    around.fill(0)
    addNeighbours(pairs, terms, values, around)
    for (let block = 0; block < values.length; block++)
      values[block] = (source[block] + DAMPING * around[block]) / (degrees[block] - DAMPING)
  }
  return values
}

/** Adds the gradient of one page's log loss, by the adjoint of its walks, and gives the page's weight. */
function addGradient(
  { pairs, probabilities, accepted, weights }: WalkExample,
  parameters: Float64Array,
  gradient: Float64Array,
): number {
  const { categories } = probabilities
  const walks = categories.map((category, index) => {
    const own = parameters.subarray(index * WIDTH)
    const terms = own.slice(0, TERMS).map(Math.exp)
    const degrees = new Float64Array(accepted.length).fill(1)
    addNeighbours(pairs, terms, degrees.slice(), degrees)
    const start = columnOf(probabilities, category).map((probability) => probability + LEAST_SHARE)
    const source = start.map((probability, block) => (1 - DAMPING) * degrees[block] * probability)
    const shares = solve(pairs, terms, degrees, source)
    const margins = shares.map((share) => own[TERMS] * Math.log(share) + own[TERMS + 1])
    return { terms, degrees, start, shares, margins }
  })
  const { cells } = fromColumns(categories, (category) => walks[categories.indexOf(category)].margins)
  const table = { categories, cells: softmax(cells, categories.length) }
  const scores = byCategory(categories, (category) => columnOf(table, category))
  const acceptedScores = accepted.map((own, block) => own.reduce((sum, each) => sum + (scores[each]?.[block] ?? 0), 0))
  for (const [index, { terms, degrees, start, shares }] of walks.entries()) {
    const at = index * WIDTH
    const category = categories[index]
    const pulls = shares.map((share, block) => {
      if (!weights[block]) return 0
      const target = accepted[block].includes(category) ? 1 / (acceptedScores[block] + Number.EPSILON) : 0
      const error = weights[block] * scores[category][block] * (1 - target)
      gradient[at + TERMS] += error * Math.log(share)
      gradient[at + TERMS + 1] += error
      return (error * parameters[at + TERMS]) / share
    })
    const adjoint = solve(pairs, terms, degrees, pulls)
    for (const [term, ends] of pairs.entries()) {
      let sum = 0
      for (let end = 0; end < ends.length; end++) {
        const block = ends[end]
        sum += adjoint[block] * ((1 - DAMPING) * start[block] + DAMPING * shares[ends[end ^ 1]] - shares[block])
      }
      gradient[at + term] += terms[term] * sum
    }
  }
  return weights.reduce((sum, weight) => sum + weight, 0)
}

/** Supervised random walks: edge weights and calibration by gradient descent, with Adam. */
export function fitGraphs(examples: WalkExample[], steps: number, random: () => number): ByCategory<GraphWeights> {
  const { categories } = examples[0].probabilities
  const parameters = Float64Array.from({ length: categories.length * WIDTH }, (_, at) => START[at % WIDTH])
  const means = new Float64Array(parameters.length)
  const squares = new Float64Array(parameters.length)
  let queue: WalkExample[] = []
  for (let step = 1; step <= steps; step++) {
    if (queue.length < BATCH) queue = shuffled(examples, random)
    const gradient = new Float64Array(parameters.length)
    const weight = queue.splice(0, BATCH).reduce((sum, example) => sum + addGradient(example, parameters, gradient), 1)
    for (let at = 0; at < parameters.length; at++) {
      const derivative = gradient[at] / weight + REGULARISATION * (parameters[at] - START[at % WIDTH])
      means[at] = 0.9 * means[at] + 0.1 * derivative
      squares[at] = 0.99 * squares[at] + 0.01 * derivative * derivative
      const learningRate = (1 - step / (steps + 1)) * (at % WIDTH < TERMS ? TERM_RATE : CALIBRATION_RATE)
      parameters[at] -=
        (learningRate * means[at]) / (1 - 0.9 ** step) / (Math.sqrt(squares[at] / (1 - 0.99 ** step)) + 1e-8)
    }
  }
  const rounded = (value: number): number => Number(value.toPrecision(3))
  return byCategory(categories, (_, index) => {
    const own = [...parameters.subarray(index * WIDTH, (index + 1) * WIDTH)]
    return {
      terms: own.slice(0, TERMS).map(Math.exp).map(rounded),
      slope: rounded(own[TERMS]),
      bias: rounded(own[TERMS + 1]),
    }
  })
}
