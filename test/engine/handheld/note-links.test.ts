import { expect, test } from 'vitest'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { DEVICES } from '../../../engine/handheld/devices.ts'
import { linkNotes } from '../../../engine/handheld/note-links.ts'
import { reducePage } from '../../../engine/handheld/reduce.ts'
import { documentParts, wholeDocument } from '../../../engine/handheld/reduced-page.ts'
import { byteLength } from '../../../engine/handheld/split.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const palm = DEVICES.find(({ id }) => id === 'palm-vii')

function essay(count) {
  const each = (write) => Array.from({ length: count }, (_, at) => write(at + 1)).join('')
  const text = each((n) => `<p>${'The tide came in. '.repeat(12)}<sup><a href="#fn${n}">${n}</a></sup></p>`)
  const notes = each((n) => `<li id="fn${n}">Source ${n}.</li>`)
  const segmented = segmentPage(parsePage(`<h1>Tides</h1>${text}<ol>${notes}</ol>`, 'https://a.example/'))
  return reducePage(
    segmented,
    segmented.blocks.map(() => 'content'),
  )
}

test('a mark and its note lead to each other', () => {
  const html = wholeDocument(essay(1), palm)
  expect(html).toContain('<sup><a href="#n0" name="m0">[1]</a></sup>')
  expect(html).toContain('<a href="#m0" name="n0">[1]</a> Source 1.')
})

test('each page of a joined story keeps its own note 1', () => {
  const html = toHtml(linkNotes([...essay(1).body, ...essay(1).body], 'id'))
  expect(html.match(/href="#\w+" id="\w+"/g)).toEqual(
    ['n0 m0', 'm0 n0', 'n1 m1', 'm1 n1'].map((pair) => pair.replace(/(.*) (.*)/, 'href="#$1" id="$2"')),
  )
})

test('a mark finds its note in another part, and every part keeps its budget', () => {
  const start = `${'long/'.repeat(20)}?p=`
  const parts = documentParts(essay(120), palm, (name) => start + name)
  let marks = 0
  for (const [name, html] of parts) {
    expect(byteLength(html)).toBeLessThanOrEqual(palm.partBytes)
    for (const [, part, place, label] of html.matchAll(/href="([^"]*)#(\w+)"[^>]*>\[(\d+)\]/g)) {
      expect(parts.get(part.slice(start.length) || name)).toContain(`name="${place}">[${label}]`)
      marks += Number(place.startsWith('n'))
    }
  }
  expect([marks, parts.size > 3]).toEqual([120, true])
})
