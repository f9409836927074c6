import { sum } from '../numbers.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { type Example, hasGold } from './example.ts'

/** A main text says only which blocks are content, and says that roughly. */
const MAIN_TEXT_WEIGHT = 0.2
const GREATEST_WEIGHT = 4

type Labelled = Pick<Example, 'accepted' | 'weights'>

/** The fortieth teaser of a page teaches less than the first, so a category's weight on one page is damped. */
function damped({ accepted, weights }: Labelled): Float32Array {
  const totals = totalsOf([{ accepted, weights }])
  return weights.map((weight, block) => {
    const [category, other] = accepted[block]
    return other || category === NONE ? weight : weight * (((totals.get(category) ?? 0) + 5) / 30) ** -0.25
  })
}

/** The weight of the blocks that have this category and no other. */
function totalsOf(examples: Labelled[]): Map<Category, number> {
  const totals = new Map<Category, number>()
  for (const { accepted, weights } of examples)
    for (const [block, own] of accepted.entries())
      if (own.length === 1 && weights[block]) totals.set(own[0], (totals.get(own[0]) ?? 0) + weights[block])
  return totals
}

/** Gives each block's weight in training. Rare categories count for more, since each counts alike in the macro F1. */
export function classWeigher(examples: Example[]): (example: Example) => Float32Array {
  const totals = totalsOf(examples.filter(hasGold).map((example) => ({ ...example, weights: damped(example) })))
  const usual = sum([...totals.values()].map((total) => total * total)) / sum([...totals.values()])
  const rarity = (category: Category): number =>
    Math.min(GREATEST_WEIGHT, Math.max(1, usual / (totals.get(category) ?? usual)) ** 0.35 || 1)
  return (example) =>
    damped(example).map((weight, block) => {
      if (!hasGold(example)) return weight * MAIN_TEXT_WEIGHT
      const [category, other] = example.accepted[block]
      return other ? weight : weight * rarity(category)
    })
}
