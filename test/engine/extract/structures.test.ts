import { describe, expect, it } from 'vitest'
import { extractPage } from '../../../engine/extract/extract.ts'
import { chooseBlocks } from '../../../engine/extract/main-text.ts'
import { outlineOf } from '../../../engine/extract/outline.ts'
import { surveyPage } from '../../../engine/features/survey.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'

const ranker = await loadRanker()
const POST = 'The footpath over the weir was opened on Friday, two years after the flood carried its handrail away.'
const SAID = [
  'We crossed it this morning with the pram and found the new boards far less slippery than the old ones were.',
  'It is a pity that the lamps were not mended at the same time, since nobody can use it after dark in winter.',
  'Does the bus still stop at the far end, or do we have to walk back along the road as we did all last summer?',
]
const each = (write) => SAID.map(write).join('')
const pageOf = (body, url = 'https://weir.example/news/path') =>
  parsePage(`<title>The path is open</title><nav><a href="/">Home</a> <a href="/news">News</a></nav>${body}`, url)
const under = (thread, url?) =>
  pageOf(`<main><article><h1>The path is open</h1><p>${POST}</p></article>${thread}</main>`, url)

describe('readers’ comments', () => {
  const signed = (text, at) =>
    `<div class="x"><div class="y">walker${at} 4.5.2024</div><div class="z">${text}</div></div>`
  const named = `<div id="comments">${each(signed)}</div>`

  it.each([
    ['a name', named],
    ['schema.org', each((text) => `<div itemscope itemtype="https://schema.org/Comment"><p>${text}</p></div>`)],
    ['a heading in another language', `<section><h2>Комментарии (3)</h2>${each(signed)}</section>`],
    ['their reply links', each((text) => `<div class="a"><p>${text}</p><div><a href="#r">Antworten</a></div></div>`)],
    ['their dates and their place', `<div>${each(signed)}</div>`],
    [
      'a name, when they are nested',
      `<ol class="commentlist">${each((text, at) => `<li><div>walker${at}</div><div class="said"><p>${text}</p></div><ol>`)}${'</ol></li>'.repeat(3)}</ol>`,
    ],
  ])('are told by %s', (_, thread) => {
    expect(extractPage(under(thread), ranker)).toMatchObject({ text: POST, comments: SAID })
  })

  it.each([
    ['a forum, by its address', under(named, 'https://weir.example/forum/path')],
    [
      'a forum whose first post is built like the replies',
      pageOf(`<h1>The path is open</h1>${signed(POST, 9)}${named}`),
    ],
    ['a post that only allows them', under(`<div class="has-comments">${each((text) => `<div>${text}</div>`)}</div>`)],
    ['a forum, by its JSON-LD', under(`${named}<script type="application/ld+json">{"@type":"QAPage"}</script>`)],
    ['reviews', under(`<div id="reviews">${named}</div><p>${POST.repeat(9)}</p>`)],
    ['a thread under a title that is repeated', pageOf(`<h1>${POST}</h1><div>${POST}</div>${named}`)],
    ['a notice', under('<div id="comments"><p>Comments on this story are now closed to all readers.</p></div>')],
    ['code', under(`<pre>${each((text) => `<div class="token comment">// ${text}</div>`)}</pre>`)],
  ])('are not found in %s', (_, page) => {
    expect(extractPage(page, ranker).comments).toEqual([])
  })
})

describe('structures', () => {
  /** The text that is chosen if the model doubts every block that says "doubted". */
  function chosenOf(html) {
    const segmented = segmentPage(pageOf(`<main><h1>The path is open</h1><p>${POST}</p>${html}</main>`))
    const probabilities = Float64Array.from(segmented.blocks, ({ text }) =>
      /doubted|Home|News/.test(text) ? 0.1 : 0.95,
    )
    const blocks = chooseBlocks(probabilities, outlineOf(surveyPage(segmented, ranker.settings.words)))
    return blocks.map((block) => segmented.blocks[block].text).join('\n')
  }

  it.each([
    [
      'a table’s header row',
      `<table><thead><tr><th>doubted<th>Day<tbody>${each((text) => `<tr><td>${text}<td>May`)}</table>`,
    ],
    ['a list’s item', `<ul><li class="first">doubted${each((text) => `<li>${text}`)}</ul>`],
    ['a table between paragraphs', `<table>${'<tr><td>doubted<td>doubted'.repeat(3)}</table><p>${SAID[0]}</p>`],
    ['a table under the last heading', `<h2>Fares</h2><table>${'<tr><td>doubted<td>doubted'.repeat(3)}</table>`],
    ['code between paragraphs', `<pre>doubted()</pre><p>${SAID[0]}</p>`],
    [
      'a short reply',
      `<div>${[...SAID, 'doubted'].map((text) => `<div class="post"><h4>walker</h4><p>${text}</p></div>`).join('')}</div>`,
    ],
  ])('keep %s', (_, html) => {
    expect(chosenOf(html)).toContain('doubted')
  })

  it('do not draw in what only stands beside them', () => {
    expect(chosenOf(`<div class="offer">doubted</div><p>${SAID[0]}</p><ul><li>doubted<li>doubted too</ul>`)).toBe(
      `${POST}\n${SAID[0]}`,
    )
  })
})
