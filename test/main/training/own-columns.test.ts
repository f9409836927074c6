import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { prepareRanking, segmentFor } from '../../../engine/methods/rank.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { seededRandom, shuffled } from '../../../engine/random.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { readModel } from '../../../main/ranking/model-files.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { readOwnFile } from '../../../main/sources/own-file.ts'
import { evaluate, train } from '../../../main/training/jobs.ts'
import { parseSaved, siteUrl, times } from '../../support/labelled-sites.ts'

const root = mkdtempSync(join(tmpdir(), 'pagewalk-own-'))
afterAll(() => rmSync(root, { recursive: true }))

const LINES = 16
const path = (line) => `/html[1]/body[1]/p[${line + 1}]`
const html = `<h1>Our story</h1><h2>Advertisement</h2>${times(LINES, () => '<p>The same line as every other.</p>')}`
const HEADINGS = { content: '/html[1]/body[1]/h1[1]', advertisement: '/html[1]/body[1]/h2[1]' }

/** The lines are all alike, and chance decides their categories. */
const goldOn = (site) =>
  shuffled(
    Array.from({ length: LINES }, (_, line) => (line % 2 ? 'content' : 'advertisement')),
    seededRandom(site + 1),
  )

const SITES = [0, 1, 2, 3, 4, 5, 6, 7]
const set = join(root, 'set')
const files = { table: join(root, 'years.csv'), edges: join(root, 'edges.jsonl') }

beforeAll(() => {
  mkdirSync(set)
  for (const site of SITES) {
    const atoms = [
      ...Object.entries(HEADINGS).map(([label, path]) => ({ path, label })),
      ...goldOn(site).map((label, line) => ({ path: path(line), label })),
    ]
    writeFileSync(join(set, `${site}.html`), `<!-- saved from url=(0000)${siteUrl(site)} -->${html}`)
    writeFileSync(join(set, `${site}.gold.json`), JSON.stringify({ url: siteUrl(site), atoms }))
  }
  // The two years differ only in their fourth digit.
  const rows = SITES.flatMap((site) =>
    goldOn(site).map((label, line) => `${site}.html,${path(line)},${label === 'content' ? 2023 : 2024}`),
  )
  writeFileSync(files.table, ['page,path,year', ...rows].join('\n'))
  // One term joins each line to the heading of its category, and one to the wrong heading half of the time.
  const lines = SITES.map((site) => ({
    url: siteUrl(site),
    edges: goldOn(site).flatMap((label, line) => [
      { term: 'cites', paths: [path(line), HEADINGS[label]], weight: 2 },
      { term: 'constructor', paths: [path(line), path((line + 1) % LINES)] },
    ]),
  }))
  writeFileSync(files.edges, lines.map((line) => JSON.stringify(line)).join('\n'))
})

async function crossValidated(request) {
  const given = { folders: [set], folds: 2, fromScratch: true, ...request }
  const { sets } = await evaluate(given, parseSaved, () => {})
  return sets[0].blocks.methods
}

async function trained(columns, name) {
  const out = join(root, name)
  const { notes } = await train({ folders: [set], columns, out }, parseSaved, () => {})
  const supply = await readOwnFile(columns, PAPER_SCHEME)
  const page = supply(parsePage(html, siteUrl(0)), { source: '0.html' })
  return { out, notes, page, ranker: await loadRanker({ model: out }) }
}

const linesOf = (page, ranker) =>
  classifyPage(page, ranker)
    .blocks.slice(2)
    .map(({ category }) => category)

describe('categories that only one’s own data tells apart', () => {
  const scheme = join(set, 'scheme.json')
  beforeAll(() => writeFileSync(scheme, JSON.stringify({ categories: ['content', 'advertisement'] })))
  afterAll(() => rmSync(scheme))

  it('are a guess without it', async () => {
    expect((await crossValidated({})).learned.macroF1.value).toBeLessThan(0.7)
  })

  it('are told apart on new sites by a column', async () => {
    expect((await crossValidated({ columns: files.table })).learned.macroF1.value).toBeGreaterThan(0.95)
  })

  it('are told apart on new sites by the walk along a term, unless the settings switch that off', async () => {
    const { learned, walkOff } = await crossValidated({ columns: files.edges })
    expect(learned.macroF1.value).toBeGreaterThan(0.95)
    expect(walkOff.macroF1.value).toBeLessThan(0.7)
    const settings = checkSettings({ learned: { terms: { cites: 0 } } })
    expect((await crossValidated({ columns: files.edges, settings })).learned.macroF1.value).toBeLessThan(0.7)
  })

  it('refuse a factor on a term that there is not', async () => {
    const settings = checkSettings({ learned: { terms: { sites: 0 } } })
    await expect(crossValidated({ columns: files.edges, settings })).rejects.toThrow(/"sites" is none of .*cites/)
  })
})

describe('on top of the shipped model', () => {
  it('a column is named in the file and in the evidence, and asked of a page that lacks it', async () => {
    const { out, notes, page, ranker } = await trained(files.table, 'column.json')
    expect(notes).toContain('Training reads the column “year”.')
    expect(JSON.parse(readFileSync(out, 'utf8')).stages.at(-1).own).toEqual({ columns: ['year'], terms: [] })
    expect(linesOf(page, ranker)).toEqual(goldOn(0))
    const { graphs } = prepareRanking(segmentFor(page, ranker), ranker).graphs()
    const evidence = graphs.advertisement.evidence(2 + goldOn(0).indexOf('advertisement'))
    expect(evidence.find(({ feature }) => feature === 'Your column “year”: 2024').contribution).toBeGreaterThan(0.5)

    const bare = parsePage(html, siteUrl(0))
    expect(() => classifyPage(bare, ranker)).toThrow('The model needs the column “year”, which this page lacks.')
    const shipped = await loadRanker()
    expect(classifyPage(bare, { ...ranker, spare: shipped.model })).toEqual(classifyPage(bare, shipped))
    expect(classifyPage(page, shipped)).toEqual(classifyPage(bare, shipped))
  })

  it('a term’s weights are learned, and the shipped ones stay', async () => {
    const { page, ranker } = await trained(files.edges, 'term.json')
    expect(linesOf(page, ranker)).toEqual(goldOn(0))
    for (const part of ['layout', 'plain']) {
      const { terms } = ranker.model.stages.at(-1)[part].graphs.advertisement
      expect(terms.slice(0, -2)).toEqual((await readModel()).stages[0][part].graphs.advertisement.terms)
      expect(terms.at(-2)).toBeGreaterThan(10 * terms.at(-1))
    }
    const { graphs } = prepareRanking(segmentFor(page, ranker), ranker).graphs()
    const { parts } = graphs.content.edgesFrom(2 + goldOn(0).indexOf('content')).find(({ target }) => target === 0)
    expect(graphs.content.terms[parts.indexOf(Math.max(...parts))]).toBe('cites')
  })

  it('a file that leaves out a labelled page is refused', async () => {
    const columns = join(root, 'short.jsonl')
    writeFileSync(columns, readFileSync(files.edges, 'utf8').split('\n').slice(1).join('\n'))
    await expect(trained(columns, 'none.json')).rejects.toThrow(/short.jsonl has nothing for 0\./)
  })
})
