import { parsePage } from '../../engine/page/parse.ts'
import { ancestorsOf } from '../../engine/page/tree.ts'
import { createTemplate } from '../../engine/webs/mark.ts'
import { Recorder } from '../../engine/webs/record/recorder.ts'
import { tidyWeb } from '../../engine/webs/web.ts'
import { newsPage } from './news-site/pages.ts'
import { topStories } from './news-site/stories.ts'

export const SITE = 'https://courier.example'

export function news(edition = {}, path = '/') {
  return parsePage(newsPage({ day: 1, redesigned: false, assets: '/', ...edition }, path), SITE + path)
}

export const storyUrls = (day) => topStories(day).map(({ path }) => SITE + path)

export const linkNode = (page, href) => page.nodes.findIndex(({ tag, attrs }) => tag === 'a' && attrs.href === href)

/** A template of the news site's front page on day 1, whose destination is its top stories. */
export function topStoriesTemplate() {
  const page = news()
  return createTemplate(
    page,
    topStories(1).map(({ path }) => linkNode(page, path)),
  ).hpt
}

/** Categories by landmarks, so that tests of recording do not move with the model. */
export function judged(page) {
  const roleAt = (node) => {
    const around = node < 0 ? [] : [node, ...ancestorsOf(page, node)].map((id) => page.nodes[id])
    const names = around.flatMap(({ tag, attrs }) => [tag, attrs.role, attrs.class]).join(' ')
    if (/partners|slot/.test(names)) return 'advertisement'
    if (/nav|header|footer|contentinfo|trail|\bbar\b/.test(names)) return 'navigation'
    return /form/.test(names) ? 'form' : /popular|further/.test(names) ? 'related' : 'content'
  }
  return { page, roleAt, contentScore: (leaf) => Number(roleAt(leaf) === 'content') }
}

/** Browses with a recorder. `pageAt` gives the page at a path. */
export function browsing(
  pageAt,
  records = { web: { id: 'test', name: 'Test', entryPoints: [] }, visits: [] },
  judge = judged,
) {
  const recorder = new Recorder()
  const arrive = (path, way, seconds) => {
    const hpt = recorder.arrive(records, { judged: judge(pageAt(path)), way, time: '2030-01-01T08:00:00.000Z' })
    recorder.leave(records, seconds)
    tidyWeb(records.web)
    return hpt
  }
  return {
    records,
    web: records.web,
    enter: (path, seconds = 1) => arrive(path, 'entered', seconds),
    follow: (path, seconds = 1, occurrence = 0) => arrive(path, { url: new URL(path, SITE).href, occurrence }, seconds),
    back: (path) => arrive(path, 'other', 0),
    endSession: () => recorder.endSession(records.web),
  }
}
