import { expect, test } from 'vitest'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { reducePage } from '../../../engine/handheld/reduce.ts'
import { searchForms } from '../../../engine/handheld/search-forms.ts'
import { pageWithoutCredentials } from '../../../engine/page/credentials.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

const pageOf = (html) => parsePage(html, 'https://site.example/')

test('a reduced form keeps its hidden fields, but for tokens and e-mail addresses', () => {
  const fields = { title: 'Special:Search', _token: 'HUSH', t: '9f8a7b6c5d4e3f2a1b0c', who: 'reader@site.example' }
  const hidden = Object.entries(fields).map(([name, value]) => `<input type=hidden name=${name} value="${value}">`)
  const segmented = segmentPage(pageOf(`<form>${hidden.join('')}<input name=q></form>`))
  const { body } = reducePage(
    segmented,
    segmented.blocks.map(() => 'form'),
  )
  expect(toHtml(body).match(/<input type="hidden".*?>/g)).toEqual([
    '<input type="hidden" name="title" value="Special:Search">',
  ])
})

test('no hidden value is in a page as it is stored', () => {
  const page = pageOf('<form><input type=hidden name=in value=almanac><input name=q></form>')
  expect(JSON.stringify(page)).toContain('almanac')
  expect(JSON.stringify(pageWithoutCredentials(page))).not.toContain('almanac')
})

test.each([
  '<form method=post><input name=q></form>',
  '<form><input name=q><input type=password name=word hidden></form>',
  '<form><input name=q><input name=user_name><input name=word autocomplete=current-password></form>',
  '<form action="/subscribe"><input name=address></form>',
  '<form action="javascript:go()"><input name=q></form>',
])('%s is no search form', (html) => {
  expect(searchForms(pageOf(html))).toEqual([])
})
