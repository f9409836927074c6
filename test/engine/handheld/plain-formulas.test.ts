import { expect, test } from 'vitest'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { reducePage } from '../../../engine/handheld/reduce.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

test.each([
  ['E=490h^2', '<i>E=490h<sup>2</sup></i>'],
  ['x_{i+1} < x_i^{-1}', '<i>x<sub>i+1</sub> &lt; x<sub>i</sub><sup>-1</sup></i>'],
  ['e^{x^2}', '<span>$e^{x^2}$</span>'],
  ['\\frac{a}{b}', '<span>$\\frac{a}{b}$</span>'],
])('a reduced page sets %s as %s', (tex, html) => {
  const segmented = segmentPage(
    parsePage(`<p>It is <math alttext="${tex}"><mi>x</mi></math> here.`, 'https://a.example/'),
  )
  const roles = segmented.blocks.map(() => 'content' as const)
  expect(toHtml(reducePage(segmented, roles).body)).toContain(`It is ${html} here.`)
})
