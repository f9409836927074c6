import { describe, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { addressOf, destinationsOf, elementById, elementsOf, nameOf } from '../../../engine/webs/hpt.ts'
import { checkTemplates } from '../../../engine/webs/hptl/check.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { ActiveClock } from '../../../engine/webs/record/clock.ts'
import { followRegion } from '../../../engine/webs/record/follow.ts'
import { filterTime } from '../../../engine/webs/record/interest.ts'
import { templateUpdate } from '../../../engine/webs/record/update.ts'
import { retrieve } from '../../../engine/webs/retrieve.ts'
import { templatesOf } from '../../../engine/webs/web.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { browsing, judged, linkNode, news, SITE, storyUrls, topStoriesTemplate } from '../../support/templates.ts'

const seen = '2030-01-01T08:00:00.000Z'
const named = (hpt, name) => elementsOf(hpt.root).find((element) => element.name === name || element.text === name)
const found = (hpt, page) => retrieve(hpt, page).map(({ links }) => links.map(({ url }) => url))

function newsBrowsing() {
  const edition = { day: 1 }
  const run = browsing((path) => news(edition, path))
  return { ...run, edition, front: () => templatesOf(run.web)[0] }
}

describe('Figure 5', () => {
  const PAGES = {
    '/': '<h1>Page A</h1><p><a href="/b">B</a></p><div><a href="/c">C</a></div>',
    '/b': '<h1>Page B</h1><p>See <a href="/c">C</a> or <a href="/">A</a></p>',
    '/c': '<h1>Page C</h1>',
  }
  const figure = () => browsing((path) => parsePage(PAGES[path], SITE + path))

  test("C followed from B is recorded on A's element, the primary; B's is secondary", () => {
    const { web, enter, follow } = figure()
    enter('/')
    follow('/b', 4)
    follow('/c', 9)
    const [a, b, c] = templatesOf(web)
    expect(named(a, 'B')).toMatchObject({
      isDestination: true,
      nextElement: addressOf(b, b.root),
      timeSpent: 4,
      frequency: 0.5,
    })
    expect(named(a, 'C')).toMatchObject({
      isDestination: true,
      nextElement: addressOf(c, c.root),
      timeSpent: 9,
      frequency: 0.5,
    })
    expect(named(a, 'C').equivalentTo).toBeUndefined()
    expect(named(b, 'C').equivalentTo).toBe(addressOf(a, named(a, 'C')))
    expect(destinationsOf(b)).toEqual([])
    expect(a.root.contains).toEqual([named(a, 'B').id, named(a, 'C').id])
  })

  test('a link back to the entry page makes no cycle', () => {
    const { web, enter, follow } = figure()
    enter('/')
    follow('/b')
    follow('/')
    expect(templatesOf(web).map((hpt) => destinationsOf(hpt).map(nameOf))).toEqual([['B'], []])
    expect(checkTemplates(templatesOf(web))).toEqual([])
  })
})

describe('interest', () => {
  test('t_new = t_old·β + τ(1 − β), with β the earlier recency, capped', () => {
    expect(filterTime(undefined, 40, 0)).toBe(40)
    expect(filterTime(100, 20, 0.25)).toBe(40)
    expect(filterTime(100, 20, 1)).toBe(84)
  })

  test('a visit filters the time with the recency from before it', () => {
    const { enter, follow, endSession, front } = newsBrowsing()
    enter('/')
    follow(topStories(1)[0].path, 100)
    endSession()
    for (let session = 0; session < 5; session++) {
      enter('/')
      endSession()
    }
    expect(destinationsOf(front())[0].recency).toBe(0.5)
    enter('/')
    follow(topStories(1)[1].path, 20)
    expect(destinationsOf(front())).toMatchObject([{ timeSpent: 100 * 0.5 + 20 * 0.5, recency: 1, visits: 2 }])
  })

  test('recency falls linearly when another entry point is followed, until all but pinned destinations lapse', () => {
    const { web, enter, follow, front } = newsBrowsing()
    enter('/')
    follow('/town/')
    const page = news()
    followRegion(web, judged(page), { nodes: [linkNode(page, topStories(1)[0].path)] }, seen)
    const recencies = []
    for (let session = 0; session < 11; session++) {
      enter('/about')
      recencies.push(named(front(), 'Town').recency)
      enter('/')
    }
    expect(recencies).toEqual([1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0])
    expect(destinationsOf(front()).map(nameOf)).toEqual(['Top stories'])
    follow('/town/')
    expect(named(front(), 'Town')).toMatchObject({ isDestination: true, recency: 1, visits: 2 })
  })

  test('a list that is switched off before any visit stays, and stays off', () => {
    const { web, enter, front, edition } = newsBrowsing()
    const page = news()
    followRegion(web, judged(page), { nodes: [linkNode(page, topStories(1)[0].path)] }, seen)
    const list = Object.assign(destinationsOf(front())[0], { isDestination: false, pinned: undefined })
    edition.day = 2
    enter('/')
    expect(elementById(front(), list.id)).toMatchObject({ name: 'Top stories', isDestination: false })
  })

  test('idle time and time out of sight do not count', () => {
    const clock = new ActiveClock()
    clock.tick(0)
    clock.tick(10_000)
    clock.tick(3_600_000)
    clock.pause(3_605_000)
    expect(clock.lap(9_000_000)).toBe(10 + 30 + 5)
    expect(clock.lap(9_002_000)).toBe(2)
  })
})

describe('recording the news site', () => {
  test('a story makes its list a destination, a menu link only itself, and articles share a template', () => {
    const { web, edition, enter, follow, back, front } = newsBrowsing()
    enter('/')
    follow(topStories(1)[0].path, 60)
    back('/')
    follow(topStories(1)[1].path, 30, 1)
    follow('/transport/')
    follow(topStories(1)[0].path)
    const [, articles, section, ...others] = templatesOf(web)
    expect(others).toEqual([])
    const article = addressOf(articles, destinationsOf(articles)[0])
    expect(destinationsOf(front())).toMatchObject([
      { kind: 'static', text: 'Transport', frequency: 0.333, nextElement: addressOf(section, section.root) },
      { kind: 'dynamic', name: 'Top stories', frequency: 0.667, nextElement: article },
    ])
    expect(destinationsOf(section)).toMatchObject([{ name: 'Latest', nextElement: article }])
    expect(destinationsOf(articles)).toMatchObject([{ holds: 'article', visits: 3 }])
    expect(writeHptl(articles)).not.toContain(topStories(1)[0].body[0])
    expect(elementsOf(section.root).find(({ tag }) => tag === 'footer').equivalentTo).toMatch(/^1\./)
    edition.day = 2
    expect(found(front(), news(edition))[1]).toEqual(storyUrls(2))
    expect(checkTemplates(templatesOf(web))).toEqual([])
  })

  test("a section's linked heading is a static link, not one of a list of headings", () => {
    const box = (name) =>
      `<section><h2><a href="/${name}">All the news about ${name}</a></h2><ul>${[1, 2].map((n) => `<li><a href="/${name}/${n}">A long enough headline for story number ${n}</a>`).join('')}</ul></section>`
    const { web, enter, follow } = browsing((path) =>
      parsePage(box('boats') + box('birds') + box('buses'), SITE + path),
    )
    enter('/')
    follow('/birds')
    expect(destinationsOf(templatesOf(web)[0])).toMatchObject([{ kind: 'static', text: 'All the news about birds' }])
  })

  test('an advertisement is not recorded', () => {
    const { web, records, enter, follow } = browsing((path) => (path === '/' ? news() : parsePage('<p>Buy', path)))
    enter('/')
    expect(follow('https://click.adwharf.example/c?id=71')).toBeUndefined()
    expect([templatesOf(web).flatMap(destinationsOf), records.visits.length]).toEqual([[], 1])
  })

  test("the site's own story is recorded even if the ranking takes it for an advertisement", () => {
    const mistaken = (page) => ({ ...judged(page), roleAt: () => 'advertisement' })
    const { web, enter, follow } = browsing((path) => news({}, path), undefined, mistaken)
    enter('/')
    follow(topStories(1)[0].path)
    expect(found(templatesOf(web)[0], news({ day: 2 }))).toEqual([storyUrls(2)])
  })

  test('a page of prose that is read for a while becomes a destination itself', () => {
    const { web, enter } = browsing((path) =>
      path === '/' ? news() : parsePage(`<p>${'Words to read. '.repeat(40)}`, SITE + path),
    )
    enter('/', 60)
    enter('/essay', 3)
    expect(templatesOf(web).flatMap(destinationsOf)).toEqual([])
    enter('/essay', 60)
    expect(templatesOf(web).flatMap(destinationsOf)).toMatchObject([{ holds: 'article', timeSpent: 60 }])
  })
})

describe('templateUpdate', () => {
  const update = (hpt, edition, mend) => templateUpdate(hpt, judged(news(edition)), { seen, mend }).hpt

  test('turns what has changed dynamic, and keeps the rest with its ids and comments', () => {
    const old = topStoriesTemplate()
    named(old, 'Town').notes = ['<!-- mine -->']
    const updated = update(old, { day: 2 })
    expect(elementById(updated, named(old, 'Monday 12 April').id)).toMatchObject({ kind: 'dynamic', numChars: 16 })
    expect(named(updated, 'Town')).toEqual(named(old, 'Town'))
    expect(destinationsOf(updated)[0].id).toBe(destinationsOf(old)[0].id)
    expect(destinationsOf(updated)[0].samples.map(({ href }) => href)).toEqual(storyUrls(2))
    expect(update(updated, { day: 2 })).toEqual(updated)
  })

  test('follows a redesign, without losing a comment', () => {
    const old = topStoriesTemplate()
    named(old, 'Town').notes = ['<!-- mine -->']
    const updated = update(old, { day: 3, redesigned: true })
    expect(retrieve(updated, news({ day: 4, redesigned: true }))).toMatchObject([
      { status: 'matched', name: 'Top stories' },
    ])
    expect(writeHptl(updated)).toContain('<!-- mine -->')
  })

  test.each([false, true])(
    'keeps a missing region as it was, and finds it when it is back (redesigned: %s)',
    (redesigned) => {
      const old = topStoriesTemplate()
      const without = { day: 2, redesigned, withoutTopStories: true }
      const updated = update(update(old, without), { ...without, day: 3 })
      expect(destinationsOf(updated)).toEqual(destinationsOf(old))
      expect(checkTemplates([updated])).toEqual([])
      expect(found(updated, news({ day: 4, redesigned }))).toEqual([storyUrls(4)])
    },
  )

  test('mends a region, which keeps its id and its interest', () => {
    const old = topStoriesTemplate()
    const { id } = Object.assign(destinationsOf(old)[0], { visits: 7 })
    const edition = { day: 2, withoutTopStories: true }
    const mended = update(old, edition, { id, nodes: [linkNode(news(edition), topStories(1)[0].path)] })
    expect(destinationsOf(mended)).toMatchObject([{ id, visits: 7, pinned: true }])
    expect(found(mended, news({ ...edition, day: 3 }))[0]).toContain(storyUrls(2)[0])
  })

  test('a static link that was followed turns dynamic when another story takes its place', () => {
    let lead = '<a href="/one">Ferry</a>'
    const { web, enter, follow } = browsing((path) =>
      parsePage(path === '/' ? `<div class="lead">${lead}</div><p>The Courier` : '<p>Story', SITE + path),
    )
    enter('/')
    follow('/one')
    expect(destinationsOf(templatesOf(web)[0])).toMatchObject([{ kind: 'static' }])
    lead = '<a href="/two">The flood wall moves inland to spare the marsh</a>'
    enter('/')
    expect(destinationsOf(templatesOf(web)[0])).toMatchObject([
      { kind: 'dynamic', visits: 1, samples: [{ href: `${SITE}/two` }] },
    ])
  })
})
