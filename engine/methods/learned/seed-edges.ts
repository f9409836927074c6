import { LIKENESSES, type LikenessKeys } from '../../features/likeness.ts'
import type { Seeds } from '../../graph/graph.ts'
import { type Category, NONE } from '../../scheme/categories.ts'
import { type CategoryTable, topsOf } from '../../scheme/category-table.ts'

/** What else bears on an edge from a seed to a block, beside the ways in which they are alike. */
export const CIRCUMSTANCES = [
  'Any edge',
  'The label confirms the seed’s prediction',
  'The label is the block’s prediction',
  'The two had different predictions',
  'The label is less likely for the block than for the seed',
  'The label is likelier for the block than for the seed',
  'The two are of different sorts',
  'Their items are built differently',
  'How far apart they are',
  'How different their lengths are',
  'How long the block is',
  'The label is “no category”',
  'The two are only loosely alike',
  'How unlikely the label is for a block that is only loosely like the seed',
] as const

/** The logarithm of an edge's weight is the sum of its measures, each times its learned weight. */
export const SEED_MEASURES: readonly string[] = [...LIKENESSES, ...CIRCUMSTANCES]

/** A block with a seed that it is like. */
export interface SeedPair {
  seed: number
  block: number
  /** For each of `SEED_MEASURES`. */
  measures: number[]
}

/** Below this, a model says only that it is sure, and a category that it does not know is no less likely. */
const LEAST_PROBABILITY = 0.003

/** Blocks that are alike in these ways go together, however sure the model was of them all. */
const CLOSE = (['Same text', 'Same link or control in a list’s items'] as const).map((each) => LIKENESSES.indexOf(each))

/** For each likeness, the nearest seed before and the nearest after, so that edges grow with the page and no faster. */
function nearestSeeds(keys: Int32Array[], isSeed: (block: number) => boolean): (Set<number> | undefined)[] {
  const size = keys[0].length
  const found = new Array<Set<number> | undefined>(size)
  for (const own of keys)
    for (const forward of [true, false]) {
      const last = new Int32Array(size + 1).fill(-1)
      for (let step = 0; step < size; step++) {
        const block = forward ? step : size - 1 - step
        if (!own[block]) continue
        if (isSeed(block)) last[own[block]] = block
        else if (last[own[block]] >= 0) found[block] = (found[block] ?? new Set<number>()).add(last[own[block]])
      }
    }
  return found
}

/** Finds and measures the pairs that edges may join. `probabilities` are the model's, without seeds. */
export function seedPairer(
  { keys, sorts, builds, badged, letters }: LikenessKeys,
  probabilities: CategoryTable,
  advertising: readonly Category[],
): (seeds: Seeds) => SeedPair[] {
  const { categories, cells } = probabilities
  const predicted = topsOf(probabilities)
  const logOf = (block: number, label: Category): number =>
    Math.log(cells[block * categories.length + categories.indexOf(label)] + LEAST_PROBABILITY)
  const isClose = (seed: number, block: number, label: Category): boolean => {
    // A paid item is made to look like the others in its list, so only a badge tells its like.
    const isPaidItem = builds[seed] > 0 && (advertising.includes(label) || advertising.includes(predicted[seed]))
    if (isPaidItem && !(badged[seed] && builds[block] === builds[seed])) return false
    return CLOSE.some((term) => keys[term][block] > 0 && keys[term][block] === keys[term][seed])
  }
  const measure = (seed: number, block: number, label: Category): number[] => {
    const gap = logOf(block, label) - logOf(seed, label)
    const [length, seedLength] = [block, seed].map((each) => Math.log(5 + letters[each]))
    return [
      ...keys.map((own) => +(own[block] > 0 && own[block] === own[seed])),
      1,
      +(label === predicted[seed]),
      +(label === predicted[block]),
      +(predicted[block] !== predicted[seed]),
      Math.max(0, -gap),
      Math.max(0, gap),
      +(sorts[block] !== sorts[seed]),
      +(builds[block] !== builds[seed]),
      Math.log(Math.abs(block - seed)) / 2,
      Math.abs(length - seedLength),
      length - 3,
      +(label === NONE),
      +!isClose(seed, block, label),
      isClose(seed, block, label) ? 0 : -logOf(block, label) / 3,
    ]
  }
  return (seeds) =>
    nearestSeeds(keys, (block) => categories.includes(seeds.get(block) ?? '')).flatMap((near, block) =>
      seeds.has(block)
        ? []
        : [...(near ?? [])].map((seed) => ({
            seed,
            block,
            measures: measure(seed, block, seeds.get(seed) as Category),
          })),
    )
}

/** Against 1 for the block's own prediction. */
export function pairWeight({ measures }: SeedPair, weights: readonly number[]): number {
  let logWeight = 0
  for (let at = 0; at < measures.length; at++) logWeight += measures[at] * weights[at]
  return Math.exp(logWeight)
}
