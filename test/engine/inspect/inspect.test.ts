import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { edgeReader } from '../../../engine/inspect/edges.ts'
import { explain } from '../../../engine/inspect/explain.ts'
import { BASE, inspect } from '../../../engine/inspect/inspection.ts'
import { adjacency, orderBlocks } from '../../../engine/inspect/matrix.ts'
import { sendWalker } from '../../../engine/inspect/walker.ts'
import { seededRandom } from '../../../engine/random.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { anyPage, pageOf, STORY, sum } from '../../support/ranked-pages.ts'

describe.each(['paper', 'learned'] as const)('inspecting method %s', async (method) => {
  const ranker = await loadRanker({ method })
  const story = inspect(pageOf(STORY), ranker)

  it.each([undefined, new Map([[8, 'advertisement' as const]])])(
    'ends where the ranking does, with seeds %o',
    (seeds) => {
      const { categoriesAt, ranking } = inspect(pageOf(STORY), ranker, seeds)
      expect(categoriesAt(Number.POSITIVE_INFINITY)).toEqual(ranking.categories)
    },
  )

  it('explains a rank by parts that add up to it', () => {
    const addsUp = (page, name, place) => {
      const { graphs, walks } = inspect(page, ranker)
      const block = place % page.blocks.length
      const { kept, senders, others, massByTerm } = explain(graphs[name], walks[name], block)
      const rank = walks[name].ranks[block]
      expect(kept + sum(senders.map(({ mass }) => mass)) + others.mass).toBeCloseTo(rank, 6)
      expect(kept + sum(massByTerm)).toBeCloseTo(rank, 6)
      for (const { parts, weight } of senders) expect(sum(parts)).toBeCloseTo(weight, 6)
    }
    fc.assert(fc.property(anyPage, fc.constantFrom(...CATEGORIES, BASE), fc.nat(), addsUp), { seed: 1, numRuns: 40 })
  })

  it('keeps the strongest few edges, or those of some weight', () => {
    const filters = (page, strongest) => {
      const graph = inspect(page, ranker).graphs.content
      const falling = (edges) => edges.map(({ weight }) => weight).sort((a, b) => b - a)
      const all = falling(graph.edgesFrom(0).filter(({ target }) => target !== 0)).filter(Boolean)
      const closeTo = (weights) => weights.map((weight) => expect.closeTo(weight, 9))
      expect(falling(edgeReader(graph, { strongest })(0))).toEqual(closeTo(all.slice(0, strongest)))
      expect(falling(edgeReader(graph, { leastWeight: 0.071 })(0))).toEqual(
        closeTo(all.filter((weight) => weight >= 0.071)),
      )
    }
    fc.assert(fc.property(anyPage, fc.integer({ min: 1, max: 3 }), filters), { seed: 1, numRuns: 40 })
  })

  it('orders the matrix, and says how much weight a filter leaves in it', () => {
    const blocks = orderBlocks(story, 'form', 'rank')
    const { length } = blocks
    const { cells, shown } = adjacency(story.graphs.form, blocks, length, { strongest: 1 })
    const [best] = blocks.flatMap(edgeReader(story.graphs.form, { strongest: 1 }))
    expect(story.segmented.blocks[blocks[0]].kind).toBe('control')
    expect(cells[blocks.indexOf(best.source) * length + blocks.indexOf(best.target)]).toBeCloseTo(best.weight)
    expect(shown).toBeCloseTo(sum(cells) / length)
    expect(adjacency(story.graphs.form, blocks, 4).shown).toBeCloseTo(1)
    const places = orderBlocks(story, 'form', 'category').map((block) =>
      CATEGORIES.indexOf(story.ranking.categories[block]),
    )
    expect(places).toEqual(places.toSorted())
  })

  it('sends a walker who visits each block as often as its share of the rank says', () => {
    const path = sendWalker(story.graphs.content, 0, 20_000, seededRandom(1))
    const { ranks } = story.walks.content
    ranks.forEach((rank, block) => {
      const visits = path.filter((step) => step.block === block).length
      expect(Math.abs(visits / path.length - rank / sum(ranks))).toBeLessThan(0.02)
    })
  })
})
