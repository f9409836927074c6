import { toHtml } from '../../engine/clean-html/serialise.ts'
import { type CleanNode, isElement, textOf } from '../../engine/clean-html/tree.ts'
import { escapeXml } from '../../engine/xml.ts'
import { titleOfListing } from '../proxy/views.ts'
import type { ExportRecord, Files } from './export-folder.ts'
import { type Issue, type IssueSection, type Story, stableId } from './issue.ts'

// Written by hand, since feedsmith's writer lets through control characters that XML forbids, and drops an empty title.

interface Item {
  id: string
  title: string
  url: string
  body: CleanNode[]
  lang?: string
  metadata?: Story['metadata']
}

const DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'
/** An entry that has been off its page for this long counts as new if it returns. */
const REMEMBERED_MILLISECONDS = 90 * 86_400_000

const fileOf = ({ entry }: IssueSection): string => `site${entry.templates[0].id}.atom`

/** A text destination is a new entry whenever its text changes. */
function itemsOf({ id, entry, listings, stories }: IssueSection): Item[] {
  const texts = listings.flatMap((listing): Item[] => {
    const { url, body = [] } = listing.text ?? {}
    const title = titleOfListing(listing) || entry.title
    return url ? [{ id: stableId(id, title, body.map(textOf)), title, url, body, lang: listing.language?.lang }] : []
  })
  const linked = Array.from(stories.values(), ({ id, title, link, reduced, metadata }) => {
    const body = reduced?.body.filter((node) => !isElement(node, 'h1')) ?? []
    return { id, title, url: link.url, body, lang: reduced?.language.lang, metadata }
  })
  return [...new Map([...linked, ...texts].map((item) => [item.id, item])).values()]
}

/** An entry is dated anew when its text arrives, or readers would not fetch it again. */
const dateKey = ({ id, body }: Item): string => (body.length > 0 ? id : `${id} without text`)

/** Atom wants a time and a zone. Noon in UTC is the same day nearly everywhere. */
const atomTime = (date: string): string => (/T.*[Z+-]/.test(date) ? date : `${date.slice(0, 10)}T12:00:00Z`)

function metadataElements({ metadata }: Item): string {
  const { authors = [], date, description } = metadata ?? {}
  return [
    ...authors.map((name) => `<author><name>${escapeXml(name)}</name></author>\n`),
    date ? `<published>${escapeXml(atomTime(date))}</published>\n` : '',
    description ? `<summary>${escapeXml(description)}</summary>\n` : '',
  ].join('')
}

/** Notes in `dates` when each entry was seen, so that an old one keeps its date. */
export function atomFeed(section: IssueSection, { time }: Issue, base: string, dates: ExportRecord['dates']): Files {
  const now = time.toISOString()
  for (const [id, [, last]] of Object.entries(dates)) {
    if (time.getTime() - Date.parse(last) > REMEMBERED_MILLISECONDS) delete dates[id]
  }
  const items = itemsOf(section)
  for (const key of items.map(dateKey)) dates[key] = [dates[key]?.[0] ?? now, now]
  const updated = (item: Item): string => dates[dateKey(item)][0]
  const entries = items.map((item) => {
    const { id, title, url, body, lang } = item
    return `<entry${lang ? ` xml:lang="${lang}"` : ''}>
<id>urn:uuid:${id}</id>
<title>${escapeXml(title)}</title>
<link rel="alternate" href="${escapeXml(url)}"/>
<updated>${updated(item)}</updated>
${metadataElements(item)}${body.length > 0 ? `<content type="html">${escapeXml(toHtml(body))}</content>\n` : ''}</entry>\n`
  })
  const { title, templates } = section.entry
  const feed = `${DECLARATION}
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:${section.id}</id>
<title>${escapeXml(title)}</title>
<author><name>${escapeXml(title)}</name></author>
<link rel="alternate" href="${escapeXml(templates[0].url ?? '')}"/>
<link rel="self" href="${escapeXml(base + fileOf(section))}"/>
<updated>${items.map(updated).sort().at(-1) ?? now}</updated>
<generator>Pagewalk</generator>
${entries.join('')}</feed>\n`
  return new Map([[fileOf(section), feed]])
}

export function opmlList({ web, sections }: Issue, base: string): Files {
  const outlines = sections.map((section) => {
    const { title, templates } = section.entry
    const [text, feed, site] = [title, base + fileOf(section), templates[0].url ?? ''].map(escapeXml)
    return `<outline type="rss" text="${text}" title="${text}" xmlUrl="${feed}" htmlUrl="${site}"/>\n`
  })
  const head = `<head><title>${escapeXml(web.name)}</title></head>`
  return new Map([
    ['feeds.opml', `${DECLARATION}\n<opml version="2.0">\n${head}\n<body>\n${outlines.join('')}</body>\n</opml>\n`],
  ])
}
