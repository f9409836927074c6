import { describe, expect, it } from 'vitest'
import { adviceOf } from '../../../engine/assist/advice.ts'
import { DOUBTFUL } from '../../../engine/assist/doubtful-parts.ts'
import { graphFile } from '../../../engine/formats/graphs/graph-file.ts'
import { inspect } from '../../../engine/inspect/inspection.ts'
import { SEED_TERMS } from '../../../engine/methods/learned/seeding.ts'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { blockWith, list, segmentHtml } from '../../support/labelling.ts'

const TITLES = ['ferry', 'bridge', 'market', 'library', 'school', 'museum', 'harbour', 'station'].map(
  (place, at) => `${at + 2} things that the council wants to change about the old ${place}`,
)
const story = (title, at) => `<li class="story"><h2 class="title"><a href="/story/${at}">${title}</a></h2>
  <p class="lead">Work on plan ${at} begins in spring, and those who live nearby may have their say until then.</p></li>`
const page = segmentHtml(`<nav>${list('menu', ['Home', 'Town', 'Sport', 'Jobs'])}</nav>
  <main><h1>Today</h1><ol class="stories">${TITLES.map(story).join('')}</ol></main>`)
const [first, ...others] = TITLES.map((title) => blockWith(page, title))

// No model takes a title for a form, so this label goes against any.
const seeds = new Map([[first, 'form']])
const site = {
  category: 'form',
  likeness: 'Same place and content',
  given: true,
  from: { page: 'p', title: 'Yesterday', text: '' },
} as const
const siteSeeds = new Map([[first, site]])

async function advised(own, learned = {}, carried = new Map()) {
  const prepared = prepareRanking(page, await loadRanker({ settings: checkSettings({ learned }) }))
  return adviceOf(prepared, prepared.rank(), own, carried, PAPER_SCHEME)
}

const suggested = (advice) => [...advice.keys()].filter((block) => advice[block].spread)
const doubtful = (advice) => advice.filter(({ doubt }) => doubt >= DOUBTFUL).length

describe('a correction against a confident prediction', () => {
  it('spreads to the like titles of a list, and to nothing else', async () => {
    const advice = await advised(seeds)
    expect(advice[first].scores.form).toBeLessThan(0.05)
    expect(suggested(advice)).toEqual(others)
    for (const block of others) expect(advice[block]).toMatchObject({ category: 'form', spread: 'page' })
  })

  it('leaves about as many blocks in doubt as there were', async () => {
    expect(doubtful(await advised(seeds))).toBeLessThanOrEqual(doubtful(await advised(new Map())) + 2)
  })

  it('holds for the same block on another page of the site', async () => {
    expect((await advised(new Map(), {}, siteSeeds))[first]).toMatchObject({ category: 'form', spread: 'site' })
  })

  it('goes nowhere without the walk, or without the edges to labels', async () => {
    expect(suggested(await advised(seeds, { damping: 0 }))).toEqual([])
    expect(suggested(await advised(new Map(), { damping: 0 }, siteSeeds))).toEqual([])
    const advice = await advised(seeds, { terms: Object.fromEntries(SEED_TERMS.map((term) => [term, 0])) })
    expect(others.slice(1).filter((block) => advice[block].spread)).toEqual([])
  })
})

describe('the path of a suggestion', () => {
  it('leads from the label to the block, by edges and terms that the graph has', async () => {
    const { pathTo, graphs } = inspect(page, await loadRanker({}), seeds)
    for (const block of others) {
      const steps = pathTo(block)?.steps ?? []
      expect([steps.at(0)?.block, steps.at(-1)?.block]).toEqual([first, block])
      for (const [at, step] of steps.slice(1).entries()) {
        const edge = graphs.form.edgesFrom(steps[at].block).find(({ target }) => target === step.block)
        expect(edge?.parts[graphs.form.terms.indexOf(step.terms[0])]).toBeGreaterThan(0)
      }
    }
    expect([pathTo(first), pathTo(blockWith(page, 'Home'))]).toEqual([undefined, undefined])
  })

  it.each(['learned', 'paper'])('begins on another page for a site seed, under %s', async (method) => {
    const ranker = await loadRanker({ method })
    const category = prepareRanking(page, ranker).rank().categories[first]
    const inspection = inspect(page, ranker, undefined, new Map([[first, { ...site, category }]]))
    const path = { category, site: { ...site, category }, steps: [{ block: first, terms: [site.likeness] }] }
    expect(inspection.pathTo(first)).toEqual(path)
    expect(inspection.categoriesAt(Number.POSITIVE_INFINITY)).toEqual(inspection.ranking.categories)
    const { about, nodes } = graphFile(inspection, 'form')
    expect([about.siteSeeds, nodes[first].siteSeed]).toEqual([1, category])
    expect(nodes[first].seed).toBe(method === 'paper' ? category : undefined)
  })

  it('goes on from the block that a site seed reaches', async () => {
    const { pathTo } = prepareRanking(page, await loadRanker({})).graphs(undefined, siteSeeds)
    const paths = page.blocks.flatMap(({ id }) => (id === first ? [] : (pathTo?.(id, 'form') ?? [])))
    expect(paths.length).toBeGreaterThan(0)
    for (const path of paths) expect([path.site, path.steps[0].block]).toEqual([site, first])
  })
})
