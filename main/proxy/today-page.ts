import { languageAttrs } from '../../engine/clean-html/language.ts'
import { type CleanNode, element } from '../../engine/clean-html/tree.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { OUR_LANGUAGE, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { ageOf, tallyOf } from '../../engine/webs/headline-wording.ts'
import { shortened } from '../../engine/wording.ts'
import { type Headline, LONGEST_SITE, type TodaysReading } from './today.ts'
import { plainPage, tryAgain } from './views.ts'

const LONGEST_HEADLINE = 200

const EARLY_STYLE = 'ul{list-style:none;padding:0}small,li div{display:block;margin:0}'
const PHONE_STYLE =
  ':root{--soft:#5d6570;--line:#e2e5e9;--accent:#14509e}' +
  '@media(prefers-color-scheme:dark){:root{--soft:#9aa3ae;--line:#2c3138;--accent:#8ab8f8}}' +
  'body{font-family:system-ui,sans-serif}h1{font-size:1.9em;margin:.5em 0 0}h1+p{margin:0}' +
  'p,small{color:var(--soft);font-size:.8em}a{text-decoration:none}hr{border:0}' +
  'ul{list-style:none;padding:0}li,li *{margin:0}' +
  '.sites{display:flex;gap:8px;overflow-x:auto}.sites li{flex:none}' +
  '.sites a{display:block;padding:10px 14px;border-radius:22px;background:var(--line);color:inherit;font-size:.85em}' +
  '.stories li{position:relative;padding:12px 0;border-top:1px solid var(--line)}' +
  '.stories a{display:block;color:inherit;font-weight:600;line-height:1.3}' +
  '.stories a:after{content:"";position:absolute;inset:0}' +
  '.stories small{display:block;margin-top:4px}.stories b{color:var(--accent)}' +
  '.stories .read a{color:var(--soft);font-weight:400}'

function item(
  { text, href, sites, language, firstSeen, isNew, read }: Headline,
  time: number,
  phone: boolean,
): CleanNode {
  const mark = isNew ? [element('b', ['New']), ' · '] : read ? ['Read · '] : []
  const names = sites.flatMap(({ title, href }, at) => {
    const name = shortened(title, LONGEST_SITE)
    return [...(at ? [', '] : []), phone ? name : element('a', [name], { href })]
  })
  const anchor = element('a', [shortened(text, LONGEST_HEADLINE)], { href })
  const attrs = languageAttrs(language ?? OUR_LANGUAGE, OUR_LANGUAGE)
  return element(
    'li',
    [
      Object.keys(attrs).length > 0 ? element('div', [anchor], attrs) : anchor,
      element('small', [...mark, ...names, ` · ${ageOf(firstSeen, time)}`]),
    ],
    { class: read && phone ? 'read' : undefined },
  )
}

/** The first page. A phone has the entry points in a row on top; a small screen gives its room to the headlines. */
export function todayPage({ time, headlines, sites }: TodaysReading, device: Device): ReducedPage {
  if (sites.length === 0) {
    const advice = 'No sites yet. Record some browsing in Pagewalk, or follow a region of a page.'
    return plainPage('Today', [element('p', [advice])])
  }
  const phone = device.layoutViewport && !device.greys
  const entries = element(
    'ul',
    sites.map(({ title, href }) => element('li', [element('a', [shortened(title, LONGEST_SITE)], { href })])),
    { class: 'sites' },
  )
  const notices = sites.flatMap(({ title, loading, problem, isDown }) => {
    const notice = loading ? 'Still loading.' : problem
    const again = loading || isDown ? [' ', tryAgain('./')] : []
    return notice ? element('p', [element('i', [`${shortened(title, LONGEST_SITE)}: ${notice}`]), ...again]) : []
  })
  const stories = element(
    'ul',
    headlines.map((headline) => item(headline, time, phone)),
    { class: 'stories' },
  )
  const rest = phone ? [entries, ...notices, stories] : [...notices, stories, element('h2', ['Sites']), entries]
  return {
    ...plainPage('Today', [element('p', [tallyOf(headlines)]), ...rest]),
    style: phone ? PHONE_STYLE : EARLY_STYLE,
  }
}
