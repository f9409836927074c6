// Floors, a little under today's scores, on pages that nothing was trained on. They catch a broken model or feature;
// docs/benchmarks.md says how good the results are.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean } from 'd3'
import { describe, expect, it } from 'vitest'
import { destinationIn, linkF1 } from '../../datasets/drift/lessons.ts'
import { madePairs } from '../../datasets/drift/made-pairs.ts'
import { wordF1 } from '../../engine/evaluation/word-f1.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { pathOf } from '../../engine/page/paths.ts'
import { ancestorsOf, leavesOf } from '../../engine/page/tree.ts'
import { wordsOf } from '../../engine/page/words.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import { locate } from '../../engine/webs/relocate/locate.ts'
import { writeUnder } from '../support/archives.ts'
import { jsonLines, runCli } from '../support/cli.ts'
import { news } from '../support/templates.ts'
import { scratchFolder } from '../support/workspaces.ts'

const FIXTURES = 'test/fixtures/accuracy'

const pages = readdirSync(FIXTURES)
  .filter((file) => file.endsWith('.html'))
  .map((file) => {
    const marked = readFileSync(join(FIXTURES, file), 'utf8')
    const url = marked.match(/rel="canonical" href="(.*?)"/)[1]
    const page = parsePage(marked, url)
    const goldOf = (leaf) =>
      [leaf, ...ancestorsOf(page, leaf)]
        .map((id) => page.nodes[id].attrs['data-gold'])
        .find((gold) => gold !== undefined)
    const leaves = leavesOf(page, 0).filter(goldOf)
    return {
      name: file.replace('.html', ''),
      url,
      html: marked.replace(/ data-gold=".*?"/g, ''),
      atoms: leaves.map((leaf) => ({ path: pathOf(page, leaf), label: goldOf(leaf).replace('text', 'content') })),
      text: leaves.flatMap((leaf) => (goldOf(leaf) === 'text' ? page.nodes[leaf].text : [])).join(' '),
    }
  })

function goldFolder() {
  const folder = scratchFolder()
  for (const { name, url, html, atoms } of pages) {
    writeUnder(folder, `${name}.html`, html)
    writeUnder(folder, `${name}.gold.json`, JSON.stringify({ url, atoms }))
  }
  return folder
}

async function output(...args) {
  const { status, stdout, stderr } = await runCli(...args, '--json')
  expect(status, stderr).toBe(0)
  return jsonLines(stdout)
}

it('the shipped model tells the categories apart', async () => {
  const [{ sets }] = await output('evaluate', goldFolder(), '--model', 'datasets/model/model.json')
  const { macroF1, categories } = sets[0].blocks.methods.learned
  expect(macroF1.value).toBeGreaterThan(0.89)
  for (const category of CATEGORIES) expect(categories[category].f1.value, category).toBeGreaterThan(0.8)
})

it.each(['never', 'always'])('extract finds the main text with --layout %s', async (layout) => {
  const lines = await output('extract', goldFolder(), '--layout', layout)
  // Japanese has no spaces, so words are counted as the product counts them.
  const spaced = (text) => wordsOf(text).join(' ')
  const scores = pages.map(({ url, text }) => wordF1(spaced(lines.find((line) => line.url === url).text), spaced(text)))
  expect(mean(scores)).toBeGreaterThan(0.94)
  expect(Math.min(...scores)).toBeGreaterThan(0.8)
})

describe('regions are found again', () => {
  const originals = [...pages.map(({ url, html }) => parsePage(html, url)), news(), news({ redesigned: true })]
  // The name seeds the changes.
  const pairs = originals.flatMap((page) => [...'abcdef'].flatMap((name) => [...madePairs({ name, site: '', page })]))
  const score = ({ template, today, wanted }) => {
    const { status, links } = locate(template, destinationIn(template).element, today)
    return linkF1(status === 'missing' ? [] : links, wanted)
  }

  it.each([
    ['with new links', 0.95, ({ wanted, redesigned }) => wanted.size && !redesigned],
    ['after a redesign', 0.9, ({ wanted, redesigned }) => wanted.size && redesigned],
    ['or said to be gone', 0.88, ({ wanted }) => !wanted.size],
  ])('%s', (_, floor, isOfKind) => {
    expect(mean(pairs.filter(isOfKind), score)).toBeGreaterThan(floor)
  })
})
