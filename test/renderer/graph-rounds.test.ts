import { expect, it } from 'vitest'
import { BASE, inspect } from '../../engine/inspect/inspection.ts'
import { loadRanker } from '../../main/ranking/ranker.ts'
import { categoriesIn, changesOf, roundsOf, scalingNote } from '../../renderer/screens/graphs/rounds.ts'
import { analysisOf } from '../../renderer/screens/graphs/work/analysis.ts'
import { pageOf, STORY } from '../support/ranked-pages.ts'

const ranker = await loadRanker({ method: 'learned' })
const plain = analysisOf(inspect(pageOf(STORY), ranker), [])
const seeded = analysisOf(inspect(pageOf(STORY), ranker, new Map([[8, 'advertisement']])), [])

it('plays the rounds of the walk that is shown, and of the longest for all', () => {
  const own = plain.categories.map((name) => plain.walks[name].rounds)
  expect(new Set(own).size).toBeGreaterThan(1)
  expect(plain.categories.map((name) => roundsOf(plain, name))).toEqual(own)
  expect([roundsOf(plain, '(all)'), roundsOf(plain, BASE)]).toEqual([Math.max(...own), plain.walks[BASE].rounds])
})

it('ends in the categories of the ranking', () => {
  expect(categoriesIn(seeded, undefined)).toEqual(seeded.ranking.categories)
})

it('charts each walk so that it ends where it first gets under the threshold', () => {
  for (const analysis of [plain, seeded])
    for (const name of analysis.categories) {
      const under = changesOf(analysis, name).findIndex((change) => change < analysis.threshold)
      expect(under + 1).toBe(analysis.walks[name].rounds)
    }
  expect([plain, seeded].map((analysis) => scalingNote(analysis) !== '')).toEqual([false, true])
})
