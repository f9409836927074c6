import { describe, expect, it } from 'vitest'
import { adviceOf } from '../../../engine/assist/advice.ts'
import { bannerAround } from '../../../engine/assist/banner.ts'
import { sheetOf } from '../../../engine/assist/sheet.ts'
import type { Ranking } from '../../../engine/graph/graph.ts'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { byCategory, type Category } from '../../../engine/scheme/categories.ts'
import { CATEGORIES, PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { list, segmentHtml, textsOf } from '../../support/labelling.ts'

const page = segmentHtml(`${list('menu', ['Home', 'Town'])}<main><p>One.</p><p>Two.</p><p>Three.</p></main>`)

function ranking(...blocks: [Category, number][]): Ranking {
  const scores = blocks.map(([top, share]) =>
    byCategory(CATEGORIES, (each) => (each === top ? share : each === 'form' ? 1 - share : 0)),
  )
  return { method: 'learned', categories: blocks.map(([top]) => top), scores }
}

const plain = ranking(['related', 0.7], ['related', 0.65], ['content', 0.99], ['content', 0.55], ['content', 0.99])

function advise(own = new Map(), carried = new Map(), seeded = plain, bySite = plain) {
  return adviceOf({ rank: (seeds) => (seeds ? seeded : bySite) }, plain, own, carried, PAPER_SCHEME)
}

function labelled(name, block, category) {
  const stamp = { id: name, labeller: { name, kind: 'person' }, time: '' } as const
  return labelEvents('page', page.page, page.blocks[block].nodes, category).map((event) => ({ ...event, ...stamp }))
}

const sheet = (events, advice) =>
  sheetOf({ original: page, segmented: page, events, labeller: 'labeller-a', scheme: PAPER_SCHEME, advice })
const questions = (...given: Parameters<typeof sheet>) =>
  sheet(...given).questions.map(({ blocks }) => textsOf(page, blocks).join(' '))

describe('a labeller’s sheet', () => {
  it('asks first about the part with most doubt in all, and about each part once', () => {
    expect(questions([], advise())).toEqual(['Home Town', 'Two.'])
    expect(questions(labelled('labeller-a', 0, 'navigation'), advise())).toEqual(['Two.', 'Town'])
  })

  it('without advice, tells nothing and asks in the page’s order', () => {
    const events = [...labelled('labeller-a', 1, 'navigation'), ...labelled('labeller-b', 2, 'content')]
    expect(questions(events, undefined)).toEqual(['Home', 'One.', 'Two.', 'Three.'])
    expect(sheet(events, undefined).verdicts[2]).toEqual({ doubtful: false, hidden: false })
  })

  it('tells labels, suggestions and predictions apart, and counts only the first as labels', () => {
    const seeded = ranking(
      ['navigation', 1],
      ['navigation', 0.9],
      ['content', 0.99],
      ['content', 0.55],
      ['advertisement', 1],
    )
    const advice = advise(
      new Map([[0, 'navigation']]),
      new Map([[4, { category: 'advertisement', given: true }]]),
      seeded,
      { ...plain, categories: plain.categories.with(4, 'advertisement') },
    )
    const { verdicts, labels } = sheet(labelled('labeller-a', 0, 'navigation'), advice)
    expect(verdicts.map(({ kind, category, spread }) => [kind, category, spread].join(' ').trim())).toEqual([
      'label navigation',
      'suggestion navigation page',
      'prediction content',
      'prediction content',
      'suggestion advertisement site',
    ])
    expect([...labels.keys()]).toEqual(page.blocks[0].leaves)
  })

  it('keeps a label whatever the site suggests', () => {
    const advice = advise(new Map([[0, 'form']]), new Map([[0, { category: 'advertisement', given: true }]]))
    expect(sheet(labelled('labeller-a', 0, 'form'), advice).verdicts[0]).toMatchObject({
      kind: 'label',
      category: 'form',
    })
  })
})

describe('the banner around a node', () => {
  it('is the fixed box with its backdrop, but never the whole page or a part of its flow', () => {
    const { page: placed, blocks } = segmentHtml(`<div id="app"><p>One.</p><p>Two.</p>
      <div id="veil"></div><div id="banner"><div id="inner"><p>Cookies?</p></div></div></div>`)
    for (const node of placed.nodes.filter(({ attrs }) => attrs.id)) {
      const style = { position: node.attrs.id === 'inner' ? 'absolute' : 'fixed', background: 'grey' }
      Object.assign(node, { style, rect: [0, 0, 1280, 800] })
    }
    const around = (block) => bannerAround(placed, blocks[block].leaves[0]).map((id) => placed.nodes[id].attrs.id)
    expect([around(2), around(0)]).toEqual([['banner', 'veil'], []])
  })
})
