import { expect, it } from 'vitest'
import { extractPage } from '../../../engine/extract/extract.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { articleHtml, paragraph, siteUrl } from '../../support/labelled-sites.ts'

const ranker = await loadRanker()

it.each([
  ['<h3><button>Winter fares</button></h3>', true],
  ['<button>What are the winter fares?</button>', true],
  ['<button aria-expanded=false>Winter fares</button>', true],
  ['<button>Share winter fares</button>', false],
  ['<button aria-expanded=false>Show winter fares</button>', false],
])('keeps a button only if it heads the text after it: %s', (button, kept) => {
  const html = articleHtml(0, `<div>${button}<div><p>${paragraph('ferry', 30)}</p></div></div>`)
  expect(/winter fares/i.test(extractPage(parsePage(html, siteUrl(0)), ranker).text)).toBe(kept)
})
