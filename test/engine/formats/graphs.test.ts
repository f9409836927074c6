import Graph from 'graphology'
import { parse as parseGexf } from 'graphology-gexf'
import { parse as parseGraphml } from 'graphology-graphml'
import { describe, expect, it } from 'vitest'
import { GRAPH_FORMATS } from '../../../engine/formats/graphs/formats.ts'
import { graphFile } from '../../../engine/formats/graphs/graph-file.ts'
import { BASE, inspect } from '../../../engine/inspect/inspection.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { topCategory } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { identityOf } from '../../../main/ranking/model-files.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { linesOf } from '../../../renderer/screens/graphs/work/lines.ts'
import { pageOf, STORY } from '../../support/ranked-pages.ts'

const boxes = Array.from({ length: 20 }, (_, block) => [100 * (block % 3), 60 * block, 300, 40])
const page = pageOf(`${STORY}<p>A bell \u0007 and a lone \ud800 ]]> end`, boxes)
const write = (format, ...file) => [...GRAPH_FORMATS[format](graphFile(...file))].join('')

/** The update rule of docs/graphs.md, on the exported numbers alone. */
function iterate({ nodes, edges, damping, rounds }) {
  let ranks = nodes.map(({ restart }) => restart ?? 1 / nodes.length)
  for (let round = 0; round < rounds; round++) {
    const next = nodes.map(({ id, restart }) => (1 - damping) * (restart ?? ranks[id]))
    for (const { source, target, weight } of edges) next[target] += damping * weight * ranks[source]
    ranks = next
  }
  return ranks
}

describe.each(['paper', 'learned'] as const)('a graph of method %s', async (method) => {
  const inspection = inspect(page, await loadRanker({ method }))

  it.each([...CATEGORIES, BASE])('gives its ranks again by power iteration over the JSON: %s', (name) => {
    const json = JSON.parse(write('json', inspection, name))
    expect(json.rounds).toBeGreaterThan(0)
    expect(iterate(json)).toEqual(json.nodes.map(({ rank }) => expect.closeTo(rank, 7)))
  })

  it.each([{ strongest: 0 }, { strongest: 1 }, { leastWeight: 0.02 }])(
    'holds the links that are drawn: %o',
    (filter) => {
      const { edges } = JSON.parse(write('json', inspection, 'content', { filter }))
      const { sources, targets } = linesOf(inspection.graphs.content, filter)
      expect(edges.map(({ source, target }) => `${source} ${target}`).sort()).toEqual(
        Array.from(sources, (source, edge) => `${source} ${targets[edge]}`).sort(),
      )
      expect(edges.filter(({ source, target }) => source === target)).toEqual([])
      expect(edges.length > 0).toBe(filter.strongest !== 0)
    },
  )

  it('holds the scores that decide, and the model, settings and seeds behind them', async () => {
    const settings = checkSettings({ maxRounds: 77 })
    const seeded = inspect(page, await loadRanker({ method, settings }), new Map([[6, 'form']]))
    const options = { identity: await identityOf() }
    const json = JSON.parse(write('json', seeded, 'content', options))
    expect(json).toMatchObject({ settings, seeds: 1 })
    expect([json.model, json.modelSha256?.length]).toEqual(
      method === 'paper' ? [undefined, undefined] : ['shipped', 64],
    )
    expect(json.nodes.map(({ seed, scores }) => seed ?? topCategory(scores))).toEqual(seeded.ranking.categories)
    const graph = parseGraphml(Graph, write('graphml', seeded, 'content', options))
    expect(JSON.parse(graph.getAttribute('settings'))).toEqual(settings)
    expect(graph.getNodeAttribute('6', 'seed')).toBe('form')
    for (const category of CATEGORIES)
      expect(graph.getNodeAttribute('6', `score_${category}`)).toBe(json.nodes[6].scores[category])
  })

  it.each([
    ['graphml', parseGraphml, 1],
    ['gexf', parseGexf, -1],
  ])('is read by graphology as %s', (format, parse, down) => {
    const options = { labels: new Map([[6, 'form']]) }
    const { nodes, edges } = JSON.parse(write('json', inspection, 'content', options))
    const graph = parse(Graph, write(format, inspection, 'content', options))
    expect([graph.type, graph.order, graph.size]).toEqual(['directed', nodes.length, edges.length])
    const { rank, category, text, path } = nodes[6]
    expect(text).toContain('& prams <still> go "free"')
    expect(graph.getNodeAttributes('6')).toMatchObject({
      rank,
      category,
      text,
      path,
      given: 'form',
      x: 150,
      y: 380 * down,
    })
    expect(edges.map(({ source, target }) => graph.getEdgeAttribute(source, target, 'weight'))).toEqual(
      edges.map(({ weight }) => weight),
    )
    expect(write(format, inspection, 'content')).toContain('A bell \ufffd and a lone \ufffd ]]&gt; end')
  })
})

it('refuses a graph of too many edges, and exports its strongest', async () => {
  const inspection = inspect(pageOf('<p>ferry'.repeat(3200)), await loadRanker({ method: 'paper' }))
  expect(() => graphFile(inspection, BASE)).toThrow(/limit of 10,000,000 edges/)
  expect(
    graphFile(inspection, BASE, { filter: { strongest: 2 } })
      .edgesFrom(9)
      .map(({ target }) => target),
  ).toEqual([8, 10])
})
