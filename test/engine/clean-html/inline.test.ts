import { describe, expect, test } from 'vitest'
import { cleanBlocks } from '../../../engine/clean-html/blocks.ts'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { contentMarkdown } from '../../../engine/extract/markup.ts'
import { plainText } from '../../../engine/extract/plain-text.ts'
import { findTitle } from '../../../engine/metadata/title.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

function cleaned(html, keep = (_block) => true, layOut = (_nodes) => {}) {
  const page = parsePage(`<!doctype html>${html}`, 'https://site.example/a')
  layOut(page.nodes)
  const segmented = segmentPage(page)
  return cleanBlocks(
    segmented,
    segmented.blocks.filter(keep).map(({ id }) => id),
  )
}
const text = (...args) => plainText(cleaned(...args))
const markdown = (...args) => contentMarkdown({ url: '', title: '', language: { dir: 'ltr' }, nodes: cleaned(...args) })

describe('in text and Markdown alike', () => {
  test.each([
    ['12<sup>3</sup> and 10<sup>−4</sup> of H<sub>2</sub>O', '12³ and 10⁻⁴ of H₂O'],
    ['the 1<sup>st</sup> Mill<sup>®</sup>', 'the 1st Mill®'],
    ['10<span style="vertical-align: super">4</span>', '10⁴'],
    ['<sup>37</sup>&frasl;<sub>90</sub> of it', '37/90 of it'],
    ['2<span class="frac"><span>1</span><span>4</span></span> cups', '2 1/4 cups'],
    [
      '<span class="sfrac"><span class="tion"><span class="num">37</span><span class="sr-only">/</span><span class="den">90</span></span></span>',
      '37/90',
    ],
    ['is <math><mfrac><mn>37</mn><mn>90</mn></mfrac></math>.', 'is 37/90.'],
    ['<ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>の<ruby><rb>水</rb><rt>みず</rt></ruby>です', '川の水です'],
    ['<span class="dropcap">R</span>ain fell', 'Rain fell'],
    ['<span class="dropcap">A</span> storm came', 'A storm came'],
    ['<img src="/r.png" alt="R">ain fell', 'Rain fell'],
    ['Now <span>$<span>2,729</span><sup>99</sup></span> only', 'Now $2,729.99 only'],
    ['<span class="price"><span>1.299</span> <span class="cents">50</span> €</span>', '1.299,50 €'],
    [
      '<span><span>$8.25</span><span aria-hidden="true"><span>$</span><span>8</span><span>25</span></span></span>',
      '$8.25',
    ],
    ['<span class="price"><span>$30</span> <span>25</span></span>', '$30 25'],
  ])('%s', (html, expected) => {
    expect(text(`<p>${html}</p>`)).toBe(expected)
    expect(markdown(`<p>${html}</p>`)).toBe(expected)
  })
})

test('an exponent that Unicode lacks is marked', () => {
  expect(text('e<sup>x+y</sup>')).toBe('e^(x+y)')
  expect(markdown('e<sup>x+y</sup>')).toBe('e<sup>x+y</sup>')
})

test('HTML keeps ruby', () => {
  expect(toHtml(cleaned('<ruby>川<rt>かわ</rt></ruby>の'))).toBe(
    '<p><ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>の</p>',
  )
})

test('a floated first letter joins its word, chosen or not', () => {
  const float = (nodes) => {
    nodes.find(({ tag }) => tag === 'span').style = { display: 'block', fontSize: 60, fontWeight: 400 }
  }
  expect(text('<p><span>R</span>ain fell</p>', (block) => block.text !== 'R', float)).toBe('Rain fell')
})

describe('a formula is given once', () => {
  const mathml = '<msub><mi>x</mi><mn>1</mn></msub>'
  const annotated = `<math><semantics>${mathml}<annotation encoding="application/x-tex">x_1</annotation></semantics></math>`
  test.each([
    ['MathML', `<math>${mathml}</math>`],
    [
      'KaTeX',
      `<span class="katex"><span class="katex-mathml">${annotated}</span><span aria-hidden="true">x1</span></span>`,
    ],
    [
      'Wikipedia',
      `<span class="mwe-math-element"><span style="display:none"><math alttext="{\\displaystyle x_1}">${mathml}</math></span><img src="/f.svg" alt="x_1"></span>`,
    ],
    [
      'MathJax 2',
      '<span class="MathJax_Preview">x1</span><span class="MathJax"><nobr>x1</nobr></span><script type="math/tex">x_1</script>',
    ],
    ['MathJax 2, not yet drawn', '<script type="math/tex">x_1</script>'],
    [
      'MathJax 3',
      `<mjx-container><svg></svg><mjx-assistive-mml><math>${mathml}</math></mjx-assistive-mml></mjx-container>`,
    ],
    ['a picture', '<img class="latex" src="/f.png" alt="x_1">'],
  ])('%s', (_, html) => {
    expect(text(`<p>Let ${html}, then.</p>`)).toBe('Let $x_1$, then.')
    expect(markdown(`<p>Let ${html}, then.</p>`)).toBe('Let $x_1$, then.')
  })

  test('on its own line, with the text that leads to it', () => {
    const html = `<p>So we have</p><div><math display="block">${mathml}</math></div>`
    expect(markdown(html, ({ id }) => id === 0)).toBe('So we have\n\n$$x_1$$')
  })

  test('TeX is not escaped, and holds no markup', () => {
    expect(markdown('<p>*a* \\(x_1 &lt;img&gt; [a](b)\\)</p>')).toBe('\\*a\\* $x_1 < img> [a] (b)$')
  })
})

describe('a note comes along with its mark', () => {
  test.each([
    [
      'Wikipedia',
      '<sup id="r"><a href="#cite_note-1"><span>[</span>1<span>]</span></a></sup>',
      '<ol><li id="cite_note-1"><span class="mw-cite-backlink"><b><a href="#r">^</a></b></span> <span>A note.</span></li></ol>',
    ],
    [
      'Pandoc',
      '<a href="#fn1" id="r" role="doc-noteref"><sup>1</sup></a>',
      '<section><hr><ol><li id="fn1"><p>A note.<a href="#r">↩︎</a></p></li></ol></section>',
    ],
    [
      'kramdown',
      '<sup id="fnref:a"><a href="#fn:a">1</a></sup>',
      '<ol><li id="fn:a"><p>A note. <a href="#fnref:a">↩</a></p></li></ol>',
    ],
    [
      'Sphinx',
      '<a class="footnote-reference" href="#f" id="r">[1]</a>',
      '<aside id="f"><span><span>[</span><a href="#r">1</a><span>]</span></span><p>A note.</p></aside>',
    ],
    [
      'older Sphinx',
      '<a class="footnote-reference" href="#f" id="r">1</a>',
      '<dl><dt id="f"><a href="#r">1</a></dt><dd><p>A note.</p></dd></dl>',
    ],
    [
      'Substack',
      '<a id="r" href="https://site.example/a#footnote-1">1</a>',
      '<div><a id="footnote-1" href="#r">1</a><div><p>A note.</p></div></div>',
    ],
    ['Word', '<a href="#_ftn1" name="_ftnref1">[1]</a>', '<p><a href="#_ftnref1" name="_ftn1">[1]</a> A note.</p>'],
    ['a hidden note', '<sup><a href="#n">*</a></sup>', '<div hidden id="n">A note.</div>'],
    ['no links', '<sup>1</sup>', '<div class="footnotes"><ol><li>A note.</li></ol></div>'],
    ['a side note', '<span class="sidenote">A note.</span>', ''],
  ])('%s', (_, mark, notes) => {
    const html = `<p>It rained.${mark} It stopped.</p>${notes}`
    for (const keep of [() => true, ({ id }) => id === 0]) {
      expect(markdown(html, keep)).toBe('It rained.[^1] It stopped.\n\n[^1]: A note.')
      expect(text(html, keep)).toBe('It rained.[1] It stopped.\n\n[1] A note.')
    }
  })

  test('notes that share a paragraph stay apart, and one cited twice is given once', () => {
    const mark = (n) => `<sup><a href="#n${n}">${n}</a></sup>`
    const html = `<p>A${mark(1)} b${mark(2)} c${mark(1)}</p><p><a name="n1"></a>1. One.<br><a name="n2"></a>2. Two.</p>`
    expect(markdown(html)).toBe('A[^1] b[^2] c[^1]\n\n[^1]: One.\n\n[^2]: Two.')
  })

  test('a bibliography is not brought along', () => {
    const numbers = Array.from({ length: 20 }, (_, at) => at + 1)
    const cited = numbers.map((n) => `so <a href="#B${n}">[${n}]</a>`).join(' ')
    const works = numbers.map((n) => `<li id="B${n}">A book</li>`).join('')
    expect(text(`<p>${cited}</p><ol>${works}</ol>`, ({ text }) => text !== 'A book')).not.toContain('book')
  })

  test('a numbered link to a section is no mark', () => {
    expect(text('<p>See part <a href="#s">2</a>.</p><p id="s">Wheels</p>')).toBe('See part 2.\n\nWheels')
  })
})

test.each([
  '<h2>Oak<a class="headerlink" href="#oak">¶</a></h2>',
  '<h2><a href="#oak">#</a> Oak</h2>',
  '<h2><a href="#oak">Oak</a></h2>',
  '<h2>Oak <span class="mw-editsection">[<a href="/w?x">Bearbeiten</a>]</span></h2>',
  '<div><h2>Oak</h2><span>[<a href="/w?action=edit">modifier</a>]</span></div>',
  '<h2>Oak [<a href="/change">edit</a>]</h2>',
  '<h2>Oak<a href="#oak"><svg aria-label="Link"></svg></a></h2>',
])('a heading is only its words: %s', (html) => {
  expect(markdown(html)).toBe('## Oak')
})

test('a title loses its readings and its link to itself', () => {
  const page = parsePage('<h1><ruby>川<rt>かわ</rt></ruby>の水<a href="#top">#</a></h1>')
  expect(findTitle(segmentPage(page), [''], []).title).toBe('川の水')
})
