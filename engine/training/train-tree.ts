import { FEATURES, RETIRED_COLUMNS } from '../features/features.ts'
import { shuffled } from '../random.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { type DecisionTree, growTree } from '../trees/decision-tree.ts'
import { type Example, hasGold } from './example.ts'

/** Of a page's blocks without a category, so many stand for all. */
const NEGATIVES_A_PAGE = 60

function rowsOf(example: Example, random: () => number): { example: Example; row: number; weight: number }[] {
  const { accepted, weights } = example
  const rows = [...accepted.keys()].filter((row) => accepted[row].length === 1 && weights[row])
  const negatives = rows.filter((row) => accepted[row][0] === NONE)
  const share = Math.min(1, NEGATIVES_A_PAGE / negatives.length)
  return [
    ...rows.flatMap((row) => (accepted[row][0] === NONE ? [] : { example, row, weight: weights[row] })),
    ...shuffled(negatives, random)
      .slice(0, NEGATIVES_A_PAGE)
      .map((row) => ({ example, row, weight: weights[row] / Math.sqrt(share) })),
  ]
}

/** The paper's baseline learns from the blocks that have one right answer. */
export function trainTree(examples: Example[], categories: readonly Category[], random: () => number): DecisionTree {
  const rows = examples.filter(hasGold).flatMap((example) => rowsOf(example, random))
  const width = FEATURES.length
  const features = new Float32Array(rows.length * width)
  for (const [at, { example, row }] of rows.entries())
    features.set(example.table.cells.subarray(row * width, (row + 1) * width), at * width)
  for (const column of RETIRED_COLUMNS) for (const at of rows.keys()) features[at * width + column] = 0
  const tree = growTree({
    features,
    width,
    classes: rows.map(({ example, row }) => categories.indexOf(example.accepted[row][0])),
    classCount: categories.length,
    weights: rows.map(({ weight }) => weight),
  })
  return JSON.parse(
    JSON.stringify(tree, (key, value) =>
      key === 'weights' ? value.map((weight: number) => Number(weight.toPrecision(3))) : value,
    ),
  )
}
