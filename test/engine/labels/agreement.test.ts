import { describe, expect, it } from 'vitest'
import { agreementOf as agreementUnder, disagreementsOf } from '../../../engine/labels/agreement.ts'
import { layersOf } from '../../../engine/labels/resolve.ts'
import { LEFT_OUT } from '../../../engine/scheme/categories.ts'
import { CATEGORIES, PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'

const agreementOf = (pages, options?) => agreementUnder(pages, PAPER_SCHEME, options)

/** A row for each labeller, with a key 1–5 or a dot for each leaf. */
function layers(rows, extra = {}) {
  const events = Object.entries(rows).flatMap(([name, row]) =>
    [...row].map((key, leaf) => ({
      type: name === 'gold' ? 'settle' : 'label',
      anchor: { leaves: [leaf, leaf + 1] },
      category: CATEGORIES[key - 1] ?? null,
      origin: 'given',
      labeller: { name, kind: 'person' },
      ...extra[name],
    })),
  )
  return layersOf(events, Object.values(rows)[0].length)
}

describe('published examples', () => {
  it('gives the alpha of Krippendorff (2011) for four observers, twelve units and missing values', () => {
    const page = layers({ a: '123321412...', b: '1233224125.3', c: '.3332342251.', d: '12332441251.' })
    expect(agreementOf([page])).toMatchObject({ leaves: 11, alpha: expect.closeTo(0.743, 3) })
  })

  it('gives the alpha of the example with three coders and fifteen units', () => {
    const page = layers({ a: '.....34121133.3', b: '1.213343.......', c: '..21344.21133.4' })
    expect(agreementOf([page]).alpha).toBeCloseTo(0.691358, 6)
  })

  it('gives the kappa of the example with two readers of fifty proposals', () => {
    const a = '1'.repeat(25) + '2'.repeat(25)
    const b = '1'.repeat(20) + '2'.repeat(5) + '1'.repeat(10) + '2'.repeat(15)
    const [pair] = agreementOf([layers({ a, b })]).pairs
    expect(pair).toMatchObject({
      observed: 0.7,
      kappa: 0.4,
      kappaByCategory: { content: 0.4, related: 0.4, form: null },
    })
    expect(pair.confusion.slice(0, 2)).toEqual([
      [20, 5, 0, 0, 0],
      [10, 15, 0, 0, 0],
    ])
  })
})

it('gives for one category what the data gives with the other categories made one', () => {
  const rows = { a: '123321412...', b: '1233224125.3', c: '.3332342251.' }
  const folded = Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, row.replace(/[345]/g, '1')]))
  const [whole, binary] = [agreementOf([layers(rows)]), agreementOf([layers(folded)])]
  expect(whole.alphaByCategory.related).toBeCloseTo(binary.alpha, 12)
  expect(whole.pairs.map((pair) => pair.kappaByCategory.related)).toEqual(binary.pairs.map((pair) => pair.kappa))
})

it('has no coefficient where only one category was used', () => {
  expect(agreementOf([layers({ a: '111', b: '111' })])).toMatchObject({ alpha: null, pairs: [{ kappa: null }] })
})

it('leaves out models unless asked, and accepted predictions if asked', () => {
  const accepted = { origin: 'accepted' }
  const page = layers(
    { a: '12', b: '12', m: '21' },
    { a: accepted, b: accepted, m: { labeller: { name: 'm', kind: 'model' } } },
  )
  expect(agreementOf([page])).toMatchObject({ alpha: 1, accepted: 2 })
  expect(agreementOf([page], { models: true }).pairs).toHaveLength(3)
  expect(agreementOf([page], { givenOnly: true }).leaves).toBe(0)
})

it('lists runs of disagreement, and settling changes no coefficient', () => {
  const rows = { a: '11111.1', b: '1223312' }
  const settled = layers({ ...rows, gold: '.2.....' })
  expect(disagreementsOf(layers(rows)).map(({ leaves }) => leaves.join())).toEqual(['1,3', '3,5', '6,7'])
  expect(disagreementsOf(settled).map(({ gold }) => gold)).toEqual(['related', undefined, undefined, undefined])
  expect(agreementOf([settled])).toEqual(agreementOf([layers(rows)]))
})

describe('under a sparse scheme', () => {
  const scheme = checkScheme({ sparse: true, categories: [{ name: 'price' }, { name: 'constructor' }] }, 'It')
  const by = (name) => ({ labeller: { name, kind: 'person' }, time: '1', origin: 'given' })
  const label = (name, leaf, category) => ({
    type: 'label',
    anchor: { leaves: [leaf, leaf + 1] },
    category,
    ...by(name),
  })
  const done = (name, among = ['price', 'constructor']) => ({
    type: 'status',
    status: 'done',
    sparse: true,
    among,
    ...by(name),
  })
  const prices = [label('a', 0, 'price'), label('b', 0, 'price'), label('a', 1, 'price')]

  it('counts negatives once a page is finished, and gives a figure that they cannot raise', () => {
    const figures = (leaves) => agreementUnder([layersOf([...prices, done('a'), done('b')], leaves)], scheme)
    expect(figures(100)).toMatchObject({ categories: ['price', 'constructor', null], leaves: 100, negatives: 98 })
    expect(figures(100).pairs[0].confusion).toEqual([
      [1, 0, 1],
      [0, 0, 0],
      [0, 0, 98],
    ])
    expect([3, 100].map((leaves) => figures(leaves).pairs[0].positive)).toEqual([2 / 3, 2 / 3])
    expect(agreementUnder([layersOf([...prices, done('a')], 100)], scheme).leaves).toBe(1)
  })

  it('finds no dispute where one left a leaf out, or finished before the category was there', () => {
    const more = [
      label('b', 1, LEFT_OUT),
      label('a', 2, 'constructor'),
      label('a', 3, LEFT_OUT),
      label('b', 3, LEFT_OUT),
    ]
    const page = layersOf([...prices, ...more, done('a'), done('b', ['price'])], 5)
    expect(agreementUnder([page], scheme)).toMatchObject({ leaves: 2, alpha: 1 })
    expect(disagreementsOf(page)).toEqual([])
  })
})
