import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { choiceAt, proposedChoices } from '../../../engine/webs/choices.ts'
import { templateOfPage } from '../../../engine/webs/create.ts'
import { elementsOf } from '../../../engine/webs/hpt.ts'
import { readHptl } from '../../../engine/webs/hptl/read.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import { Matcher } from '../../../engine/webs/match/confidence.ts'
import { retrieve, retrieveArticle } from '../../../engine/webs/retrieve.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { judged, linkNode, news, SITE, storyUrls, topStoriesTemplate } from '../../support/templates.ts'

const urls = (links) => links.map(({ url }) => url)
const pageOf = (html) => parsePage(html, `${SITE}/`)
const textNode = (page, text) => page.nodes.findIndex((node) => node.text.includes(text))

describe('confidence', () => {
  const matcher = new Matcher()
  const content = (text, rest = {}) => ({ kind: 'static', id: 1, text, ...rest })
  const dynamic = (numLinks, numChars) => ({
    kind: 'dynamic',
    id: 1,
    numLinks,
    numChars,
    numLines: 4,
    numImages: 0,
    samples: [],
  })
  const region = (html) => templateOfPage(pageOf(html)).hpt.root.children[0]
  const list = (words, width = 100) =>
    region(
      `<table width=${width}>${words
        .split(' ')
        .map((word) => `<tr><td>${word}`)
        .join('')}`,
    )

  test('of static content rises with common strings, and steeply with a common picture', () => {
    const against = (other) => matcher.match(content('tide times today', { images: ['t.png'] }), other)
    expect(against(content('bus fares'))).toBe(0)
    expect(against(content('tide tables'))).toBeLessThan(against(content('tide times')))
    expect(against(content('bus fares', { images: ['t.png'] }))).toBeGreaterThan(0.7)
  })

  test('of dynamic content falls as the counts differ', () => {
    const [same, near, far] = [dynamic(5, 200), dynamic(6, 220), dynamic(20, 900)].map((other) =>
      matcher.match(dynamic(5, 200), other),
    )
    expect(same).toBe(1)
    expect(near).toBeLessThan(same)
    expect(far).toBeLessThan(near)
  })

  test('of regions weighs attributes, and tolerates shifts within the window only', () => {
    const against = (other) => matcher.match(list('a b c d e f'), other)
    expect(against(list('a b c d e f'))).toBe(1)
    expect(against(list('a b c d e f', 200))).toBeLessThan(1)
    expect(against(list('x y a b c d e f'))).toBeGreaterThan(0.9)
    expect(against(list('p q r s t u v w a b c d e f'))).toBe(0.5)
  })
})

describe('retrieving links', () => {
  const hpt = topStoriesTemplate()

  test.each(['signals', 'paper'])("%s finds the next day's stories", (algorithm) => {
    const [found] = retrieve(hpt, news({ day: 2 }), { algorithm })
    expect([found.status, urls(found.links)]).toEqual(['matched', storyUrls(2)])
    expect(found.links.map(({ text }) => text)).toEqual(topStories(2).map(({ headline }) => headline))
  })

  test("after a redesign ours says moved, and the paper's offers leftovers", () => {
    const page = news({ day: 3, redesigned: true })
    const [[ours], [paper]] = [retrieve(hpt, page), retrieve(hpt, page, { algorithm: 'paper' })]
    expect([ours.status, urls(ours.links)]).toEqual(['moved', storyUrls(3)])
    expect([paper.status, paper.links]).toEqual(['missing', []])
    expect(urls(paper.leftovers)).toEqual(expect.arrayContaining(storyUrls(3)))
  })

  test.each([{ day: 2 }, { day: 2, redesigned: true }, { day: 4, redesigned: true }])(
    'a region that is gone is missing, even when its old stories are now in another list: %o',
    (edition) => {
      expect(retrieve(hpt, news({ ...edition, withoutTopStories: true }))).toMatchObject([
        { status: 'missing', links: [], nodes: [] },
      ])
    },
  )

  test('lists that look alike are told apart by their headings, in whatever order', () => {
    const box = (name, day) =>
      `<h2>${name}</h2><ul>${[1, 2, 3].map((n) => `<li><a href="/s/${name.length}${day}${n}">Story number ${n} of day ${day} in ${name.length}</a> <a href="/tag/${n}">tag</a>`).join('')}</ul>`
    const first = pageOf(box('Science', 1) + box('Arts', 1) + box('Money', 1))
    const made = createTemplate(
      first,
      [1, 2, 3].map((n) => linkNode(first, `/s/41${n}`)),
    ).hpt
    expect(
      urls(retrieve(made, pageOf(box('Arts and books', 2) + box('Money', 2) + box('Science', 2)))[0].links),
    ).toEqual([1, 2, 3].map((n) => `${SITE}/s/142${n}`))
    expect(retrieve(made, pageOf(box('Science', 2) + box('Money', 2)))[0].status).toBe('missing')
  })

  test.each(['Full story', 'Library will stay'])('one mark, on "%s", stands for its whole list', (text) => {
    const page = news()
    expect(urls(retrieve(createTemplate(page, [textNode(page, text)]).hpt, news({ day: 2 }))[0].links)).toEqual(
      storyUrls(2),
    )
  })

  test('one marked headline does not bring the tags beside it along', () => {
    const list = (day) =>
      pageOf(
        `<ul>${[1, 2, 3].map((n) => `<li><a href="/s/${day}${n}">The story numbered ${n} of day ${day}</a> <a href="/tag/t${day}${n}">tag</a>`).join('')}</ul>`,
      )
    const made = createTemplate(list(1), [linkNode(list(1), '/s/12')]).hpt
    expect(urls(retrieve(made, list(2))[0].links)).toEqual([1, 2, 3].map((n) => `${SITE}/s/2${n}`))
  })

  test('Figure 7, which has no samples, is retrieved by eliminate and match', () => {
    const figure = readHptl(readFileSync('test/fixtures/hptl/sports.hpt.xml', 'utf8'), 'figure')
    const links = [1, 2, 3, 4, 5].map((n) => `<a href="/news/${n}">A headline of thirty letters ${n}</a>`)
    const page = parsePage(
      `<table width=600><tr><td align=right>Hockey Racing Rowing<td width=400>Headlines<br>${links.join('<br>')}
      <td width=100>Baseball Boxing Chess <a href="/football">Football</a></table>`,
      'https://sports.example/',
    )
    const [headlines, football] = retrieve(figure, page)
    expect(urls(headlines.links)).toEqual([1, 2, 3, 4, 5].map((n) => `https://sports.example/news/${n}`))
    expect(urls(football.links)).toEqual(['https://sports.example/football'])
  })
})

describe('retrieving text', () => {
  test('a box of text is found again by its heading, and missed when it is gone', () => {
    const tides = (text) => `<div class="box"><h3>Tides</h3><p>${text}</p></div>`
    const weather = '<div class="box"><h3>Weather</h3><p>Rain clearing by noon</p></div>'
    const first = pageOf(weather + tides('High water at 6.10'))
    const { hpt } = createTemplate(first, [textNode(first, 'High water')])
    expect(retrieve(hpt, pageOf(tides('High water at 7.02') + weather))).toMatchObject([
      { holds: 'text', status: 'matched', text: 'High water at 7.02' },
    ])
    expect(retrieve(hpt, pageOf(weather))).toMatchObject([{ status: 'missing', text: '' }])
  })

  test('the longest segment is the story, with or without ranks', () => {
    const [story] = topStories(2)
    const page = news({ day: 2 }, story.path)
    for (const { text } of [retrieveArticle(page), retrieveArticle(page, undefined, judged(page).contentScore)]) {
      expect(text).toContain(story.body[0])
      expect(text).not.toMatch(/Most read|Sponsored|made-up newspaper/)
    }
  })

  test('equivalent regions are eliminated first, however long they are', () => {
    const terms = `<div class="terms">${'These terms stand on every page. '.repeat(20)}</div>`
    const menu = `<ul>${'<li><a href="/x">A long link of the menu</a>'.repeat(20)}</ul>`
    const page = pageOf(`<p>The short story of the day is told here.</p>${menu}${terms}`)
    const { hpt } = templateOfPage(page)
    expect(retrieveArticle(page, hpt).text).toContain('These terms')
    elementsOf(hpt.root).find(({ html }) => html?.class === 'terms').equivalentTo = '9.9'
    expect(retrieveArticle(page, hpt).text).toBe('The short story of the day is told here.')
  })
})

test('the proposed regions are the lists of stories, without menus and advertisements', () => {
  const page = judged(news())
  const proposed = proposedChoices(page)
  expect(proposed.map(({ name }) => name)).toEqual(['Top stories', 'Sport in brief', 'Most read'])
  expect(choiceAt(page, proposed, textNode(page.page, 'first battery boat'))).toBe(proposed[0])
  expect(choiceAt(page, proposed, textNode(page.page, 'Environment')).lines).toContain('About us')
})
