import { expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { templateOfPage } from '../../../engine/webs/create.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { TypedText } from '../../../engine/webs/record/typed-text.ts'

function typing(...values) {
  const typed = new TypedText()
  for (const value of values) typed.note('field', value)
  return typed
}

const written = (typed, html, url = 'https://a.example/', known = []) =>
  writeHptl(templateOfPage(typed.scrub(parsePage(html, url), new Set(known))).hpt)

test('typed text is known in an address, however it is encoded', () => {
  const holds = typing('R', 'Ré', 'Rénal diet', '').finder()
  for (const address of [
    '?q=r%C3%A9nal+diet',
    '/search/rénal-diet',
    '#/find/R%C3%89NAL%20DIET',
    '?next=%2Fs%3Fq%3Dr%25C3%25A9nal%2Bdiet',
  ]) {
    expect(holds(`https://a.example/${address}`), address).toBe(true)
  }
  expect(holds('https://a.example/diet')).toBe(false)
})

test('what was typed and then changed stays known, but not each step on the way', () => {
  const holds = typing('gou', 'gout', 'gou', 'go', 'gol', 'golf').finder()
  expect(['gout', 'golf', 'gol'].map(holds)).toEqual([true, true, false])
})

test('a page that repeats typed text is recorded without it', () => {
  const text = written(
    typing('night sweats'),
    `<title>night sweats - Search</title><h1>Results for night <b>sweats</b></h1><p>You asked for Night Sweats</p>
    <div aria-label="night sweats" data-query="night sweats"><a href="/s?q=night+sweats&page=2">Next</a></div>
    <textarea>unsent</textarea><div contenteditable>unsent</div><input value="unsent"><p>Tide times</p>`,
  )
  expect(text).not.toMatch(/sweats|unsent/i)
  expect(text).toContain('Tide times')
})

test('what the web holds already, or an address that was kept, is no secret', () => {
  const html = '<a href="/town">Town</a><p>All about the town</p>'
  const text = written(typing('town'), html, 'https://a.example/', ['Town', 'https://a.example/town'])
  expect(text).toContain('text="Town" links="https://a.example/town"')
  expect(text).not.toContain('All about')
  expect(written(typing('town'), html, 'https://a.example/?q=town')).toContain('All about')
})
