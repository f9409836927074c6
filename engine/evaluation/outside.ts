import { groupBy } from '../group-by.ts'
import { type OutsidePage, outsideByNode } from '../page/outside.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { blockGold } from '../training/example.ts'
import type { GoldNode } from '../training/labelled-page.ts'
import type { AnsweredGold } from './tally.ts'

/** Gold with what another program says of each node, so that its own segmentation is scored and not ours. */
export function answeredGold(segmented: SegmentedPage, gold: GoldNode[], { blocks }: OutsidePage): AnsweredGold[] {
  const { page } = segmented
  const owners = outsideByNode(
    page,
    blocks.filter(({ category }) => category !== undefined),
  )
  const saidOf = ({ node }: GoldNode): Category =>
    node < 0 ? NONE : (owners.slice(node, page.nodes[node].end).find(Boolean)?.category ?? NONE)
  const counted = gold.filter(({ accepted }) => !accepted.includes(LEFT_OUT))
  return [...groupBy(counted, saidOf)].flatMap(([said, own]) =>
    blockGold(segmented, own).map((each) => ({ ...each, said })),
  )
}
