import { expect, it } from 'vitest'
import { findDate } from '../../../engine/metadata/dates.ts'
import { frontMatterOf } from '../../../engine/metadata/front-matter.ts'
import { pageMetadata } from '../../../engine/metadata/metadata.ts'
import { namesIn } from '../../../engine/metadata/names.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const TEXT = `<p>${'The lock gates were lifted out and laid on the bank. '.repeat(5)}</p>`.repeat(3)
const script = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`
const read = (html) => pageMetadata(segmentPage(parsePage(html, 'https://canal.example/news/gates')))
const story = ({ head = '', byline = '', after = '', lang = 'en' }) =>
  read(`<html lang="${lang}"><title>New gates for the lock | Canal Post</title>${head}
    <article><h1>New gates for the lock</h1>${byline}${TEXT}</article>${after}`)

it('reads JSON-LD through its references', () => {
  const article = {
    '@type': 'NewsArticle',
    author: [{ '@id': '#one' }, 'Writer Two'],
    datePublished: '2024-05-04T08:30:00.000+0200',
    description: 'Oak &amp; iron',
    image: { url: 'https://user:secret@canal.example/gates.jpg' },
  }
  const graph = [article, { '@id': '#one', name: 'Writer One' }, { '@type': 'WebSite', name: 'Canal Post' }]
  expect(story({ head: `<script type="application/ld+json">{broken</script>${script({ '@graph': graph })}` })).toEqual({
    title: 'New gates for the lock',
    authors: ['Writer One', 'Writer Two'],
    date: '2024-05-04T08:30:00+02:00',
    language: 'en',
    site: 'Canal Post',
    description: 'Oak & iron',
    image: 'https://canal.example/gates.jpg',
  })
})

it.each([
  {
    head: '<meta name=author content="Writer One"><meta name=author content="Writer Two"><meta name=date content=2024-05-04>',
  },
  { head: '<meta name=DC.creator content="Writer One; Writer Two"><meta name=citation_date content=2024/05/04>' },
  { head: '<meta name=author content="Writer One">', byline: '<p>By Writer One and Writer Two, May 4, 2024</p>' },
  { byline: '<p>By Writer One and Writer Two, 4 May 2024</p>' },
  {
    byline:
      '<div><a rel=author href=/1>Writer One</a> <a rel=author href=/2>Writer Two</a> <time datetime=2024-05-04>Saturday</time></div>',
  },
  {
    byline: '<ul><li><a rel=author href=/1>Writer One</a><li><a rel=author href=/2>Writer Two</a><li>4th May 2024</ul>',
  },
  { byline: '<p>Updated 9 June 2024</p><p>Published 4 May 2024 | By Writer One & Writer Two</p>' },
  { byline: '<p>Von Writer One und Writer Two | 04.05.2024</p>', lang: 'de' },
  { byline: '<p>Par Writer One et Writer Two le 4 mai 2024</p>', lang: 'fr' },
  { after: '<p>Written by Writer One and Writer Two</p><p>Posted on May 4, 2024</p>' },
  {
    after:
      '<p itemprop=author><b itemprop=name>Writer One</b></p><p itemprop=author>Writer Two</p><meta itemprop=datePublished content=2024-05-04>',
  },
])('finds the authors and the date in %j', (parts) => {
  expect(story(parts)).toMatchObject({ authors: ['Writer One', 'Writer Two'], date: '2024-05-04' })
})

it.each([
  { head: '<meta name=author content=admin><meta property=article:author content="https://social.example/one">' },
  { head: script({ '@type': 'Product', review: { author: 'Reader One', datePublished: '2024-05-04' } }) },
  { head: script([null, 3, { '@type': 'Article', author: { name: {} }, datePublished: '0001-01-01' }]) },
  { byline: '<div class=related><p>By Writer One, 4 May 2024</p></div>' },
  { byline: '<h2><a href=/weir>The weir is mended at long last</a></h2><p>By Writer One, 4 May 2024</p>' },
  { byline: '<p>By the end of the year</p><p>Photo by Writer One</p><p>© 4 May 2024</p><p>03/04/2024</p>' },
  { after: '<div id=comments><p>Written by Reader One</p><p>Posted on May 4, 2024</p></div>' },
])('makes no guess from %j', (parts) => {
  expect(story(parts)).toMatchObject({ authors: [], date: null })
})

it.each([
  ['By Writer One, Saturday 4 May', 'Writer One'],
  ['By Writer One Saturday, May 4, 2024', 'Writer One'],
  ['By Writer One, Sat, May 4', 'Writer One'],
  ['Von Writer One, Samstag, 4. Mai', 'Writer One'],
  ['Par Writer One, samedi 4 mai', 'Writer One'],
  ['By Writer May 4 May 2024', 'Writer May'],
])('takes no part of the date for a name in “%s”', (line, name) => {
  expect(story({ byline: `<p class=byline>${line}</p>` }).authors).toEqual([name])
})

it.each([
  ['<title>New gates - Canal Post</title><h1>Canal Post</h1><h2>New gates</h2>', 'New gates'],
  ['<title>Canal Post | New gates</title><meta property=og:site_name content="Canal Post"><p>Text', 'New gates'],
  ['<title>Locks - a history</title><p>Text', 'Locks - a history'],
])('finds the title of %s', (html, title) => {
  expect(read(html).title).toBe(title)
})

it.each([
  ['03/04/2024', 'en-GB', '2024-04-03'],
  ['03/04/2024', 'en', undefined],
  ['03/24/2024', '', '2024-03-24'],
  ['30 February 2024', 'en', undefined],
  ['4 de mayo de 2024', 'es', '2024-05-04'],
  ['4 мая 2024 г.', 'ru', '2024-05-04'],
  ['2024年5月4日', 'ja', '2024-05-04'],
  ['Sat, 04 May 2024 10:00:00 GMT', 'zz', '2024-05-04'],
])('reads the date %s in "%s"', (text, language, date) => {
  expect(findDate(text, language)?.date).toBe(date)
})

it.each([
  ['One, Reader', ['One, Reader']],
  ['Writer One, PhD, Senior Editor', ['Writer One']],
  ['one@canal.example', []],
])('reads the names in %s', (line, names) => {
  expect(namesIn([line])).toEqual(names)
})

it('keeps text from breaking out of front matter', () => {
  const fields = { ...read(''), url: '', title: 'a: "b"\n---\u2028', authors: ['no'] }
  expect(frontMatterOf(fields)).toBe('---\ntitle: "a: \\"b\\"\\n---\\u2028"\nauthors: ["no"]\n---\n\n')
})

it('keeps the numbers that JSON-LD states, by name', () => {
  const product = { '@type': 'Product', name: 'Oak gate', offers: [{ price: '1299.00' }, { price: 899 }] }
  expect(parsePage(script(product)).linkedData.numbers).toEqual([
    ['price', '1299.00'],
    ['price', '899'],
  ])
})
