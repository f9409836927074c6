import { expect, it } from 'vitest'
import { needsLayout } from '../../../main/crawl/layout.ts'

const HIDES = '<style>.promo { display: none }</style>'
const saved = (html) => ({ html, url: '', resourceBase: 'https://a.example/', resource: async () => undefined })

it.each([
  ['<html><!--\n Page saved with SingleFile \n--><style>p { color: navy }</style>', true],
  [HIDES, true],
  ['<link rel=stylesheet href="data:text/css,p{}">', true],
  ['<style>p { color: navy }</style><p style="display: none">', false],
  [`<link rel=stylesheet href=unsaved.css>${HIDES}`, false],
  [`${HIDES}<script async src=site.js></script>`, false],
])('lays out a page that holds all its styles: %j', async (html, expected) => {
  expect(await needsLayout(saved(html), 'auto')).toBe(expected)
})

it('needs no browser for a crawl', async () => {
  expect(await needsLayout({ ...saved(HIDES), bare: true }, 'auto')).toBe(false)
})
