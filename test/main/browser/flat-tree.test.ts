import { afterAll, describe, expect, it } from 'vitest'
import { anchorFinder, anchorOf } from '../../../engine/labels/anchors.ts'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { parsePage, withoutLayout } from '../../../engine/page/parse.ts'
import { pathFinder, pathOf, pathsOf } from '../../../engine/page/paths.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { savedFrames } from '../../../main/sources/saved-frames.ts'
import { savedPage, serveRoutes, useBrowser } from '../../support/browser.ts'

const { capturer } = useBrowser()
const BODY = '/html[1]/body[1]'
const PROSE = 'The ferry leaves the north pier at seven and calls at both islands before noon. '.repeat(3).trim()
const STORY = `<title>Inner</title><body style="margin:0"><h2 style="margin:0">Timetable</h2><p>${PROSE}</p><a href="fares">Fares</a>`
const FORM = '<form><input placeholder="Your name"><button>Book</button></form>'
const frame = (attributes) => `<iframe width="600" height="300" ${attributes}></iframe>`
const texts = (page) => segmentPage(page).blocks.map(({ text }) => text)

const READERS = {
  parsed: async ({ saved }) => parsePage(saved.html, saved.url, await savedFrames(saved)),
  measured: (source) => capturer.page(source),
  frozen: async (source) => (await capturer.snapshot(source)).page,
}

describe.each(Object.entries(READERS))('a %s page', (_, read) => {
  it('reads slotted content where it is shown, under the paths of the real tree', async () => {
    const page = await read(
      savedPage(`<div><template shadowrootmode="open"><h2><slot name="title">Untitled</slot></h2>
        <p>By <slot name="author"></slot> today</p><slot></slot><p><slot name="end">The end</slot></p>
        </template><p>Story</p><b slot="author">the desk</b><b slot="title">Ferry</b><b slot="none">Unshown</b></div>`),
    )
    const expected = ['Ferry', 'By the desk today', 'Story', 'The end']
    expect(texts(page)).toEqual(expected)
    expect(texts(withoutLayout(page))).toEqual(expected)
    expect(
      segmentPage(page)
        .blocks.slice(0, 2)
        .map(({ nodes }) => pathsOf(page, nodes)),
    ).toEqual([
      [`${BODY}/div[1]/#shadow/h2[1]`, `${BODY}/div[1]/b[2]`],
      [`${BODY}/div[1]/#shadow/p[1]`, `${BODY}/div[1]/b[1]`],
    ])
    expect([...page.nodes.keys()].map((id) => pathFinder(page)(pathOf(page, id)))).toEqual([...page.nodes.keys()])
  })

  it('reads into frames of content and forms, and into no advertisement, player or widget', async () => {
    const html = [
      '<title>Outer</title>',
      frame('src="/inner/story"'),
      frame(`srcdoc='${FORM}'`),
      `<div class="ad-slot">${frame('src="/inner/story"')}</div>`,
      frame('src="/film"'),
      '<iframe src="/inner/story" width="90" height="20"></iframe>',
    ].join('')
    const files = { '/inner/story': ['text/html', STORY], '/film': ['text/html', `<video></video><p>${PROSE}`] }
    const page = await read(savedPage(html, files))
    expect(texts(page)).toEqual(['Timetable', PROSE, 'Fares', 'Your name', 'Book', '', '', ''])
    expect(page.nodes.filter(({ tag }) => tag === 'title')).toHaveLength(1)
    expect(page.nodes.find(({ tag }) => tag === 'a').attrs.href).toBe('https://saved.example/inner/fares')

    const paths = classifyPage(page, await loadRanker()).blocks.flatMap((block) => block.paths)
    expect(paths).toContain(`${BODY}/iframe[1]/#frame${BODY}/h2[1]`)
    expect(paths.filter((path) => path === `${BODY}/iframe[1]`)).toHaveLength(1)
  })
})

it('finds a label on a frame in a capture that has read into it', () => {
  const [closed, open] = [frame(''), frame(`srcdoc='${STORY}'`)].map((html) => parsePage(html))
  const element = pathFinder(closed)(`${BODY}/iframe[1]`)
  expect(anchorFinder(open)(anchorOf(closed, element))).toBe(element)
})

describe('a live page', async () => {
  const routes = { '/story': STORY }
  const site = await serveRoutes(routes)
  afterAll(site.close)
  const place = 'style="position:absolute;left:100px;top:200px;border:5px solid"'
  routes['/'] = `<p>Before</p>${frame(`src="http://localhost:${site.port}/story" ${place}`)}<p>After</p>`

  it('has the blocks of a frame of another origin, in page pixels, and stamps its copy with their ids', async () => {
    const address = `${site.url}/`
    const [measured, { page, files, document }] = await Promise.all([
      capturer.page({ address }),
      capturer.snapshot({ address }),
    ])
    for (const each of [measured, page]) {
      expect(texts(each)).toEqual(['Before', 'Timetable', PROSE, 'Fares', 'After'])
      expect(each.nodes.find(({ tag }) => tag === 'h2').rect.slice(0, 2)).toEqual([105, 205])
    }
    const stamped = (text) => `<!--pw:${page.nodes.findIndex((node) => node.text === text)}-->${text}`
    expect(String(files.get(document))).toContain(stamped('After'))
    expect([...files.values()].join()).toContain(stamped('Timetable'))
  })
})
