import { describe, expect, it } from 'vitest'
import { tallyOf } from '../../../engine/evaluation/tally.ts'
import { finishEvent, labelEvents } from '../../../engine/labels/label-events.ts'
import { blockLabels, seedsOf } from '../../../engine/labels/resolve.ts'
import { truthOf } from '../../../engine/labels/truth.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { blockGold } from '../../../engine/training/example.ts'
import { goldOf } from '../../../engine/training/gold.ts'

const schemeWith = (sparse, ...names) => checkScheme({ sparse, categories: names.map((name) => ({ name })) }, 'It')
const [prices, widened] = [schemeWith(true, 'price'), schemeWith(true, 'price', 'maker')]
const page = parsePage('<h1>Kettle</h1><p>Brightware<br>£20</p>', 'https://shop.example/')
const segmented = segmentPage(page, prices)
const label = (block, category) => labelEvents('p', page, segmented.blocks[block].leaves, category)[0]
const by = (name, ...events) => events.map((event) => ({ ...event, labeller: { name, kind: 'person' } }))
const truth = (...events) =>
  truthOf(
    page,
    events.flat().map((event, at) => ({ ...event, id: `${at}`, time: new Date(at).toISOString() })),
  )
const said = (...events) => blockLabels(segmented, truth(...events)).map((each) => each?.category)
const done = by('a', label(2, 'price'), finishEvent('p', prices))

describe('a finished page', () => {
  it('has negatives wherever it has no label, under a sparse scheme alone', () => {
    expect(said(done)).toEqual([NONE, NONE, 'price'])
    expect(said(by('a', finishEvent('p', prices)))).toEqual([NONE, NONE, NONE])
    for (const last of [[], finishEvent('p', schemeWith(false, 'price'))])
      expect(said(by('a', ...[label(2, 'price'), last].flat()))).toEqual([undefined, undefined, 'price'])
  })

  it('loses them when it is skipped after all', () => {
    expect(said(done, by('a', { type: 'status', page: 'p', status: 'skipped' }))[0]).toBeUndefined()
  })

  it('seeds with neither them nor what is left out', () => {
    const labels = blockLabels(segmented, truth(by('a', label(1, LEFT_OUT)), done))
    expect(labels[1].category).toBe(LEFT_OUT)
    expect([...seedsOf(labels)]).toEqual([[2, 'price']])
  })

  it('disputes a colleague’s label, unless that is of a newer category or leaves the leaf out', () => {
    expect(said(done, by('b', label(0, 'price'), label(1, 'maker'), label(2, LEFT_OUT)))).toEqual([
      undefined,
      'maker',
      'price',
    ])
  })

  it('says nothing of a category that is added later, until it is finished again', () => {
    const gold = (...events) => goldOf(segmented, truth(...events), widened)
    expect(gold(done).map(({ unasked }) => unasked)).toEqual([['maker'], ['maker'], undefined])
    const wrong = (own) => tallyOf(['price', 'maker'], blockGold(segmented, own), ['price', 'maker', 'price']).wrong
    expect([...wrong(gold(done))]).toEqual([1, 0])
    expect([...wrong(gold(done, by('a', finishEvent('p', widened))))]).toEqual([1, 1])
  })

  it('gives no negatives to a scheme that is no longer sparse', () => {
    expect(goldOf(segmented, truth(done), schemeWith(false, 'price'))).toMatchObject([{ accepted: ['price'] }])
  })
})
