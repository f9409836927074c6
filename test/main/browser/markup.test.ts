import { expect, it } from 'vitest'
import { referencesIn } from '../../../main/browser/css-references.ts'
import { loadableMarkup } from '../../../main/browser/saved-markup.ts'

const addresses = (css) => Array.from(referencesIn(css), ({ address, isImport }) => (isImport ? '@' : '') + address)

it('finds the addresses of style rules, however they are written', () => {
  const css = String.raw`@import "a.css"; @import url( 'b.css' ); p{background:url( c.png ),URL("d(1).png"),url()}
    q{background:url(http\3a //x/e\).png),image-set("f.png" 1x,"g.avif" type("image/avif"))}`
  expect(addresses(css)).toEqual(['@a.css', '@b.css', 'c.png', 'd(1).png', '', 'http://x/e).png', 'f.png', 'g.avif'])
})

it('takes nothing in a string, comment or escape for an address or a comment', () => {
  const css = String.raw`[accept="image/*"]{content:"url(no.png)"} /* it's url(no.png) */ .a\'b{background:url(yes.png)}`
  expect(addresses(css)).toEqual(['yes.png'])
})

it.each([
  ['p{background:-webkit-image-set("a.png")}', ['a.png']],
  ['@import/**/"a.css" supports(content:"b");@namespace svg url(c)', ['@a.css']],
  ['p{background:myurl(a.png);--b:"c" 2x}', []],
  ['p{background:url(a.png', ['a.png']],
])('reads %s as a browser does', (css, expected) => {
  expect(addresses(css)).toEqual(expected)
})

it('reads a picture of many megabytes inside a rule', () => {
  const data = `data:image/png;base64,${'A'.repeat(12e6)}`
  expect(addresses(`p{background:url(${data}),url("${data}")}`).map((one) => one === data)).toEqual([true, true])
})

it('does not take a custom element for the base of a saved page', () => {
  expect(loadableMarkup('<base-link href="/shop/">Shop</base-link>', 'http://x/a/')).toContain('href="http://x/a/"')
})
