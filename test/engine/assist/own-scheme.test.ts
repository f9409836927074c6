import { describe, expect, it } from 'vitest'
import { adviceOf } from '../../../engine/assist/advice.ts'
import { pageDoubt } from '../../../engine/assist/doubt.ts'
import { sheetOf } from '../../../engine/assist/sheet.ts'
import { finishEvent } from '../../../engine/labels/label-events.ts'
import { withId, withName } from '../../../engine/labels/scheme-state.ts'
import { prepareRanking, segmentFor } from '../../../engine/methods/rank.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { list, segmentHtml } from '../../support/labelling.ts'

const { page } = segmentHtml(`${list('tags', ['Boats', 'Tides', 'Birds'])}<h1>The ferry</h1><p>It sails at noon.</p>`)
const schemeWith = (sparse, ...categories) => checkScheme({ sparse, categories }, 'It')

async function ranked(scheme, seeds = [], siteSeeds = []) {
  const ranker = await loadRanker({ scheme })
  const segmented = segmentFor(page, ranker)
  const prepared = prepareRanking(segmented, ranker)
  const advice = adviceOf(prepared, prepared.rank(), new Map(seeds), new Map(siteSeeds), scheme)
  const sheet = (...events) => {
    const stamped = events.map((event) => ({ ...event, id: '', time: '', labeller: { name: 'a', kind: 'person' } }))
    return sheetOf({ original: segmented, segmented, events: stamped, labeller: 'a', scheme, advice })
  }
  return { doubt: pageDoubt(prepared.rank(), scheme), sheet }
}

const shown = ({ verdicts }) => verdicts.slice(1).map(({ category }) => category)

describe('categories that no model knows', () => {
  it('predict nothing, and every block is asked about', async () => {
    const { doubt, sheet } = await ranked(schemeWith(false, 'tag', 'prose'))
    expect(sheet().verdicts.filter(({ kind, scores, doubtful }) => kind || scores || doubtful)).toEqual([])
    expect([doubt, sheet().questions.length]).toEqual([1, 5])
  })

  it.each([
    [false, undefined],
    [true, NONE],
  ])('spread from one label to its like alone (sparse: %s)', async (sparse, rest) => {
    const { sheet } = await ranked(schemeWith(sparse, 'tag', 'prose'), [[0, 'tag']])
    expect(shown(sheet())).toEqual(['tag', 'tag', rest, rest])
    expect(sheet().verdicts[0].scores).toBeUndefined()
  })

  it('are suggested on a finished sparse page only if they are newer than that', async () => {
    const scheme = schemeWith(true, 'prose', 'tag')
    const carried = [1, 2].map((block) => [block, { category: 'tag', likeness: 'Same place and content', given: true }])
    const { sheet } = await ranked(scheme, [], carried)
    expect(shown(sheet(finishEvent('p', scheme)))).toEqual([NONE, NONE, NONE, NONE])
    expect(shown(sheet(finishEvent('p', schemeWith(true, 'prose'))))).toEqual(['tag', 'tag', NONE, NONE])
  })
})

it('knows what a finished page was searched for after a renaming, and in a log of version 1', () => {
  const before = schemeWith(true, { id: 'cost', name: 'price' })
  const after = schemeWith(true, { id: 'cost', name: 'amount' }, { id: 'other', name: 'price' }, 'form')
  expect(withName(after, withId(before, finishEvent('p', before)))).toMatchObject({ among: ['amount'] })
  expect(withName(after, { type: 'status', page: 'p', status: 'done' })).toMatchObject({ among: ['form'] })
})
