import { expect, it } from 'vitest'
import { LIKENESSES } from '../../../engine/features/likeness.ts'
import { SEED_MEASURES } from '../../../engine/methods/learned/seed-edges.ts'
import { seededRandom } from '../../../engine/random.ts'
import { fitSeedWeights } from '../../../engine/training/fit-seed-weights.ts'

const SIZE = 60
const categories = ['a', 'b', 'c']

/** Blocks of one look have one category. Their first words and lists are drawn by lot. */
function randomPage(random) {
  const draw = (kinds) => Int32Array.from({ length: SIZE }, () => 1 + Math.floor(random() * kinds))
  const keys = { 'Same look': draw(6), 'Same first word': draw(6), 'Same list': draw(2) }
  return {
    keys: {
      keys: LIKENESSES.map((likeness) => keys[likeness] ?? new Int32Array(SIZE)),
      sorts: new Int32Array(SIZE),
      builds: new Int32Array(SIZE),
      letters: new Float32Array(SIZE).fill(15),
    },
    probabilities: { categories, cells: new Float64Array(3 * SIZE).fill(1 / 3) },
    accepted: Array.from(keys['Same look'], (look) => [categories[look % 3]]),
  }
}

it('gives weight to a likeness that tells the category, and none to one that does not', () => {
  const random = seededRandom(1)
  const pages = Array.from({ length: 12 }, () => randomPage(random))
  const weights = fitSeedWeights(pages, { margin: 0 }, random)
  const weightOf = (measure) => weights[SEED_MEASURES.indexOf(measure)]
  expect(weightOf('Same look')).toBeGreaterThan(2)
  expect(weightOf('Same first word')).toBeLessThan(0.3)
  expect(weightOf('Same form')).toBe(0)
})
