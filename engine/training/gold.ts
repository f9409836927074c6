import type { Label, LeafLabels } from '../labels/resolve.ts'
import { isSilentOn } from '../labels/truth.ts'
import { remembered } from '../remembered.ts'
import { LEFT_OUT } from '../scheme/categories.ts'
import { answersOf, type Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { type GoldNode, PAGE_WEIGHT } from './labelled-page.ts'

/**
 * A page's labels as training and scores take them; empty if none says anything in this scheme. The leaves of one
 * block weigh 1 together, and less on a long page unless the scheme is sparse, where length only adds negatives.
 */
export function goldOf({ blocks }: SegmentedPage, labels: LeafLabels, scheme: Scheme): GoldNode[] {
  const answers = answersOf(scheme)
  const goldFor = remembered((label: Label): Pick<GoldNode, 'accepted' | 'unasked'>[] => {
    const accepted = [label.category]
    if (label.category === LEFT_OUT) return [{ accepted }]
    if (!answers.includes(label.category)) return []
    const unasked = answers.filter((category) => isSilentOn(label, category))
    return [unasked.length ? { accepted, unasked } : { accepted }]
  })
  const labelled = blocks.filter(({ leaves }) => leaves.some((leaf) => labels.has(leaf)))
  const weight = scheme.sparse ? 1 : Math.min(1, PAGE_WEIGHT / labelled.length)
  const gold = labelled.flatMap(({ leaves }) =>
    leaves.flatMap((node) => {
      const label = labels.get(node)
      const origin = label?.origin === 'accepted' && { predicted: true }
      return label ? goldFor(label).map((own) => ({ node, ...own, ...origin, weight: weight / leaves.length })) : []
    }),
  )
  return gold.some(({ accepted }) => accepted[0] !== LEFT_OUT) ? gold : []
}
