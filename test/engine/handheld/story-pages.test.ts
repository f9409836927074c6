import { expect, test } from 'vitest'
import { element } from '../../../engine/clean-html/tree.ts'
import { continuation, continues, nextPageOf } from '../../../engine/handheld/story-pages.ts'
import { parsePage } from '../../../engine/page/parse.ts'

const at = (path) => `https://site.example${path}`
const next = (path, html) => nextPageOf(parsePage(`<h1>Tides</h1>${html}`, at(path)), at(path), 1)

test.each([
  ['/tides/', '/tides/2/', '2'],
  ['/tides', '/tides/page/2', 'The neaps'],
  ['/tides.html', '/tides-2.html', 'Next page »'],
  ['/read?id=7', '/read?page=2&id=7', '›'],
  ['/tides?page=1', '/tides?page=2', 'Weiter'],
])('%s goes on at %s', (path, href, text) => {
  expect(next(path, `<a href="${href}">${text}</a>`)).toBe(at(href))
})

test.each([
  ['/tides', '<a rel="next" href="/winds">Next</a>'],
  ['/story/1', '<a rel="next" href="/story/2">Next</a>'],
  ['/?p=1', '<a rel="next" href="/?p=2">Next</a>'],
  ['/tides', '<a rel="next" href="/tides-2">Next story</a>'],
  ['/tides', '<a href="/tides/comment-page-2">2</a>'],
  ['/tides', '<a href="/tides?page=2#comments">2</a>'],
  ['/tides', '<div id="comments"><a href="/tides?page=2">2</a></div>'],
  ['/tides', '<a href="https://other.example/tides?page=2">2</a>'],
])('%s does not go on by %s', (path, html) => {
  expect(next(path, html)).toBeUndefined()
})

test('a page with another title, or one that repeats the story, continues nothing', () => {
  const titled = (title, path) => parsePage(`<title>${title}</title><p>Text`, at(path))
  expect(continues(titled('Tides', '/tides'), titled('Tides, page 2', '/tides-2'))).toBe(true)
  expect(continues(titled('Tides', '/tides'), titled('Winds', '/tides-2'))).toBe(false)
  const story = [element('p', ['The tide came over the bar.'])]
  expect(continuation(story, [...story, element('p', ['A reader agrees.'])])).toEqual([])
})
