import { describe, expect, test } from 'vitest'
import { cleanBlocks } from '../../../engine/clean-html/blocks.ts'
import { contentMarkdown } from '../../../engine/extract/markup.ts'
import { plainText } from '../../../engine/extract/plain-text.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

function cleaned(html, keep = (_block) => true) {
  const segmented = segmentPage(parsePage(`<!doctype html>${html}`, 'https://site.example/'))
  return cleanBlocks(
    segmented,
    segmented.blocks.filter(keep).map(({ id }) => id),
  )
}
const markdown = (...args) => contentMarkdown({ url: '', title: '', language: { dir: 'ltr' }, nodes: cleaned(...args) })

describe('code', () => {
  const LINES = ['if tide:', '  open(1)', '', 'rest()']
  const CODE = LINES.join('\n')
  const each = (write, joint = '') => LINES.map((line, at) => write(line, at + 1)).join(joint)

  test.each(
    Object.entries({
      'a class': `<pre><code class="hljs language-python">${CODE}\n</code></pre>`,
      'a bare class': `<pre class="sourceCode python">${CODE}</pre>`,
      'a brush': `<pre class="brush: python; gutter: true">${CODE}</pre>`,
      'a wrapper': `<div class="highlight-python"><div class="highlight"><pre>${CODE}</pre></div><a>Copy</a></div>`,
      'a header': `<div><div><span>Python</span><button>Copy code</button></div><pre>${CODE}</pre></div>`,
      'a button within': `<pre lang="python"><button>Copy</button>${CODE}</pre>`,
      'a button beside': `<pre data-lang="python">${CODE}</pre> <span>Copy</span><p></p>`,
      'a div a line': `<pre data-language="python">${each((line) => `<div><div>${line}</div></div>`)}</pre>`,
      'a span a line': `<pre data-lang="python">${each((line) => `<span class="line">${line}</span>`)}</pre>`,
      'spans and line breaks': `<pre data-lang="python">${each((line) => `<span class="line">${line}</span>`, '\n')}</pre>`,
      'spans and br': `<pre data-lang="python">${each((line) => `<span class="token-line">${line}<br></span>`)}</pre>`,
      'an item a line': `<pre class="lang-python linenums"><ol class="linenums">${each((line) => `<li>${line}</li>`)}</ol></pre>`,
      'named numbers': `<pre data-lang="python">${each((line, n) => `<span class="linenos">${n} </span>${line}\n`)}</pre>`,
      'bare numbers': `<pre data-lang="python">${each((line, n) => `<div><span>${n}</span><span>${line}</span></div>`)}</pre>`,
      'numbers beside': `<div><pre>1\n2\n3\n4</pre><pre data-lang="python">${CODE}</pre></div>`,
      'a cell of numbers': `<figure class="highlight python"><table><tr><td><pre>1\n2\n3\n4</pre><td><pre>${CODE}</pre></table></figure>`,
      'a row a line': `<table data-lang="python">${each((line, n) => `<tr>\n <td>${n}</td>\n <td class="blob-code">${line}</td>\n</tr>`, '\n')}</table>`,
      'an editor': `<div class="cm-content" data-language="python">\n ${each((line) => `<div class="cm-line">${line || '<br>'}</div>`, '\n ')}</div>`,
      'a pre a line': `<div class="CodeMirror-code python">${each((line, n) => `<div><div class="CodeMirror-linenumber">${n}</div><pre class="CodeMirror-line">${line}</pre></div>`)}</div>`,
      'a style': `<div style="white-space: pre" data-lang="python">${CODE}</div>`,
      'code that stands alone': `<div><code class="language-python">${CODE}</code></div>`,
      'code with br': `<p><code class="python">${each((line) => line.replace('  ', '&nbsp;&nbsp;'), '<br>')}</code></p>`,
    }),
  )('keeps its lines and language, and nothing else, with %s', (_name, html) => {
    expect(markdown(html)).toBe(`\`\`\`python\n${CODE}\n\`\`\``)
  })

  test('is whole when only one of its lines was chosen', () => {
    const html = `<div class="code">${each((line) => `<div class="line">${line}</div>`)}</div>`
    expect(plainText(cleaned(html, ({ text }) => text === 'rest()'))).toBe(CODE)
  })

  test('keeps numbers and words that are its own', () => {
    const html = '<pre><span class="mi">1</span> copy\n<span class="mi">2</span> <b class="num">7</b></pre>'
    expect(plainText(cleaned(html))).toBe('1 copy\n2 7')
  })

  test('is not found in a sentence, in verse or in a post', () => {
    expect(markdown('<p>Run <code>gate\nopen</code> now</p>')).toBe('Run `gate open` now')
    expect(markdown('<div><div class="line">Ebb</div><div class="line">Flow</div></div>')).toBe('Ebb\n\nFlow')
    expect(markdown('<p style="white-space:pre-line">Ebb\nand\n\nflow</p>')).toBe('Ebb\\\nand\n\nflow')
  })
})

describe('a lazy picture is given once, by its real address', () => {
  test.each([
    '<img src="wait.jpg" data-src="boat.jpg">',
    '<img src="blank.gif" data-lazy-src="boat.jpg" width="1" height="1">',
    '<img src="data:image/gif;base64,R0lG" data-original="boat.jpg">',
    '<img data-srcset="small.jpg 300w,boat.jpg 1200w, huge.jpg 5000w">',
    '<img src="spacer.gif" srcset="w_1,h_1/small.jpg, boat.jpg 2x">',
    '<img src="spacer.gif" data-hi-res="boat.jpg">',
    '<img src="boat.jpg" data-lazy="true" data-fallback-src="none.jpg">',
    '<picture><source media="(max-width:9em)" srcset="small.jpg"><source srcset="boat.jpg"><img src="1x1.png"></picture>',
    '<picture><source data-srcset="boat.jpg"><img src="wait.jpg"></picture>',
    '<img class="lazy" src="wait.jpg"> <noscript><img src="boat.jpg"></noscript>',
    '<img data-src="boat.jpg"><noscript><img src="boat-large.jpg"></noscript>',
    '<noscript><img src="boat.jpg"></noscript><img src="placeholder.svg">',
  ])('%s', (html) => expect(markdown(html)).toBe('![](https://site.example/boat.jpg)'))
})

describe('cells', () => {
  const TABLE = `<table><caption>Flours</caption><tr><th>Kind<th>Use<th>Note
    <tr><td rowspan="2"><b>Coarse<br>meal</b><td><ol><li>loaves<li>rolls</ol><td><p>a|b</p><p>c</p>
    <tr><td><td><pre>x | y\nz</pre><tr><td colspan="2">Rest<td><ul><li>hens</ul></table>`

  test('stay in their row in Markdown', () => {
    expect(markdown(TABLE).split('\n')).toEqual([
      'Flours',
      '',
      '| Kind | Use | Note |',
      '| - | - | - |',
      '| **Coarse<br>meal** | 1. loaves<br>2. rolls | a\\|b<br>c |',
      '| | | `x \\| y`<br>`z` |',
      '| Rest | | • hens |',
    ])
  })

  test('stay in their column in text', () => {
    expect(plainText(cleaned(TABLE)).split('\n')).toEqual([
      'Flours',
      'Kind\tUse\tNote',
      'Coarse meal\t1. loaves 2. rolls\ta|b c',
      '\t\tx | y z',
      'Rest\t\t• hens',
    ])
  })
})
