import { CATEGORIES } from '../../scheme/categories.ts'
import { type DecisionTree, treeScores } from '../../trees/decision-tree.ts'
import { rowCount, type Table } from '../../trees/forest.ts'

/** Method `tree`: five scores to a block, one block after another. */
export function scoresByTree(tree: DecisionTree, table: Table): Float64Array {
  const scores = new Float64Array(rowCount(table) * CATEGORIES.length)
  for (let row = 0; row < rowCount(table); row++)
    scores.set(treeScores(tree, table.cells, row * table.width), row * CATEGORIES.length)
  return scores
}
