import { describe, expect, it } from 'vitest'
import { FEATURES, featuresOf } from '../../../engine/features/features.ts'
import { walk } from '../../../engine/graph/walk.ts'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { byCategory } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { articleHtml, paragraph, siteUrl, times } from '../../support/labelled-sites.ts'

const ranker = await loadRanker()

function prepare(html, choices = {}) {
  const segmented = segmentPage(parsePage(html, siteUrl(0)))
  const find = (pattern) => segmented.blocks.filter(({ text }) => pattern.test(text)).map(({ id }) => id)
  return { find, ...prepareRanking(segmented, { ...ranker, ...choices }) }
}

const kinds = ({ categories }, blocks) => [...new Set(blocks.map((block) => categories[block]))]

const teaser = (index, name, badge = '') =>
  `<li class="card"><a href="/boots/walking-boot-for-hills-${index}"><img src="${index}.jpg" width="200" height="200"></a>${badge}
   <h3><a href="/boots/walking-boot-for-hills-${index}">${name} walking boot for wet hills, model ${index}</a></h3><p>£${80 + index}.00</p></li>`

const listing = (badge) =>
  `<title>Boots</title><main><h1>Boots</h1><ul>${times(12, (index) => (index % 4 === 1 ? teaser(index, 'Marked', badge) : teaser(index, 'Plain')))}</ul></main>`

describe('method learned', () => {
  it('tells the parts of an article apart', () => {
    const { find, rank } = prepare(articleHtml(0))
    const patterns = [/^The ferry opened/, /^Why the/, /^Section|^Privacy/, /^Go$/]
    expect(patterns.map((pattern) => kinds(rank(), find(pattern)))).toEqual([
      ['content'],
      ['related'],
      ['navigation'],
      ['form'],
    ])
  })

  it('finds no advertisement or form on a page without any, though each walk’s ranks sum to 1', () => {
    const { rank } = prepare(`<h1>Ferry</h1>${times(8, (line) => `<p>${paragraph('ferry', line)}</p>`)}`)
    for (const scores of rank().scores) {
      expect(scores.advertisement + scores.form).toBeLessThan(0.1)
      expect(Object.values(scores).reduce((sum, score) => sum + score)).toBeCloseTo(1)
    }
  })

  it.each(['Sponsored', 'Anzeige', '广告'])('takes just the items captioned “%s” for advertisements', (caption) => {
    const { find, rank } = prepare(listing(`<div><span>${caption}</span></div>`))
    expect([kinds(rank(), find(/^Marked/)), kinds(rank(), find(/^Plain/))]).toEqual([['advertisement'], ['content']])
  })

  it.each([
    [
      'a box of sponsored links',
      `<section><h2>Sponsored</h2>${times(3, (index) => `<p><a href="https://ads.example/${index}">Marked offer of the week, number ${index}</a>`)}</section>`,
    ],
    ['the caption of an empty slot', '<div><small>Advertisement</small></div>'],
  ])('does not let %s taint the stories beside it', (_, box) => {
    const { find, rank } = prepare(
      `<h1>Boots</h1><main>${box}<ul>${times(5, (index) => teaser(index, 'Plain'))}</ul></main>`,
    )
    expect(kinds(rank(), find(/^Plain/))).not.toContain('advertisement')
  })

  it('scores by the very walks that it shows, and explains where they restart', () => {
    const { rank, graphs } = prepare(articleHtml(0))
    const seeds = new Map([[8, 'form']])
    const shown = graphs(seeds)
    expect(
      shown.scoresOf(byCategory(CATEGORIES, (category) => walk(shown.graphs[category], ranker.settings).ranks)),
    ).toEqual(rank(seeds).scores)
    const logOdds = (category) =>
      shown.graphs[category].evidence(12).reduce((sum, { contribution }) => sum + contribution, 0)
    expect(CATEGORIES.toSorted((a, b) => logOdds(b) - logOdds(a))[0]).toBe(rank(seeds).categories[12])
    expect(shown.graphs.form.evidence(8)[0].feature).toBe('Labelled so')
  })

  it('gives the same scores with every edge term off as with no damping', () => {
    const { terms } = prepare(articleHtml(0)).graphs().graphs.content
    const ranked = (learned) =>
      prepare(articleHtml(0), { settings: checkSettings({ learned }) }).rank().scores[3].content
    expect(ranked({ terms: Object.fromEntries(terms.map((term) => [term, 0])) })).toBeCloseTo(ranked({ damping: 0 }), 9)
    expect(ranked({})).not.toBeCloseTo(ranked({ damping: 0 }), 9)
  })

  it.each(['', '<img src="a.png">', 'a', '<input><input>', '<a href="http://[">?</a>'])(
    'has finite features and scores for %j',
    (html) => {
      expect(featuresOf(segmentPage(parsePage(html))).every(Number.isFinite)).toBe(true)
      for (const method of ['learned', 'tree'])
        expect(prepare(html, { method }).rank().scores.flatMap(Object.values).every(Number.isFinite)).toBe(true)
    },
  )

  it('names each feature once', () => {
    expect(new Set(FEATURES.map(({ name }) => name)).size).toBe(FEATURES.length)
  })
})

describe('a correction', () => {
  it('on one teaser with a badge spreads to the others with it, and not to those without', () => {
    const { find, rank } = prepare(listing('<div class="star">Our friends</div>'))
    const [first] = find(/^Marked/)
    const corrected = rank(new Map([-2, -1, 0, 1].map((offset) => [first + offset, 'advertisement'])))
    expect(kinds(rank(), find(/^Marked/))).toEqual(['content'])
    expect([kinds(corrected, find(/^Marked|^Our/)), kinds(corrected, find(/^Plain/))]).toEqual([
      ['advertisement'],
      ['content'],
    ])
  })

  it('on one paragraph does not take the article with it', () => {
    const { find, rank } = prepare(articleHtml(0))
    const [first, ...others] = find(/^The ferry opened/)
    expect(kinds(rank(new Map([[first, 'advertisement']])), others)).toEqual(['content'])
  })

  it.each(['learned', 'paper', 'tree'])('stands under method %s, whatever its like are labelled', (method) => {
    const { find, rank } = prepare(articleHtml(0), { method })
    const seeds = new Map(find(/^Section/).map((block, index) => [block, index ? 'related' : 'form']))
    const { categories } = rank(seeds)
    expect([...seeds.keys()].map((block) => categories[block])).toEqual([...seeds.values()])
  })
})
