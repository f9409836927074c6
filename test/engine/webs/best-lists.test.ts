import { expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { bestLists } from '../../../engine/webs/best-lists.ts'
import { followRegion } from '../../../engine/webs/record/follow.ts'
import { addPage } from '../../../engine/webs/record/pages.ts'
import { retrieve } from '../../../engine/webs/retrieve.ts'
import { judged, SITE } from '../../support/templates.ts'

const HEADLINES = ['ferry', 'bridge', 'lock', 'pier', 'dredger', 'beacon'].map(
  (thing) => `The harbour board has found money for a new ${thing}`,
)
const each = (write) => HEADLINES.map((headline, at) => write(headline, `/story/${at}`, at)).join('')
const bestOf = (html) => bestLists(judged(parsePage(html, SITE)))[0]

test.each([
  [
    'rows with a vote before each headline, its source after it, and a row of comments below',
    `<table>${each(
      (headline, href, at) => `<tr class="thing"><td><a href="/vote?id=${at}"><img src="/up.gif"></a>
        <td class="title"><span><a href="${href}">${headline}</a> <a href="/from?site=${at}">a${at}.example</a></span>
        <tr><td class="below"><span><a href="/user?id=${at}">ann</a> <a href="/hide?id=${at}">hide</a></span>`,
    )}</table>`,
  ],
  [
    'cards whose pictures are links too',
    each(
      (headline, href) => `<article><figure><div><a href="${href}/picture">
        <img src="/a.jpg" alt="Boats lie at the quay on a grey morning in April"></a></div></figure>
        <p><a href="/by/ann">Ann</a><h2><a href="${href}">${headline}</a></h2></article>`,
    ),
  ],
  [
    'cards under empty links',
    each(
      (headline, href) =>
        `<article><h2>${headline}</h2><p>It met on Monday.</p><a href="${href}" aria-label="Read: ${headline}"></a></article>`,
    ),
  ],
])('the best list of %s is their headlines, and following it gives just those', (_, html) => {
  const { lines, marks } = bestOf(html)
  const [web, today] = [{ id: 'test', name: 'Test', entryPoints: [] }, judged(parsePage(html, SITE))]
  followRegion(web, today, marks, '2026-04-12T08:00:00Z')
  const [{ links }] = retrieve(web.entryPoints[0].templates[0], today.page)
  expect([lines, links.map(({ text }) => text)]).toEqual([HEADLINES, HEADLINES])
})

test('a list is named by its heading, and not by a button or half a sentence', () => {
  const list = `<ul>${each((headline, href) => `<li><a href="${href}">${headline}</a>`)}</ul>`
  expect(bestOf(`<section><h2>Harbour</h2><div><button>Hide</button></div>${list}</section>`).name).toBe('Harbour')
  expect(bestOf(`<section><p>and so we have</p>${list}</section>`).name).toBe('Links')
})

test('a front page’s entry point goes by its site’s name, and a section’s by its title', () => {
  const html = '<title>News and views from the Courier</title><meta property="og:site_name" content="The Courier"><p>Hi'
  const web = { id: 'test', name: 'Test', entryPoints: [] }
  for (const path of ['/', '/sport/']) addPage(web, judged(parsePage(html, SITE + path)))
  expect(web.entryPoints.map(({ title }) => title)).toEqual(['The Courier', 'News and views from the Courier'])
})
