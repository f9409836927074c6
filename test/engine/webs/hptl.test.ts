import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { templateOfPage } from '../../../engine/webs/create.ts'
import { destinationsOf, elementById } from '../../../engine/webs/hpt.ts'
import { checkTemplates } from '../../../engine/webs/hptl/check.ts'
import { HptlError } from '../../../engine/webs/hptl/problem.ts'
import { readHptl } from '../../../engine/webs/hptl/read.ts'
import { hptlSchema } from '../../../engine/webs/hptl/schema.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { topStoriesTemplate } from '../../support/templates.ts'

const FIGURE = readFileSync('test/fixtures/hptl/sports.hpt.xml', 'utf8')
const read = (text) => readHptl(text, 'f.xml')

test('the published schema is the one that validates', async () => {
  await expect(hptlSchema()).toMatchFileSnapshot('../../../docs/hptl.xsd')
})

describe('reading and writing', () => {
  test('the corrected Figure 7 has its two destinations', () => {
    expect(destinationsOf(read(FIGURE))).toMatchObject([
      { kind: 'dynamic', id: 8, numLinks: 5, nextElement: '10.33', frequency: 0.33, timeSpent: 22.5 },
      { kind: 'static', id: 11, text: 'Football', nextElement: '15.6' },
    ])
  })

  test('loses nothing, comments and processing instructions included', () => {
    expect(writeHptl(read(FIGURE))).toBe(FIGURE)
    const hinted = FIGURE.replace(
      'news">',
      'news" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="hptl.xsd">',
    )
    expect(writeHptl(read(hinted))).toBe(hinted)
    const hpt = topStoriesTemplate()
    expect(read(writeHptl(hpt))).toEqual(hpt)
  })

  test('a byte order mark, Windows line ends, a blank first line and other white space change nothing', () => {
    const typed = `\uFEFF\n${FIGURE.replace('Headlines"/>', 'Headlines">\n</STATIC>').replaceAll('\n', '\r\n')}`
    expect(read(typed)).toEqual(read(FIGURE))
  })

  test('any text of a page gives a valid template that reads back the same', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom(
        '<div class="a&quot;">',
        '</div>',
        '<x:y>',
        '<static>',
        '<a href="/a b">',
        '</a>',
        '<li>',
        '&#1;',
        ']]>',
        '<img src="/a b">',
        '<a href="mailto:a b">',
      ),
    )
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const text = writeHptl(templateOfPage(parsePage(pieces.join(''), 'https://a.example/')).hpt)
        expect(writeHptl(read(text))).toBe(text)
      }),
      { seed: 1, numRuns: 150 },
    )
  })

  test('a page nested to the limit gives a template that can be read', () => {
    const { hpt } = templateOfPage(
      parsePage(`${'<section>x'.repeat(480)}<a href="/deep">Deep</a>`, 'https://a.example/'),
    )
    expect(writeHptl(read(writeHptl(hpt)))).toContain('https://a.example/deep')
  })

  test('a damaged file is either read or refused with a line, never a crash', () => {
    const edit = fc.tuple(
      fc.nat(FIGURE.length),
      fc.nat(8),
      fc.oneof(
        fc.string({ maxLength: 3 }),
        fc.constantFrom('<![CDATA[ ]]>', '&a;', '\0', '<!--', '\uD800', '<?xml ?>'),
      ),
    )
    fc.assert(
      fc.property(edit, ([at, length, text]) => {
        try {
          read(FIGURE.slice(0, at) + text + FIGURE.slice(at + length))
        } catch (error) {
          expect(error).toBeInstanceOf(HptlError)
          expect(error.message).toMatch(/^f\.xml:[1-9]\d*: \S/)
        }
      }),
      { seed: 1, numRuns: 600 },
    )
  })
})

describe('faults are named with their line', () => {
  test.each([
    ['bad syntax', '</TR>', '</TD>', /^f\.xml:19: .*mismatch/],
    ["the paper's misspelling", 'nextElement="15.6"', 'nextRegion="15.6"', /^f\.xml:13: .*nextRegion/],
    ['a fraction over 1', 'recency="0.27"', 'recency="27"', /^f\.xml:9: .*recency/],
    ['a missing count', ' numLines="5"', '', /^f\.xml:9: .*numLines/],
    ['a repeated id', 'id="13"', 'id="10"', /^f\.xml:16: Another element has the id 10/],
    ['contains naming nothing', 'contains="11"', 'contains="32"', /^f\.xml:11: "contains" names 32, but no element/],
    ['contains naming an outsider', 'contains="11"', 'contains="8"', /^f\.xml:11: .*not inside this region/],
    ['contains leading nowhere', 'contains="11"', 'contains="10"', /^f\.xml:11: .*leads to no destination/],
    ['a dangling address', '"15.6"', '"8.99"', /^f\.xml:13: .*template 8 has no element 99/],
    ['a link to itself', '"15.6"', '"8.1"', /^f\.xml:13: .*cycle/],
    ['an element equivalent to itself', 'id="13"', 'id="13" equivalentTo="8.13"', /^f\.xml:16: .*cycle/],
    ['a newer version', 'version="1" id', 'version="3" novelty="x" id', /^f\.xml:3: .*newer Pagewalk/],
  ])('%s', (_, from, to, message) => {
    expect(() => read(FIGURE.replace(from, to))).toThrow(message)
  })

  test('entities are never resolved', () => {
    const declared = FIGURE.replace('<HPT', '<!DOCTYPE HPT [<!ENTITY x SYSTEM "sports.hpt.xml">]>\n<HPT').replace(
      'Headlines',
      '&x;',
    )
    expect(() => read(declared)).toThrow('f.xml:3: HPTL has no DOCTYPE')
  })

  test('nesting past the limit is refused', () => {
    expect(() => read(`<HPT id="1">${'<DIV id="1">'.repeat(50_000)}`)).toThrow(/^f\.xml:1: .*depth/)
  })

  test('across templates: a missing template, and a cycle but not the way into it', () => {
    const linked = (id, next) => {
      const hpt = { ...read(FIGURE), id }
      elementById(hpt, 8).nextElement = next
      delete elementById(hpt, 11).nextElement
      return hpt
    }
    const faults = (...templates) => checkTemplates(templates).map(({ hpt, message }) => `${hpt.id} ${message}`)
    expect(faults(linked(1, '2.1'), linked(2))).toEqual([])
    expect(faults(linked(1, '2.1'))).toEqual(['1 "nextElement" is 2.1, but there is no template 2.'])
    expect(faults(linked(1, '2.1'), linked(2, '3.1'), linked(3, '2.1'))).toEqual([
      expect.stringMatching(/^2 .*cycle/),
      expect.stringMatching(/^3 .*cycle/),
    ])
  })
})
