import { expect, it } from 'vitest'
import { guideVersions } from '../../../engine/labels/guide.ts'
import { History } from '../../../engine/labels/history.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { shortMarks } from '../../../engine/scheme/short-marks.ts'

const read = (value) => checkScheme(value, 'scheme.json')

it('gives 32 categories each a colour, a key and a mark of its own', () => {
  const scheme = read([...Array.from({ length: 31 }, (_, at) => `field ${at}`), 'content'])
  for (const field of ['colour', 'key'])
    expect(new Set(scheme.categories.map((category) => category[field]).filter(Boolean)).size).toBe(32)
  expect(new Set(shortMarks(scheme).values()).size).toBe(34)
  expect(scheme.categories[31]).toMatchObject({ colour: '#0072b2', role: 'content' })
  expect(read(JSON.parse(JSON.stringify(scheme)))).toEqual(scheme)
  expect(read(PAPER_SCHEME)).toEqual(PAPER_SCHEME)
})

it('reads a scheme as people type it', () => {
  const categories = [
    ' price ',
    { Name: 'story', color: 'F0A', key: 1, description: 'The text.', role: 'Content' },
    { name: 2024, key: 'P', role: null, colour: '' },
    { name: 'next', key: 'n' },
  ]
  expect(read({ categories }).categories).toMatchObject([
    { name: 'price', key: '2' },
    { name: 'story', colour: '#ff00aa', key: '1', guide: 'The text.', role: 'content' },
    { name: '2024', key: 'shift+p' },
    { name: 'next', key: '3' },
  ])
})

it.each([
  [['Price', 'price'], 'the same name, “price”'],
  [[{ name: 'a', id: 'b' }, 'b'], 'the same id'],
  [{ labels: ['a'] }, 'needs a list of "categories"'],
  [{ categories: ['a'], sparse: 'yes' }, 'true or false'],
  [[{ name: 'a', color: 'red' }], '#rrggbb'],
  [[{}], 'needs a name'],
  [['(none)'], 'own use'],
])('names the fault in %j', (value, message) => expect(() => read(value)).toThrow(message))

it('makes the guide from the scheme, whose text stays text', () => {
  const [own] = guideVersions(new History(), read([{ name: '*price*', guide: '# What [you](pay)' }, 'form']))
  expect(own.text).toContain('## 1 \\*price\\*\n\n\\# What \\[you\\](pay)\n\n## 2 Form')
  expect(own.text).not.toMatch(/Navigation|comments, and/)
  expect(guideVersions(new History(), PAPER_SCHEME)[0].text).toMatch(
    /comments, and anything you cannot tell \*\*Leave out/,
  )
})
