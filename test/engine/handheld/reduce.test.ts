import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { element, textOf } from '../../../engine/clean-html/tree.ts'
import { DEVICES, deviceOfAgent, deviceSchema, loadSeconds } from '../../../engine/handheld/devices.ts'
import { dither } from '../../../engine/handheld/dither.ts'
import { contextOfLink } from '../../../engine/handheld/link-names.ts'
import { reducePage } from '../../../engine/handheld/reduce.ts'
import { documentParts, wholeDocument } from '../../../engine/handheld/reduced-page.ts'
import { splitIntoParts } from '../../../engine/handheld/split.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const [PALM] = DEVICES
const PAGE = `<html lang="ar" dir="rtl"><title>Title</title><p>navigation <a href="/">Home</a></p><p>related <a href="/b">Other</a></p>
  <p>advertisement Buy</p><h1>content Headline</h1><p><a href="/c">content that is all one link</a></p><form><p>form <input name="q"></p></form>`

/** A block's first word is its category. */
function reduce(html, options = {}) {
  const segmented = segmentPage(parsePage(html, 'https://site.example/'))
  const categories = segmented.blocks.map(
    ({ text }) => /^(related|navigation|advertisement|form|$)/.exec(text)?.[0] ?? 'content',
  )
  return reducePage(
    segmented,
    categories.map((category) => category || 'form'),
    options,
  )
}
const partsOf = (html, options) => documentParts(reduce(html, options), PALM, (part) => `${part}.html`)

test('content comes first and related links after it, and the rest is one tap away', () => {
  const parts = partsOf(PAGE)
  expect(parts.get('1')).toMatch(/<html lang="ar" dir="rtl">.*Headline.*all one link.*Other/)
  expect(parts.get('1')).not.toMatch(/Home|Buy|<input/)
  for (const [fold, held] of [
    ['navigation', 'Home'],
    ['advertisement', 'Buy'],
    ['form', '<input'],
  ]) {
    expect(parts.get('1')).toContain(`href="${fold}-1.html"`)
    expect(parts.get(`${fold}-1`)).toContain(held)
  }
  expect(wholeDocument(reduce(PAGE), PALM)).toMatch(/Other.*<details>.*Home.*Buy/)
})

test('forms are shown when asked for, or when the page has nothing else', () => {
  expect(partsOf(PAGE, { shown: ['content', 'form'] }).get('1')).toContain('<input')
  expect(partsOf('<form><p>form <input name="user"></p></form>').get('1')).toContain('<input')
})

test('a long page is cut between blocks, within the budget, with each heading before its text', () => {
  const paragraph = (at) => `<p>Start${at} ${'ü word '.repeat(60)}end.</p>`
  const parts = [
    ...partsOf(Array.from({ length: 60 }, (_, at) => `<h2>Part ${at}</h2>${paragraph(at)}`).join('')).values(),
  ]
  expect(parts.length).toBeGreaterThan(3)
  parts.forEach((html, at) => {
    expect(Buffer.byteLength(html)).toBeLessThanOrEqual(PALM.partBytes)
    expect(html).toMatch(/end\.<\/p><hr>/)
    expect(html.includes(`href="${at + 2}.html"`)).toBe(at + 1 < parts.length)
  })
  expect(parts.join('').match(/Start\d+/g)).toHaveLength(60)
})

test('a list that is cut goes on counting, and a table repeats its heading', () => {
  const rows = Array.from({ length: 30 }, (_, at) => `row ${at}`)
  const [first, second] = splitIntoParts(
    [
      element(
        'ol',
        rows.map((text) => element('li', [text])),
      ),
    ],
    200,
  )
  expect(second[0].attrs.start).toBe(`${first[0].children.length + 1}`)
  const row = (tag, text) => element('tr', [element(tag, [text])])
  const tables = splitIntoParts([element('table', [row('th', 'Head'), ...rows.map((text) => row('td', text))])], 200)
  expect(tables.length).toBeGreaterThan(1)
  for (const part of tables) expect(toHtml(part)).toMatch(/^<table><tr><th>Head/)
})

test('splitting loses no text and never passes the budget', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 400, size: 'max' }),
    fc.constantFrom('&'.repeat(900), '語'.repeat(700)),
  )
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      text,
      fc
        .tuple(
          fc.constantFrom('p', 'ol', 'li', 'h2', 'blockquote', 'a'),
          fc.array(tie('node'), { maxLength: 4 }),
          fc.nat(600),
        )
        .map(([tag, children, length]) =>
          element(tag, children, { href: tag === 'a' ? 'x'.repeat(length) : undefined }),
        ),
    ),
  }))
  fc.assert(
    fc.property(fc.array(node), fc.integer({ min: 300, max: 3000 }), (nodes, room) => {
      const parts = splitIntoParts(nodes, room)
      expect(parts.flat().map(textOf).join('')).toBe(nodes.map(textOf).join(''))
      for (const part of parts) expect(Buffer.byteLength(toHtml(part))).toBeLessThanOrEqual(room)
    }),
    { seed: 3, numRuns: 200 },
  )
})

test('a table that is too wide for the device lists each cell after its heading', () => {
  const reduced = reduce(
    '<table><tr><th>A<th>B<th>C<th>D<tr><td rowspan=2>1<td>2<td>3<td>4<tr><td>6<td colspan=2>7</table>',
  )
  expect(wholeDocument(reduced, PALM)).toContain(
    '<td><div><b>A:</b> 1</div><div><b>B:</b> 6</div><div><b>C:</b> 7</div></td>',
  )
  expect(wholeDocument(reduced, DEVICES.at(-1))).toContain('<th>D</th>')
})

test('dithering keeps the mean brightness with the two nearest greys', () => {
  const levels = dither(new Uint8Array(64 * 64).fill(120), 64, 4)
  expect(new Set(levels)).toEqual(new Set([1, 2]))
  expect((85 * levels.reduce((sum, level) => sum + level, 0)) / levels.length).toBeCloseTo(120, -0.3)
})

test('each device is valid, is known by its own user agent, and pays for latency and bandwidth', () => {
  for (const device of DEVICES) expect(deviceOfAgent(deviceSchema.parse(device).userAgent, DEVICES)).toBe(device)
  expect(deviceOfAgent('Mozilla/4.0 (PalmOS; Blazer/4.5)', DEVICES)).toBe(PALM)
  expect(loadSeconds(PALM, 1000, 1)).toBe(3)
})

test.each([
  ['<li>Crew wins. <a href="/a">Full story</a></li>', ['Crew wins.']],
  ['<div><h3>Ferry</h3><p>It sails.</p><p><a href="/a">Read more »</a></p></div>', ['Ferry']],
  ['<p>One. <a href="/a">more</a><br>Two. <a href="/b">Click for more</a></p>', ['One.', 'Two.']],
  ['<p>Intro <a href="/a">More sailings this summer</a></p>', [undefined]],
])('a stop-gap link gets the text of its parent: %s', (html, expected) => {
  const page = parsePage(html, 'https://site.example/')
  const links = page.nodes.flatMap(({ tag }, node) => (tag === 'a' ? { node, text: page.nodes[node + 1].text } : []))
  expect(links.map((link) => contextOfLink(page, link))).toEqual(expected)
})

test('a page opens with its title if its only headline comes among the related links', () => {
  const segmented = segmentPage(parsePage('<title>Tides</title><h1>Elsewhere</h1><p>It rained.', 'https://a.example/'))
  expect(reducePage(segmented, ['related', 'content']).body[0]).toMatchObject({ tag: 'h1', children: ['Tides'] })
})
