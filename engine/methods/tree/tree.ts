import { inputOf, type PageInput } from '../../features/input.ts'
import { surveyPage } from '../../features/survey.ts'
import { partFor } from '../../model/model.ts'
import { byBlock, type CategoryTable, emptyTable, rowOf, topsOf, translated } from '../../scheme/category-table.ts'
import { answersOf } from '../../scheme/scheme.ts'
import { treeScores } from '../../trees/decision-tree.ts'
import { rowCount } from '../../trees/forest.ts'
import { type MethodDefinition, type Ranker, schemeFor, withoutSpreading } from '../method.ts'

function scores({ table, hasLayout }: PageInput, ranker: Omit<Ranker, 'method'>): CategoryTable {
  const { stages } = ranker.model
  const stage = stages.findLast((each) => each[partFor(hasLayout)].tree) ?? stages[0]
  const own = emptyTable(answersOf(stage.scheme), rowCount(table))
  const { tree = { weights: own.categories.map(() => 1) } } = stage[partFor(hasLayout)]
  for (let row = 0; row < rowCount(table); row++) rowOf(own, row).set(treeScores(tree, table.cells, row * table.width))
  return translated(own, stage.scheme, schemeFor(ranker))
}

export const TREE: MethodDefinition = {
  name: 'tree',
  description: 'One decision tree, the paper’s baseline',
  offers: { graphs: false, probabilities: true, schemes: true },
  settings: ['words'],
  scores,
  prepare: (segmented, ranker) => ({
    rank: withoutSpreading(() => {
      const table = scores(inputOf(surveyPage(segmented, ranker.settings.words)), ranker)
      return { method: 'tree', categories: topsOf(table), scores: byBlock(table) }
    }),
  }),
}
