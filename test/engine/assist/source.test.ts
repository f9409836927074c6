import { expect, test } from 'vitest'
import { findBlocks } from '../../../engine/assist/find.ts'
import { addressesOf, markupOf } from '../../../engine/assist/source.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const page = parsePage(
  `<h1>The Café’s   menu</h1><p>1 &lt; 2</p>
  <div><a href="/out?ad=1"><img src="data:image/gif;base64,AAAA" data-src="pier.jpg" alt="A pier"></a></div>`,
  'https://ferry.example/news/',
)

test('gives absolute addresses, and a lazy picture’s own', () => {
  expect(addressesOf(page, leavesOf(page, 0))).toEqual({
    links: ['https://ferry.example/out?ad=1'],
    pictures: ['https://ferry.example/news/pier.jpg'],
  })
})

test('writes markup up to a limit', () => {
  const paragraph = page.nodes.findIndex(({ tag }) => tag === 'p')
  expect(markupOf(page, [paragraph], 100)).toBe('<p>\n 1 &lt; 2\n</p>')
  expect(markupOf(page, [0], 6)).toBe('<html>…')
})

test('finds text as it is typed, and else addresses', () => {
  const segmented = segmentPage(page)
  expect(findBlocks(segmented, "CAFE's menu")).toEqual({ blocks: [0], inAddresses: false })
  expect(findBlocks(segmented, 'a pier').blocks).toEqual([2])
  expect(findBlocks(segmented, '?ad=')).toEqual({ blocks: [2], inAddresses: true })
  expect(findBlocks(segmented, ' ').blocks).toEqual([])
})
