import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { evaluate, train } from '../../../main/training/jobs.ts'
import { articleHtml, parseSaved, siteUrl, times, writeGoldPage, writeGoldSites } from '../../support/labelled-sites.ts'
import { productPage, writeShop } from '../../support/shop-pages.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const quiet = () => {}

async function trainOn(folder) {
  const out = join(scratchFolder(), 'model.json')
  await train({ folders: [folder], out }, parseSaved, quiet)
  return out
}

async function classify(model, html, url = '', method = 'learned') {
  return classifyPage(parsePage(html, url), await loadRanker({ model, method })).blocks
}

function withScheme(folder, names) {
  writeFileSync(join(folder, 'scheme.json'), JSON.stringify({ categories: names.map((name) => ({ name })) }))
  return folder
}

describe('a sparse scheme', () => {
  it.each([[[0]], [[0, 1, 2]]])('finds single lines of a paragraph after the pages %j', async (indexes) => {
    const model = await trainOn(writeShop(scratchFolder(), indexes))
    const { html, fields } = productPage(8)
    const blocks = await classify(model, html)
    expect(blocks.flatMap(({ category, text }) => (category === null ? [] : [[category, text]]))).toEqual(
      Object.entries(fields),
    )
    expect(Object.keys(blocks[0].scores)).toEqual(['maker', 'price'])
    expect(readFileSync(model, 'utf8')).not.toMatch(/quillfeather|kettle|postage|facts|shop\.example/i)
  })

  it('is refused by method paper, and an unknown method is refused too', async () => {
    const model = await trainOn(writeShop(scratchFolder(), [0, 1]))
    await expect(classify(model, '<p>a', '', 'paper')).rejects.toThrow(/only the paper’s five.*learned or tree/)
    await expect(classify(model, '<p>a', '', 'forest')).rejects.toThrow(/no method forest/)
  })

  it('is scored on the new pages of its one site, and says so', async () => {
    const base = await trainOn(writeShop(scratchFolder(), [0, 1, 2]))
    const folders = [writeShop(scratchFolder(), [2, 3, 4])]
    const { sets, notes } = await evaluate({ folders, base, asItIs: true }, parseSaved, quiet)
    expect([sets[0].pages, sets[0].blocks.methods.learned.macroF1.value]).toEqual([2, 1])
    expect(Object.keys(sets[0].blocks.methods)).toEqual(['learned', 'walkOff', 'tree'])
    expect(notes.join(' ')).toMatch(/same sites.*Not scored: 1 page/)
    const folded = await evaluate({ folders }, parseSaved, quiet)
    expect([folded.training, folded.folds.length, folded.notes.join(' ')]).toEqual([
      'scratch',
      3,
      expect.stringMatching(/knows none of these categories.*one site/),
    ])
  })

  it('is not mixed with another', async () => {
    const folders = [writeShop(scratchFolder(), [0]), writeGoldSites(scratchFolder(), 1)]
    await expect(train({ folders, out: join(scratchFolder(), 'model.json') }, parseSaved, quiet)).rejects.toThrow(
      /other categories/,
    )
  })
})

it('adds a category to the paper’s five, and finds it on other sites', async () => {
  const folder = writeGoldSites(scratchFolder(), 3, (label) => (label === 'advertisement' ? 'Pull quote' : label))
  const blocks = await classify(
    await trainOn(withScheme(folder, [...CATEGORIES, 'Pull quote'])),
    articleHtml(7),
    siteUrl(99),
  )
  const categoryOf = (start) => blocks.find(({ text }) => text.startsWith(start)).category
  expect(['Boots', 'The brewery opened', 'Section'].map(categoryOf)).toEqual(['Pull quote', 'content', 'navigation'])
})

it('learns 40 categories, whatever they are called', async () => {
  const names = Array.from({ length: 40 }, (_, at) => ['constructor', 'toString', 'a, "b"'][at] ?? `${40 - at}`)
  const word = (at) => `w${String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26))}`
  const html = (page) =>
    times(40, (row) => {
      const at = (row * 7 + page) % 40
      return `<p class="${word(at)}" data-gold='${names[at]}'>Line ${word(at)}</p>`
    })
  const folder = scratchFolder()
  for (const page of [0, 1, 2]) writeGoldPage(folder, `page${page}`, html(page), siteUrl(page))
  const blocks = await classify(await trainOn(withScheme(folder, names)), html(5).replace(/data-gold='.*?'/g, ''))
  expect(blocks.map(({ category }) => category)).toEqual(blocks.map((_, row) => names[(row * 7 + 5) % 40]))
})

it('neither learns from nor scores what is left out', async () => {
  const folder = writeGoldSites(scratchFolder(), 4, (label) => (label === 'advertisement' ? '(left out)' : label))
  const { sets } = await evaluate({ folders: [folder], folds: 2 }, parseSaved, quiet)
  const { categories, mistakes } = sets[0].blocks.methods.learned
  expect([categories.advertisement.support, mistakes.filter(({ text }) => text.startsWith('Boots'))]).toEqual([0, []])
})
