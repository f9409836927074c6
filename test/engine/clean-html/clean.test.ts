import fc from 'fast-check'
import { parseFragment, serialize } from 'parse5'
import { describe, expect, test } from 'vitest'
import { cleanBlocks } from '../../../engine/clean-html/blocks.ts'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { textOf } from '../../../engine/clean-html/tree.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

function cleaned(html, options = {}, keep = (_block) => true) {
  const segmented = segmentPage(parsePage(`<!doctype html>${html}`, 'https://site.example/a/page'))
  return cleanBlocks(
    segmented,
    segmented.blocks.filter(keep).map(({ id }) => id),
    options,
  )
}
const clean = (...args) => toHtml(cleaned(...args))

describe('what survives', () => {
  test.each([
    [
      'headings and emphasis',
      '<h2>A <em>good</em> day</h2><div>un<strong>bro</strong>ken</div>',
      '<h2>A <i>good</i> day</h2><p>un<b>bro</b>ken</p>',
    ],
    [
      'nested lists',
      '<ul><li>one<ol start="4"><li>two</li></ol></li></ul>',
      '<ul><li>one<ol start="4"><li>two</li></ol></li></ul>',
    ],
    [
      'code with its white space',
      '<pre>if (a &lt; b)\n  <span>go</span> <span>on</span>\n\n<span>end</span></pre>',
      '<pre>if (a &lt; b)\n  go on\n\nend</pre>',
    ],
    [
      'a table with an empty cell',
      '<table><caption>Tides</caption><tr><th>Day<th>High<tr><td><td>4 m</table>',
      '<table><caption>Tides</caption><tr><th>Day</th><th>High</th></tr><tr><td></td><td>4 m</td></tr></table>',
    ],
    [
      'a figure',
      '<figure><img src="b.png" alt="Boat"><figcaption>At dawn</figcaption></figure>',
      '<figure><p><img src="https://site.example/a/b.png" alt="Boat"></p><figcaption>At dawn</figcaption></figure>',
    ],
    [
      'language and direction',
      '<html lang="en"><div dir="rtl" lang="he"><p>שלום</p></div><p>a <span lang="fr">mot</span></p>',
      '<p lang="he" dir="rtl">שלום</p><p>a <span lang="fr">mot</span></p>',
    ],
    [
      'a link around blocks',
      '<a href="/s"><h3>Title</h3><p>More</p></a>',
      '<h3><a href="https://site.example/s">Title</a></h3><p><a href="https://site.example/s">More</a></p>',
    ],
    [
      'an empty link over a card',
      '<div><a href="/s" aria-label="Title"></a><div><h3>Title</h3></div></div><h3>Plain</h3>',
      '<h3><a href="https://site.example/s">Title</a></h3><h3>Plain</h3>',
    ],
    [
      'a frame, as a link',
      '<iframe src="https://films.example/1" title="The launch"></iframe>',
      '<p><a href="https://films.example/1">[The launch]</a></p>',
    ],
  ])('%s', (_name, html, expected) => expect(clean(html)).toBe(expected))

  test('an item keeps its number when those before it go', () => {
    expect(clean('<ol><li>a<li>b<li>c</ol>', {}, ({ text }) => text !== 'a')).toBe(
      '<ol start="2"><li>b</li><li>c</li></ol>',
    )
  })

  test('a form keeps its controls only when asked', () => {
    const form =
      '<form action="/find" onsubmit="x()"><input name="q" onfocus="x()"><button formaction="javascript:x()">Go</button></form>'
    expect(clean(form, { forms: true })).toMatch(
      /^<form action="https:\/\/site.example\/find">.*<input type="text" name="q">.*<button>Go<\/button>/,
    )
    expect(clean(form)).toBe('<p>Go</p>')
  })
})

test('a table that only lays the page out is flattened', () => {
  expect(clean('<table><tr><td><p>Menu</p><td><p>Story</p></table>')).toBe('<p>Menu</p><p>Story</p>')
  expect(clean(`<table>${'<tr><td>1.<td>^<td>Title<tr><td colspan=2><td>Points<tr>'.repeat(3)}</table>`)).not.toContain(
    '<table',
  )
})

test('scripts, handlers, styles and unsafe addresses are gone, and text stays text', () => {
  const html = `<p onclick="x()" style="color:red" lang='"><b'>&lt;script&gt; <a href=" jAvascript:x()">a</a> <a href="data:text/html,x">b</a>
    <img src="javascript:x()" onerror="x()" alt='"><u>'></p><script>x()</script><svg><script>x()</script></svg>`
  expect(
    clean(html)
      .replace(/<\/?p>/g, ' ')
      .replace(/\s+/g, ' ')
      .trim(),
  ).toBe('&lt;script&gt; a b ["&gt;&lt;u&gt;]')
})

test('any tag soup keeps all its words, and gives HTML that a parser leaves as it is', () => {
  const tags =
    'p div h2 ul ol li dl dt dd table tr td th caption blockquote figure figcaption b i code span form'.split(' ')
  const piece = fc.oneof(
    fc.constantFrom(...tags).map((tag) => `<${tag}>`),
    fc.constantFrom(...tags, 'a').map((tag) => `</${tag}>`),
    fc.constantFrom('<a href="/x">', '<br>', '<td colspan=2>', ' ', 'WORD', 'WORD', 'WORD'),
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      const source = pieces.map((one, at) => (one === 'WORD' ? `w${at}.` : one)).join('')
      const nodes = cleaned(source, { forms: true })
      const words = (text) => (text.match(/w\d+\./g) ?? []).sort()
      expect(words(nodes.map(textOf).join(''))).toEqual(words(source))
      expect(serialize(parseFragment(toHtml(nodes))).replace(/<\/?tbody>/g, '')).toBe(toHtml(nodes))
    }),
    { seed: 7, numRuns: 400 },
  )
})
