import { expect, it } from 'vitest'
import { element } from '../../../engine/clean-html/tree.ts'
import { extractPage, mainContent } from '../../../engine/extract/extract.ts'
import { contentHtml, contentMarkdown } from '../../../engine/extract/markup.ts'
import { plainText } from '../../../engine/extract/plain-text.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { articleHtml, paragraph, siteUrl } from '../../support/labelled-sites.ts'

const ranker = await loadRanker()
const RICH = `<h2>Fares</h2><p onclick="pay()">A ticket is *not* dear, says <a href="/fares">the list</a> &lt;script&gt; and it is sold on board.</p>
  <img src="boat.jpg" alt="The boat" width="600" height="400"><pre>fare  = 2\n  stop = 3</pre><p>${paragraph('ferry', 30)}</p>`
const page = parsePage(articleHtml(0, RICH), siteUrl(0))

it('gives the title apart from the text, and the text in order without the page around it', () => {
  const { title, text } = extractPage(page, ranker)
  expect(title).toBe('The ferry opens again')
  expect(text.startsWith(`${paragraph('ferry', 0)}\n\n${paragraph('ferry', 1)}`)).toBe(true)
  expect(text).toContain('fare  = 2\n  stop = 3')
  expect(text).not.toMatch(/Section|Related|Privacy|Search|opens again/)
})

it('writes Markdown in which the page’s own text stays text', () => {
  const markdown = contentMarkdown(mainContent(page, ranker))
  expect(markdown).toMatch(/^# The ferry opens again\n/)
  expect(markdown).toContain(
    '## Fares\n\nA ticket is \\*not\\* dear, says [the list](https://gazette0.example/fares) \\<script>',
  )
  expect(markdown).toContain('![The boat](https://gazette0.example/news/boat.jpg)')
})

it('writes HTML without scripts or the page’s attributes', () => {
  const { nodes } = parsePage(contentHtml(mainContent(page, ranker)))
  expect(nodes.map(({ tag }) => tag)).toEqual(expect.arrayContaining(['h1', 'h2', 'a', 'img', 'pre']))
  expect(nodes.filter(({ tag, attrs }) => tag === 'script' || attrs.onclick || attrs['data-gold'])).toEqual([])
})

it('parts items and rows by lines, and cells by tabs', () => {
  const row = (...cells) =>
    element(
      'tr',
      cells.map((cell) => element('td', [element('p', [cell])])),
    )
  const list = element('ul', [element('li', [element('p', ['one'])]), element('li', ['two'])])
  expect(plainText([list, element('table', [row('a', 'b'), row('c', 'd')])])).toBe('one\ntwo\n\na\tb\nc\td')
})

it.each([
  ['<title>Nothing</title>', { title: 'Nothing', text: '' }],
  ['<p>Closed today.', { title: '', text: 'Closed today.' }],
])('extracts what there is from %s', (html, expected) => {
  expect(extractPage(parsePage(html), ranker)).toMatchObject(expected)
})

it('keeps a heading that stands where the title was expected', () => {
  const html = articleHtml(0).replace(
    '<h1>',
    '<meta property="og:title" content="Boats return"><h2>Boats return</h2><h1>',
  )
  const { title, text } = extractPage(parsePage(html.replace(/<title>.*<\/title>/, ''), siteUrl(0)), ranker)
  expect(title).toBe('Boats return')
  expect(text).toMatch(/^The ferry opens again\n/)
})
