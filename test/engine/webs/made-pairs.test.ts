import { expect, test } from 'vitest'
import { lessonOf } from '../../../datasets/drift/lessons.ts'
import { madePairs } from '../../../datasets/drift/made-pairs.ts'
import { parsePage } from '../../../engine/page/parse.ts'

const list = (count, link) => `<ul>${Array.from({ length: count }, (_, n) => `<li>${link(n)}`).join('')}</ul>`
const page = parsePage(
  `<nav>${list(8, (n) => `<a href="/part${n}">Part ${n}</a>`)}</nav>
  <main><h2>Latest</h2>${list(20, (n) => `<a href="/news/story-${n}">The harbour story numbered ${n}</a>`)}</main>`,
  'https://harbour.example/',
)
const pairsNamed = (name) => [...madePairs({ name, site: 'harbour.example', page })]

test('the answer of a made pair is on its changed page, under the new addresses', () => {
  const pairs = pairsNamed('front').filter(({ name, wanted }) => name.includes('stories') && wanted.size)
  expect(pairs.length).toBeGreaterThan(0)
  for (const pair of pairs) {
    const old = new Set(pair.template.links.map(({ url }) => url))
    expect([...pair.wanted].some((url) => !old.has(url))).toBe(true)
    expect(lessonOf(pair).candidates.map(({ f1 }) => f1)).toContain(1)
  }
})

test('the same page gives the same pairs', () => {
  const answers = (name) => pairsNamed(name).map(({ wanted }) => [...wanted])
  expect(answers('front')).toEqual(answers('front'))
  expect(answers('front')).not.toEqual(answers('back'))
})
