import { describe, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf } from '../../../engine/webs/hpt.ts'
import { readWebFiles, writeWebFiles } from '../../../engine/webs/hptl/web-files.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { mergeWeb } from '../../../engine/webs/merge.ts'
import { templateUpdate } from '../../../engine/webs/record/update.ts'
import { shapeBag } from '../../../engine/webs/relocate/likeness.ts'
import { retrieve } from '../../../engine/webs/retrieve.ts'
import { Hashes } from '../../../engine/webs/share/hashes.ts'
import { hashedTemplate, hashedWeb, readableIn } from '../../../engine/webs/share/share.ts'
import { templatesOf } from '../../../engine/webs/web.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { browsing, judged, news, SITE, storyUrls, topStoriesTemplate } from '../../support/templates.ts'

const seen = '2030-01-01T08:00:00.000Z'
const found = (hpt, page) => retrieve(hpt, page)[0].links.map(({ url }) => url)
const textOf = (web) => [...writeWebFiles(web).values()].join('')

function sent(web) {
  const files = writeWebFiles(hashedWeb(web))
  return readWebFiles({ text: (name) => files.get(name), path: (name) => name })
}

describe('a web that was recorded while signed in', () => {
  const header = `<header id="user-zoltan" aria-label="Account of zoltan" data-user="zoltan">
    <p>Signed in as zoltan (zoltan@mail.example)</p><img src="/avatars/zoltan.png"><a href="/u/zoltan/">zoltan</a>
    <a href="/logout?csrf=SECRET1">Out</a><a href="/feed/SECRET2/all.rss">Feed</a>
    <a href="/sport?session=SECRET3&id=7">Sport</a><a href="/clinic">Clinic</a></header>`
  const stories = [1, 2, 3].map(
    (n) => `<li><a href="/story/${n}-shingles">Shingles, and headline number ${n} about it</a>`,
  )
  const pageAt = (path) => {
    const body = path.startsWith('/story')
      ? `<title>Shingles</title><article id="post-4711" class="post tag-shingles"><h1>Shingles</h1><p>${'Shingles go on. '.repeat(40)}</article>`
      : `<title>Courier</title><h2>Latest</h2><ul>${stories.join('')}</ul>`
    return parsePage(`<body>${header}${body}`, SITE + path)
  }
  function recorded() {
    const { web, enter, follow } = browsing(pageAt)
    for (const path of ['/story/2-shingles', '/sport?session=SECRET3&id=7', '/clinic']) {
      enter('/')
      follow(path, 5)
    }
    const [front] = templatesOf(web)
    destinationsOf(front).find(({ text }) => text === 'Clinic').isDestination = false
    front.root.notes = ['<!-- ask zoltan -->']
    return web
  }

  test('leaves without the person, their tokens, what they read or what has lapsed', () => {
    const web = recorded()
    const before = textOf(web)
    for (const secret of [/zoltan/i, /SECRET/, /shingles/i, /4711/, /clinic/i, /logout/]) {
      expect(before).toMatch(secret)
      expect(textOf(sent(web))).not.toMatch(secret)
    }
    expect(textOf(web)).toBe(before)
  })

  test('lists all that can be read', () => {
    const web = recorded()
    const [{ title, texts, addresses }] = readableIn(web).entryPoints
    expect([title, texts, addresses]).toEqual(['Courier', ['Latest', 'Sport'], [`${SITE}/`, `${SITE}/sport?id=7`]])
    const values = textOf(sent(web)).matchAll(/ (?:text|title|links|images|href|url|signature|htmlId)="([^~"][^"]*)"/g)
    expect([title, ...texts, ...addresses]).toEqual(expect.arrayContaining([...new Set([...values].map(([, v]) => v))]))
  })

  test('is the same when it is passed on, and hashed otherwise in another web', () => {
    const web = recorded()
    expect(textOf(sent(sent(web)))).toBe(textOf(sent(web)))
    const hashesIn = (one) => new Set(textOf(sent(one)).match(/~[a-z]{8}/g))
    const ours = hashesIn(web)
    expect([...hashesIn({ ...web, id: 'other' })].filter((hash) => ours.has(hash))).toEqual([])
  })
})

test.each([
  'https://a.example/',
  'https://a.example/2030/01/news/more/a-long-story-123456.html?page=2#top',
  'https://a.example/item?id=7',
  'https://a.example/12345',
])('a hashed address has the form of %s', (address) => {
  const form = (url) => [...shapeBag(url).keys()].filter((token) => !/^(\/\/|\?.)/.test(token))
  expect(form(new Hashes('salt').address(address).slice(1))).toEqual(form(address))
})

test('a hashed template finds its region, also after a redesign, and knows when it is gone', () => {
  const hpt = hashedTemplate(topStoriesTemplate(), 'salt')
  expect(found(hpt, news({ day: 2 }))).toEqual(storyUrls(2))
  expect(found(hpt, news({ day: 2, redesigned: true }))).toEqual(storyUrls(2))
  expect(retrieve(hpt, news({ day: 2, withoutTopStories: true }))[0].status).toBe('missing')
})

test('a region that is missing at a visit stays hashed, and is found when it is back', () => {
  const hashed = hashedTemplate(topStoriesTemplate(), 'salt')
  const { hpt } = templateUpdate(hashed, judged(news({ day: 2, withoutTopStories: true })), { seen })
  expect(destinationsOf(hpt)[0].samples).toEqual(destinationsOf(hashed)[0].samples)
  expect(writeHptl(hpt)).toContain('version="2"')
  expect(found(hpt, news({ day: 3 }))).toEqual(storyUrls(3))
})

test('an imported web is recorded on as if it had been recorded here', () => {
  const own = browsing((path) => news({ day: 1 }, path))
  own.enter('/')
  own.follow(topStories(1)[0].path, 20)
  const web = { id: 'elsewhere', name: 'Theirs', entryPoints: [] }
  mergeWeb(web, sent(own.web))
  const there = browsing((path) => news({ day: 2 }, path), { web, visits: [] })
  there.enter('/')
  there.follow(topStories(2)[0].path, 20)
  const [front, ...others] = templatesOf(web)
  expect(destinationsOf(front)).toMatchObject([{ name: 'Top stories', visits: 2 }])
  expect(others).toMatchObject([{ shared: true }])
  expect(textOf(web)).not.toMatch(/salt=|"~/)
  expect(found(front, news({ day: 3 }))).toEqual(storyUrls(3))
})
