import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { walk } from '../../../engine/graph/walk.ts'
import { paperGraphs } from '../../../engine/methods/paper/paper.ts'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { checkSettings, DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'
import { CATEGORIES, PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { anyPage, pageOf, STORY, sum } from '../../support/ranked-pages.ts'

const rank = (page, settings = DEFAULT_SETTINGS) =>
  prepareRanking(page, { method: 'paper', model: { stages: [] }, scheme: PAPER_SCHEME, settings }).rank()
const closeTo = (values) => [...values].map((value) => expect.closeTo(value, 9))

const weight = fc.constantFrom(0, 0, 0.5, 3)
const anySettings = fc
  .record({ Pm: weight, Pd: weight, Nb: weight, Pr: weight, Eg: weight, Tg: weight, category: weight })
  .map((terms) => checkSettings({ terms }))

describe('the base graph', () => {
  const page = pageOf('<div><p>night ferry</p><p>ferry ferry</p></div><h2>night bus</h2>', [
    [0, 0, 100, 20],
    [0, 32, 100, 20],
    [160, 0, 50, 10],
  ])
  const settings = checkSettings({ threshold: 1e-12, terms: { Pm: 1, Pd: 1, Nb: 1, Pr: 1, Eg: 1, Tg: 1 } })
  const graph = paperGraphs(page, settings).baseGraph()
  // Pm, Pd, Nb, Pr, Eg and Tg of each pair, worked out on paper.
  const pair01 = [Math.SQRT1_2, 1 - 12 / 120, 1, 1, 2 / 4, 1]
  const pair02 = [1 / 2, 1 - 60 / 120, 0, 0, 1 / 4, 0]
  const pair12 = [0, 1 - Math.hypot(60, 22) / 120, 0, 0, 0, 0]

  it('has the six terms, divided by the sum of the row', () => {
    const total = sum(pair01) + sum(pair02)
    expect(graph.edgesFrom(0).map(({ parts }) => parts.slice(0, 6))).toEqual(
      [pair01, pair02].map((terms) => closeTo(terms.map((term) => term / total))),
    )
  })

  it('ranks each block by its weighted degree', () => {
    const degrees = [sum(pair01) + sum(pair02), sum(pair01) + sum(pair12), sum(pair02) + sum(pair12)]
    expect([...walk(graph, settings).ranks]).toEqual(closeTo(degrees.map((degree) => degree / sum(degrees))))
  })
})

describe('a category graph', () => {
  it('has rows that sum to 1, and takes the same step as its listed edges would', () => {
    const agrees = (page, settings, category) => {
      const graph = paperGraphs(page, settings).graphs[category]
      const mass = Float64Array.from(page.blocks, (_, block) => 1 + (block % 3))
      const byEdges = new Float64Array(graph.size)
      for (const { id } of page.blocks) {
        const edges = graph.edgesFrom(id)
        const row = new Float64Array(graph.size)
        graph.dense.weightsFrom(id, row)
        expect([sum(row), sum(edges.map((edge) => edge.weight))]).toEqual(closeTo([1, 1]))
        expect(edges.map(({ target }) => row[target])).toEqual(closeTo(edges.map(({ parts }) => sum(parts))))
        for (const edge of edges) byEdges[edge.target] += mass[id] * edge.weight
      }
      const byFlow = new Float64Array(graph.size)
      graph.flow(mass, byFlow)
      expect([...byFlow]).toEqual(closeTo(byEdges))
    }
    fc.assert(fc.property(anyPage, anySettings, fc.constantFrom(...CATEGORIES), agrees), { seed: 1, numRuns: 80 })
  })
})

describe('method paper', () => {
  it('finds the five categories on a page without layout', () => {
    const initials = rank(pageOf(STORY)).categories.map((category) => category[0])
    expect(initials.join('')).toBe('nnnnfcccrra')
  })

  it('gives ranks that sum to 1 in each graph, and calls a block by the greatest of its five', () => {
    const followsThePaper = (page) => {
      const { scores, categories, converged } = rank(page)
      expect(converged).toBe(true)
      for (const category of CATEGORIES) expect(sum(scores.map((five) => five[category]))).toBeCloseTo(1, 9)
      expect(scores.map((five, block) => five[categories[block]])).toEqual(
        scores.map((five) => Math.max(...Object.values(five))),
      )
    }
    fc.assert(fc.property(anyPage, followsThePaper), { seed: 1, numRuns: 50 })
  })

  it('heeds the word lists', () => {
    const page = pageOf(`${STORY}<div class="mainos">Mainos</div>`)
    const [before, after] = [[], ['mainos']].map((adWords) => rank(page, checkSettings({ words: { adWords } })))
    expect([before, after].map(({ categories }) => categories.at(-1) === 'advertisement')).toEqual([false, true])
  })

  it('does not take a form around the whole page for a form', () => {
    const many = '<p>The night ferry will run again from March, the harbour office said on Monday.'.repeat(80)
    const { categories } = rank(pageOf(`<form>${many}</form>${STORY}`))
    expect(categories.slice(0, 80)).not.toContain('form')
  })

  it('says when a walk ran out of rounds', () => {
    expect(rank(pageOf(STORY), checkSettings({ maxRounds: 2 })).converged).toBe(false)
  })

  it('ranks a page with no blocks', () => {
    expect(rank(pageOf(''))).toMatchObject({ categories: [], scores: [], converged: true })
  })
})
