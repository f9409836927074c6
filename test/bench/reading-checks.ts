// The exports before independent checkers: npx tsx test/bench/reading-checks.ts [FOLDER]
// It needs a build, and Debian's epubcheck and python3-feedparser. The stories are the sample site's and real pages.
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parsePage } from '../../engine/page/parse.ts'
import { createTemplate } from '../../engine/webs/mark.ts'
import { STORIES_PER_LIST } from '../../main/reading/issue.ts'
import { readSources } from '../../main/sources/read.ts'
import { userWeb } from '../../main/webs/store.ts'
import { serveRoutes } from '../support/browser.ts'
import { serveNewsSite } from '../support/news-site/server.ts'
import { newsWeb } from '../support/news-site/web.ts'

const FEED_CHECK = `import feedparser, glob, sys, xml.dom.minidom
for name in sorted(glob.glob(sys.argv[1] + '/*.atom')):
    feed = feedparser.parse(name)
    whole = [e for e in feed.entries if e.id and e.title and e.link.startswith('http') and e.updated_parsed and e.content[0].value]
    print(feed.version, 'malformed' if feed.bozo else 'well formed', len(feed.entries), 'entries,', len({e.id for e in whole}), 'whole and distinct')
    assert not feed.bozo and len(whole) == len(feed.entries)
print(len(xml.dom.minidom.parse(sys.argv[1] + '/feeds.opml').getElementsByTagName('outline')), 'feeds in the OPML list')`

function run(program, ...args) {
  return new Promise((resolve) =>
    execFile(program, args, (error, out, errors) => {
      console.log(`${out}${errors}`.trim() || error?.message)
      if (error) process.exitCode = 1
      resolve()
    }),
  )
}

const home = mkdtempSync(join(tmpdir(), 'pagewalk-reading-'))
Object.assign(process.env, { PAGEWALK_HOME: home, PAGEWALK_LOOPBACK_ONLY: '1' })
const routes = {}
for await (const { saved } of readSources([process.argv[2] ?? '../shared/data/modern'])) {
  if (saved) routes[`/story/${Object.keys(routes).length}`] = saved.html
}
const paths = Object.keys(routes)
const [real, news] = [await serveRoutes(routes), await serveNewsSite()]
const web = newsWeb(news.url)
for (let first = 0; first < paths.length; first += STORIES_PER_LIST) {
  const items = paths
    .slice(first, first + STORIES_PER_LIST)
    .map((path) => `<li><a href="${path}">The real page at ${path}</a>`)
  routes[`/${first}`] = `<h1>Real pages</h1><ul>${items.join('')}</ul>`
  const page = parsePage(routes[`/${first}`], `${real.url}/${first}`)
  const { hpt } = createTemplate(page, [page.nodes.findIndex(({ tag }) => tag === 'a')])
  web.entryPoints.push({ title: `Real pages from ${first}`, templates: [{ ...hpt, id: 10 + first }] })
}
await userWeb().change('edited', (records) => Object.assign(records.web, web))

const [book, feeds] = [join(home, 'today.epub'), join(home, 'feeds')]
await run(process.execPath, 'out/main/cli.js', 'reading', 'epub', book)
await run('java', '-jar', '/usr/share/java/epubcheck.jar', '--failonwarnings', book)
await run(process.execPath, 'out/main/cli.js', 'reading', 'feeds', feeds)
await run('/usr/bin/python3', '-c', FEED_CHECK, feeds)
await Promise.all([real.close(), news.close()])
rmSync(home, { recursive: true, force: true })
