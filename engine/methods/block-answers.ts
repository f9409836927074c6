import { blockLabels, type LeafLabels } from '../labels/resolve.ts'
import { sum } from '../numbers.ts'
import { type ByCategory, byCategory, type Category, LEFT_OUT } from '../scheme/categories.ts'
import { roleOf } from '../scheme/roles.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'
import { schemeFor } from './method.ts'
import { methodsFor, type PreparedRanking, prepareRanking, type Ranker, segmentFor } from './rank.ts'

/** What a ranker and the labels say of an ordinary block, in the scheme's own categories. */
export interface BlockAnswer {
  /** Never `LEFT_OUT`: the prediction stands for such a block. */
  category: Category
  /** They sum to 1 under every method. */
  shares: ByCategory<number>
  label?: Category
  /** Its ids among the scheme's blocks, which are its leaves under a sparse scheme. The first speaks for it. */
  members: number[]
}

/** A page in the blocks of the ranker's scheme, made ready. */
export interface PreparedPage {
  segmented: SegmentedPage
  prepared: PreparedRanking
}

export const isDecided = ({ label }: Pick<BlockAnswer, 'label'>): boolean => label !== undefined && label !== LEFT_OUT

export function sharesOf(scores: ByCategory<number>): ByCategory<number> {
  const total = sum(Object.values(scores)) || 1
  return byCategory(Object.keys(scores), (category) => scores[category] / total)
}

function preparePage(ordinary: SegmentedPage, ranker: Ranker): PreparedPage {
  const usable = methodsFor(schemeFor(ranker))
  const { name: method } = usable.find(({ name }) => name === ranker.method) ?? usable[0]
  const segmented = schemeFor(ranker).sparse ? segmentFor(ordinary.page, ranker) : ordinary
  return { segmented, prepared: prepareRanking(segmented, { ...ranker, method }) }
}

/** By the ids of `ordinary`'s blocks. A method that cannot answer in the scheme gives way to one that can. */
export function blockAnswers(
  ordinary: SegmentedPage,
  ranker: Ranker,
  leafLabels: LeafLabels = new Map(),
  { segmented, prepared }: PreparedPage = preparePage(ordinary, ranker),
): BlockAnswer[] {
  const labels = blockLabels(segmented, leafLabels).map((label) => ({ label: label?.category }))
  const seeds = new Map(labels.flatMap((own, id) => (own.label && isDecided(own) ? [[id, own.label] as const] : [])))
  const { categories, scores } = prepared.rank(seeds)
  const owners = new Map(segmented.blocks.flatMap((block) => block.leaves.map((leaf) => [leaf, block])))
  const isContent = ({ id }: Block): boolean => roleOf(schemeFor(ranker), categories[id]) === 'content'
  // A label outweighs a prediction, and one piece of the main text outweighs whatever shares its block.
  const byWeight = (a: Block, b: Block): number =>
    +seeds.has(b.id) - +seeds.has(a.id) || +isContent(b) - +isContent(a) || b.text.length - a.text.length
  return ordinary.blocks.map(({ leaves }) => {
    const members = [...new Set(leaves.flatMap((leaf) => owners.get(leaf) ?? []))].sort(byWeight).map(({ id }) => id)
    const [speaker] = members
    return { category: categories[speaker], shares: sharesOf(scores[speaker]), ...labels[speaker], members }
  })
}
