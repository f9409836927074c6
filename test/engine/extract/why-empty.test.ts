import { expect, it } from 'vitest'
import { whyEmpty } from '../../../engine/extract/why-empty.ts'
import { parsePage } from '../../../engine/page/parse.ts'

it.each([
  ['<h1>Ferry</h1><iframe src="story.html"></iframe>', 'frame story.html'],
  ['<iframe src="pixel.html" width=1 height=1></iframe>', 'next to none'],
  ['<div id=app></div><script src=app.js></script>', 'scripts'],
  [`<p hidden>${'word '.repeat(30)}</p>`.repeat(3), 'hides'],
  [`<a href=/>${'word '.repeat(60)}</a>`, 'none of what the page shows'],
])('says why a page gave no text (%#)', (html, reason) => {
  expect(whyEmpty(parsePage(html))).toContain(reason)
})
