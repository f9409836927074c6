import { type Language, languageAttrs } from '../clean-html/language.ts'
import { toHtml } from '../clean-html/serialise.ts'
import { type CleanElement, type CleanNode, element } from '../clean-html/tree.ts'
import { shortened } from '../wording.ts'
import { type Device, lineWidth, marginOf } from './devices.ts'
import { narrowTables } from './narrow-tables.ts'
import { linkNotes, splitWithNotes } from './note-links.ts'
import { byteLength, splitIntoParts } from './split.ts'

/** What was left out of a reduced page, to be had with one tap. */
export interface FoldedPart {
  name: string
  label: string
  body: CleanNode[]
}

/** Something to read on a handheld, before it is cut into parts for a device. */
export interface ReducedPage {
  title: string
  language: Language
  body: CleanNode[]
  folds: FoldedPart[]
  /** Links for the foot of every part. */
  exits: { label: string; href: string }[]
  /** Rules for a page of our own that looks like more than a text. */
  style?: string
}

/** The name of a reduced page's first part. The others are `2`, `3`… and a fold's are `navigation-1`… */
export const FIRST_PART = '1'

export const OUR_LANGUAGE: Language = { lang: 'en', dir: 'ltr' }
const LONGEST_TITLE = 80
/** A transparent picture was drawn for a white page. */
const DARK_STYLE = '@media(prefers-color-scheme:dark){html{color-scheme:dark}a{color:#8ab8f8}img{background:#fff}}'

function typeSize({ width }: Device): number {
  return width < 200 ? 11 : width < 300 ? 13 : 17
}

/** Rules for tags that a part does not use would only cost bytes. */
function styleSheet(device: Device, html: string): string {
  const size = typeSize(device)
  const small = size < 17
  const rules: [RegExp, string][] = [
    [
      /^/,
      `body{margin:${marginOf(device.width)}px;font:${size}px/${small ? 1.2 : 1.5} sans-serif;word-wrap:break-word;` +
        `overflow-wrap:anywhere}body *{margin:${small ? 0.4 : 0.7}em 0;max-width:100%;box-sizing:border-box}`,
    ],
    [/^/, device.width > 710 ? 'body{max-width:680px;margin:14px auto}' : ''],
    [/<h\d/, `h1{font-size:${small ? 1.2 : 1.5}em;line-height:1.15}h2,h3,h4,h5,h6{font-size:${small ? 1 : 1.1}em}`],
    [/<a /, device.greys ? 'a{color:#000}' : 'a{color:#14509e}'],
    [/<[uo]l/, 'ul,ol{padding:0;padding-inline-start:1.2em}ol{padding-inline-start:2em}'],
    [/<sup/, 'sup{line-height:0}'],
    [/<img/, 'img{height:auto;margin:0}'],
    [/<(pre|code)/, 'pre{white-space:pre-wrap}pre,code{font:.9em monospace}'],
    [/<(blockquote|dd)/, 'blockquote,dd{padding:0 .5em;border-inline-start:2px solid #aaa}'],
    [/<figcaption/, 'figcaption{font-size:.9em;font-style:italic}'],
    [
      /<table/,
      'table{width:100%;border-collapse:collapse}td,th{min-width:3em;border:1px solid #aaa;padding:.15em;' +
        'text-align:start;vertical-align:top;overflow-wrap:break-word}tr>:only-child{overflow-wrap:anywhere}td div{margin:0}',
    ],
    [/<form/, 'input,select,textarea,button{font:inherit}'],
    [/^/, device.layoutViewport && !device.greys ? DARK_STYLE : ''],
  ]
  return rules.map(([used, rule]) => (used.test(html) ? rule : '')).join('')
}

function document({ title, language, style = '' }: ReducedPage, device: Device, body: string, styled = body): string {
  const attrs = Object.entries(languageAttrs(language, { dir: 'ltr' })).map(([name, value]) => ` ${name}="${value}"`)
  return (
    `<!doctype html><html${attrs.join('')}><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
    `<title>${toHtml([shortened(title, LONGEST_TITLE)])}</title>` +
    `<style>${styleSheet(device, styled)}${style}</style><body>${body}`
  )
}

/** Our own words, which are English whatever the page is. */
export function ourLine(language: Language, children: CleanNode[], tag: 'p' | 'h2' | 'summary' = 'p'): CleanElement {
  const english = language.lang?.startsWith('en') ? { ...language, lang: 'en' } : language
  return element(tag, children, languageAttrs(OUR_LANGUAGE, english))
}

function linkLine(reduced: ReducedPage, links: ReducedPage['exits']): CleanNode[] {
  const anchors = links.map(({ label, href }) => element('a', [label], { href }))
  const parted = anchors.flatMap((anchor, index) => (index ? [' | ', anchor] : [anchor]))
  return links.length > 0 ? [ourLine(reduced.language, parted)] : []
}

function fitted(body: CleanNode[], device: Device): CleanNode[] {
  return linkNotes(narrowTables(body, lineWidth(device) / typeSize(device)), 'name')
}

/** The whole reduced page as one document, with its folds closed at the end. */
export function wholeDocument(reduced: ReducedPage, device: Device): string {
  const folds = reduced.folds.map(({ label, body }) =>
    element('details', [ourLine(reduced.language, [label], 'summary'), ...body]),
  )
  const body = [...reduced.body, element('hr'), ...folds, ...linkLine(reduced, reduced.exits)]
  return document(reduced, device, toHtml(fitted(body, device)))
}

/** The reduced page and its folds as linked documents, by name, each within the device's byte budget. */
export function documentParts(
  reduced: ReducedPage,
  device: Device,
  hrefOf: (part: string) => string,
): Map<string, string> {
  const documents = new Map<string, string>()
  const add = (prefix: string, body: CleanNode[], links: ReducedPage['exits']): void => {
    const nodes = fitted(body, device)
    const foot = (number: number, count: number): CleanNode[] => {
      const next = { label: `Next (${number + 1}/${count})`, href: hrefOf(`${prefix}${number + 1}`) }
      const previous = { label: 'Previous', href: hrefOf(`${prefix}${number - 1}`) }
      const paging = [...(number < count ? [next] : []), ...(number > 1 ? [previous] : [])]
      const lines = [...linkLine(reduced, paging), ...linkLine(reduced, links)]
      return lines.length > 0 ? [element('hr'), ...lines] : []
    }
    const longestFoot = toHtml(foot(99_998, 99_999))
    const frame = byteLength(document(reduced, device, longestFoot, toHtml(nodes) + longestFoot))
    const room = Math.max(device.partBytes - frame, 300)
    const parts = splitWithNotes(
      nodes,
      (whole) => splitIntoParts(whole, room),
      (number) => hrefOf(`${prefix}${number}`),
    )
    parts.forEach((part, index) => {
      const html = toHtml([...part, ...foot(index + 1, parts.length)])
      documents.set(`${prefix}${index + 1}`, document(reduced, device, html))
    })
  }
  const unfolding = reduced.folds.map(({ name, label }) => ({ label, href: hrefOf(`${name}-1`) }))
  add('', reduced.body, [...unfolding, ...reduced.exits])
  for (const { name, label, body } of reduced.folds) {
    add(`${name}-`, [ourLine(reduced.language, [label], 'h2'), ...body], [{ label: 'Back', href: hrefOf(FIRST_PART) }])
  }
  return documents
}
