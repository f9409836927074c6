import fc from 'fast-check'
import { parsePage } from '../../engine/page/parse.ts'
import type { Rect } from '../../engine/page/rect.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'

/** With `rects`, the blocks are given those boxes in turn, as if the page had been laid out. */
export function pageOf(html: string, rects?: Rect[]): SegmentedPage {
  const segmented = segmentPage(parsePage(html, 'https://www.news.example/town/story'))
  if (!rects) return segmented
  const blocks = segmented.blocks.map((block) => ({ ...block, rect: rects[block.id] }))
  return { ...segmented, blocks, page: { ...segmented.page, hasLayout: true, width: 1280, height: 800 } }
}

export const STORY = `
  <nav><ul><li><a href="/">Home</a><li><a href="/town">Town</a><li><a href="/sport">Sport</a><li><a href="/jobs">Jobs</a></ul></nav>
  <form><input name="q" placeholder="Search"></form>
  <main><article>
    <p>The night ferry will run again from March, the harbour office said, after a winter of repairs to both of its ramps.
    <p>Tickets cost the same as last year, and bicycles &amp; prams &lt;still&gt; go "free" on every crossing but the first.
    <p>The office expects some nine thousand passengers a month, most of them shift workers on their way to the island.
  </article></main>
  <aside><ul>
    <li><a href="/town/bridge">The old swing bridge closes for a week in April</a>
    <li><a href="/town/buses">Two more early buses will serve the harbour on Sundays</a>
  </ul></aside>
  <div class="ad-slot"><a href="https://ad.doubleclick.net/click"><img src="/ads/boots.png" alt="Boots"></a></div>`

const anyBlock = fc.record({
  tag: fc.constantFrom('p', 'h2', 'div', 'nav'),
  words: fc.array(fc.constantFrom('ferry', 'town', 'sale', 'search', '港'), { minLength: 1, maxLength: 6 }),
  rect: fc.tuple(fc.nat(30), fc.nat(30), fc.nat(20), fc.nat(5)).map((sides) => sides.map((side) => 10 * side) as Rect),
})

/** Small pages, with layout or without, whose blocks often share words, tags and edges. */
export const anyPage = fc
  .tuple(fc.array(anyBlock, { minLength: 1, maxLength: 25 }), fc.boolean())
  .map(([blocks, laidOut]) =>
    pageOf(
      blocks.map(({ tag, words }) => `<${tag}>${words.join(' ')}</${tag}>`).join(''),
      laidOut ? blocks.map(({ rect }) => rect) : undefined,
    ),
  )

export const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0)
