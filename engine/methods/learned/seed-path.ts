import type { CategoryGraph, SeedPath, Seeds, SiteSeeds } from '../../graph/graph.ts'
import type { Category } from '../../scheme/categories.ts'

const TERMS_NAMED = 3

/**
 * Goes back from a block along the edges that brought it most of what seeds added to its share of a category, until it
 * meets a label. `gains` is that addition, by block. Undefined if no label of that category reaches the block.
 */
export function seedPath(
  graph: Pick<CategoryGraph, 'edgesFrom' | 'terms'>,
  gains: Float64Array,
  { block, category }: { block: number; category: Category },
  seeds: Seeds,
  siteSeeds: SiteSeeds,
): SeedPath | undefined {
  const steps: SeedPath['steps'] = []
  for (let at = block; ; ) {
    const site = seeds.has(at) ? undefined : siteSeeds.get(at)
    if (seeds.get(at) === category) return { category, steps: [{ block: at, terms: [] }, ...steps] }
    if (site?.category === category) return { category, site, steps: [{ block: at, terms: [site.likeness] }, ...steps] }
    const isNew = (target: number): boolean => target !== at && steps.every((step) => step.block !== target)
    const [edge] = graph
      .edgesFrom(at)
      .filter(({ target }) => isNew(target) && (gains[target] > gains[at] || seeds.get(target) === category))
      .sort((a, b) => b.weight * gains[b.target] - a.weight * gains[a.target])
    if (!edge) return undefined
    const terms = [...edge.parts.keys()]
      .filter((term) => edge.parts[term])
      .sort((a, b) => edge.parts[b] - edge.parts[a])
    steps.unshift({ block: at, terms: terms.slice(0, TERMS_NAMED).map((term) => graph.terms[term]) })
    at = edge.target
  }
}
