import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { XmlDocument } from 'libxml2-wasm'
import { describe, expect, onTestFinished, test } from 'vitest'
import { mergeWeb } from '../../../engine/webs/merge.ts'
import { exportReading } from '../../../main/reading/export.ts'
import { serveNewsSite } from '../../support/news-site/server.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { newsWeb } from '../../support/news-site/web.ts'
import { startNewsProxy } from '../../support/proxy.ts'

const TITLE = 'Tom & <Tide> "news"'
const NAMES = { a: 'http://www.w3.org/2005/Atom', o: 'http://www.idpf.org/2007/opf' }

/** By libxml2, which refuses what is not well formed. */
function select(xml, path) {
  const document = XmlDocument.fromString(xml)
  const found = document.find(path, NAMES).map(({ content }) => content)
  document.dispose()
  return found
}

async function start(format, name = format) {
  const { folder, news, sites, changeWeb } = await startNewsProxy()
  await changeWeb(({ entryPoints }) => Object.assign(entryPoints[0], { title: TITLE }))
  const path = join(folder, name)
  const run = async (options = {}) => exportReading((await sites.own()).options, { format, path, ...options })
  const goDown = () => {
    news.down = true
    sites.library.forget()
  }
  return { news, path, run, goDown, sites, changeWeb, text: (file) => readFileSync(join(path, file), 'utf8') }
}

test('feeds keep the ids and dates of their entries from day to day, and are left alone while the site is down', async () => {
  const { news, run, text, goDown } = await start('feeds')
  const field = (headline, name) => select(text('site1.atom'), `//a:entry[a:title="${headline}"]/a:${name}`)[0]
  const [{ headline, path }] = topStories(1)
  expect(await run({ base: 'https://feeds.example/mine' })).toEqual({ stories: 6, problems: [] })
  expect(select(text('feeds.opml'), '//outline/@text | //outline/@xmlUrl')).toEqual([
    TITLE,
    'https://feeds.example/mine/site1.atom',
  ])
  expect(field(headline, 'link/@href')).toBe(new URL(path, news.url).href)
  expect(field(headline, 'content')).toContain(`<img src="${news.url}img/ferry.svg"`)
  const first = [field(headline, 'id'), field(headline, 'updated')]

  news.edition.day = 2
  await run()
  expect([field(headline, 'id'), field(headline, 'updated')]).toEqual(first)
  expect(field(topStories(2)[0].headline, 'updated') > first[1]).toBe(true)

  const good = text('site1.atom')
  goDown()
  expect((await run()).problems[0]).toContain('could not be reached')
  expect(text('site1.atom')).toBe(good)
})

test("the offline site has no broken link, and a later export removes only yesterday's stories", async () => {
  const { news, path, run, text } = await start('site')
  await run({ device: 'palm-vii' })
  writeFileSync(join(path, 'notes.txt'), 'mine')
  news.edition.day = 2
  await run({ device: 'palm-vii' })
  const pages = readdirSync(path).filter((name) => name.endsWith('.html'))
  const targets = pages.flatMap((name) => [...text(name).matchAll(/href="(.*?)"/g)].map(([, href]) => href))
  expect(new Set(targets.filter((href) => !href.startsWith(news.url)))).toEqual(new Set(pages))
  expect(targets).toContain(new URL(topStories(2)[0].path, news.url).href)
  expect(pages.map(text).join()).toContain(topStories(2)[0].body[0])
  expect(pages.map(text).join()).not.toContain('hessian bags')
  expect(text('notes.txt')).toBe('mine')
  await expect(run({ format: 'feeds' })).rejects.toThrow('holds other files')
  await expect(run({ path: join(path, '..') })).rejects.toThrow('holds other files')
})

test('the EPUB starts with its media type, lists every file, and is not replaced by an empty one', async () => {
  const { path, run, goDown } = await start('epub', 'today.epub')
  await run()
  const bytes = readFileSync(path)
  expect(bytes.toString('latin1', 30, 58)).toBe('mimetypeapplication/epub+zip')
  const files = unzipSync(bytes)
  const listed = select(strFromU8(files['book/package.opf']), '//o:item/@href').map((name) => `book/${name}`)
  expect(Object.keys(files).sort()).toEqual(
    ['META-INF/container.xml', 'META-INF/pagewalk-issue.json', 'book/package.opf', ...listed, 'mimetype'].sort(),
  )
  const titles = listed
    .filter((name) => name.endsWith('.xhtml'))
    .flatMap((name) => select(strFromU8(files[name]), '//*[local-name()="title"]'))
  expect(titles.slice(0, 6)).toEqual(['Contents', TITLE, ...topStories(1).map(({ headline }) => headline)])

  goDown()
  await expect(run()).rejects.toThrow('nothing to read')
  expect(existsSync(path) && readFileSync(path).equals(bytes)).toBe(true)
})

/** What a reader sees of an export. */
function readable(path) {
  const files = path.endsWith('.epub')
    ? Object.entries(unzipSync(readFileSync(path)))
    : readdirSync(path).map((name) => [name, readFileSync(join(path, name))])
  return files.flatMap(([name, bytes]) => (/\.(x?html|atom)$/.test(name) ? strFromU8(bytes) : [])).join('\n')
}

describe.each([
  ['feeds', 'feeds'],
  ['site', 'site'],
  ['epub', 'today.epub'],
])('in an outage, %s', (format, name) => {
  const [first] = topStories(1)

  test.each(['a new process', 'the same window'])('keeps the last good text, in %s', async (where) => {
    const { news, path, run, sites } = await start(format, name)
    const again = () => {
      if (where === 'a new process') sites.library.forget()
      return run().catch((error) => ({ problems: [error.message] }))
    }
    await run()
    const good = readable(path)
    expect(good).toContain(first.body[0])
    for (const isUnavailable of [
      (at) => at === first.path,
      (at) => at !== '/',
      () => true,
      (at) => at === first.path,
    ]) {
      news.isUnavailable = isUnavailable
      expect((await again()).problems).not.toEqual([])
      expect(readable(path)).toBe(good)
    }
    news.edition.day = 2
    news.isUnavailable = (at) => at !== '/'
    await again()
    expect(readable(path)).toBe(good)
    news.isUnavailable = (at) => at === first.path
    await again()
    for (const { body } of [first, topStories(2)[0]]) expect(readable(path)).toContain(body[0])
  })

  test('keeps a site that is down beside one that has news', async () => {
    const { path, run, goDown, changeWeb } = await start(format, name)
    const other = await serveNewsSite({ day: 3 })
    onTestFinished(other.close)
    await changeWeb((web) => mergeWeb(web, newsWeb(other.url)))
    await run()
    goDown()
    other.edition.day = 2
    for (const _ of [1, 2]) await run()
    for (const { body } of [...topStories(1), ...topStories(2)]) expect(readable(path)).toContain(body[0])
  })
})

test('feeds that have no record of their stories are not replaced by empty ones', async () => {
  const { news, path, run, sites } = await start('feeds')
  await run()
  rmSync(join(path, '.pagewalk-issue.json'))
  const good = readable(path)
  sites.library.forget()
  news.isUnavailable = (at) => at !== '/'
  for (const _ of [1, 2]) await run()
  expect(readable(path)).toBe(good)
})
