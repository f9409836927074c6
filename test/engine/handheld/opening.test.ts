import { expect, test } from 'vitest'
import { openingOf } from '../../../engine/handheld/opening.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const HEADLINE = 'Ferry returns to the estuary after eleven years, as the council finds the money for a second boat'
const STORY = 'The first crossing left the north quay at six on Monday, with forty passengers and two bicycles aboard.'

function opening(html) {
  const segmented = segmentPage(parsePage(html))
  return openingOf(
    segmented,
    segmented.blocks.map(() => 'content'),
  )
}

test.each([
  `<h1>${HEADLINE}</h1>`,
  `<title>${HEADLINE} | Courier</title><div>${HEADLINE}</div>`,
  `<figure><figcaption><p>${HEADLINE}</p></figcaption></figure>`,
])('the story does not open with %s', (before) => {
  expect(opening(`${before}<p>3 May</p><p>${STORY}</p>`)).toBe(STORY.slice(0, 60))
})

test('short paragraphs open a story too, and a headline alone is none', () => {
  expect(opening('<h1>Ferry</h1><p>3 May</p><p>The ferry runs again.</p>')).toBe('The ferry runs again.')
  expect(opening(`<h1>${HEADLINE}</h1>`)).toBeUndefined()
})
