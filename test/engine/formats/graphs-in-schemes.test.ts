import Graph from 'graphology'
import { parse as parseGexf } from 'graphology-gexf'
import { parse as parseGraphml } from 'graphology-graphml'
import { expect, it } from 'vitest'
import { GRAPH_FORMATS } from '../../../engine/formats/graphs/formats.ts'
import { graphFile } from '../../../engine/formats/graphs/graph-file.ts'
import { graphNamed } from '../../../engine/formats/graphs/graph-names.ts'
import { BASE, inspect } from '../../../engine/inspect/inspection.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { analysisOf } from '../../../renderer/screens/graphs/work/analysis.ts'
import { pageOf, STORY } from '../../support/ranked-pages.ts'

const ODD = 'price "<in> & €"'
const NAMES = [ODD, 'base', 'none', 'constructor', '7', ...Array.from({ length: 28 }, (_, at) => `field ${at}`)]

async function inspectionIn(names, sparse, seeds?) {
  const scheme = checkScheme({ sparse, categories: names.map((name) => ({ name, colour: '#102030' })) }, 'scheme')
  return inspect(pageOf(STORY), await loadRanker({ scheme }), seeds)
}

const many = await inspectionIn(
  NAMES,
  true,
  new Map([
    [6, ODD],
    [7, NONE],
  ]),
)
const write = (format, name) => [...GRAPH_FORMATS[format](graphFile(many, name))].join('')

it('has a graph for each category and for none, apart from the base graph', () => {
  expect(many.categories).toEqual([...NAMES, NONE])
  expect([many.graphs.base.restart?.length, many.graphs[BASE].restart]).toEqual([
    many.segmented.blocks.length,
    undefined,
  ])
  expect(analysisOf(many, []).categoriesByRound.at(-1)).toEqual(many.ranking.categories)
})

it('inspects a scheme of one category', async () => {
  const { categories, rankRanges } = analysisOf(await inspectionIn(['price'], true), [])
  expect(Object.keys(rankRanges)).toEqual([...categories, BASE])
  expect(categories).toEqual(['price', NONE])
})

it('takes base and none for categories only if there are such', () => {
  expect(['base', 'none'].map((typed) => graphNamed(typed, ['price', NONE]))).toEqual([BASE, NONE])
  const names = ['base', BASE, 'none', NONE]
  expect(names.map((typed) => graphNamed(typed, many.categories))).toEqual(names)
  expect(names.map((name) => JSON.parse(write('json', name)).graph)).toEqual(names)
  expect(() => graphNamed('content', ['price', NONE])).toThrow('Choose one of price, none, base.')
})

it('spells no category as null in JSON', () => {
  expect(JSON.parse(write('json', ODD)).nodes[7]).toMatchObject({ category: null, seed: null })
})

it.each([
  ['graphml', parseGraphml],
  ['gexf', parseGexf],
])('keeps any name in %s', (format, parse) => {
  const node = parse(Graph, write(format, ODD)).getNodeAttributes('6')
  expect(node.category).toBe(ODD)
  expect(many.categories.map((name) => node[`score_${name}`])).toEqual(
    many.categories.map((name) => many.ranking.scores[6][name]),
  )
})

it('colours GEXF by the scheme', () => {
  expect(parseGexf(Graph, write('gexf', ODD)).getNodeAttribute('6', 'color')).toBe('rgb(16,32,48)')
})
