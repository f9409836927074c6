import { EDGE_TERMS } from '../../features/edges.ts'
import { type GraphWeights, type Model, partFor } from '../../model/model.ts'
import { type ByCategory, type Category, NONE } from '../../scheme/categories.ts'
import { counterpart, type Scheme } from '../../scheme/scheme.ts'

/** How the graphs of all categories are weighted. */
export interface LearnedGraphs {
  graphs: ByCategory<GraphWeights>
  /** The own terms whose weights follow those of `EDGE_TERMS`. */
  ownTerms: string[]
}

/** For a category whose edges were not learned: light, so that the walk only settles close calls. */
const UNLEARNED_TERM = 0.002

/** Gives each category's weights. The unlearned share one object, and so one graph. */
export function weigher({ graphs, ownTerms }: LearnedGraphs): (category: Category) => GraphWeights {
  const unlearned = { terms: [...EDGE_TERMS, ...ownTerms].map(() => UNLEARNED_TERM), slope: 1, bias: 0 }
  return (category) => (Object.hasOwn(graphs, category) ? graphs[category] : unlearned)
}

/** Those of the last stage that has any, under the names of `scheme`. */
export function learnedGraphs({ stages }: Model, scheme: Scheme, hasLayout: boolean): LearnedGraphs {
  const stage = stages.findLast((each) => each[partFor(hasLayout)].graphs)
  const graphs = stage?.[partFor(hasLayout)].graphs ?? {}
  const named = (stage?.scheme.categories ?? []).toReversed().map((own) => [counterpart(scheme, own), own.name])
  return {
    graphs: Object.fromEntries(
      [...named, [NONE, NONE]].flatMap(([name, own = '']) =>
        name === undefined || !Object.hasOwn(graphs, own) ? [] : [[name, graphs[own]]],
      ),
    ),
    ownTerms: stage?.own?.terms ?? [],
  }
}
