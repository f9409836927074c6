import { readFile } from 'node:fs/promises'
import { strToU8, unzipSync, type Zippable, zipSync } from 'fflate'
import { languageAttrs } from '../../engine/clean-html/language.ts'
import { toXhtml } from '../../engine/clean-html/serialise.ts'
import { type CleanNode, element } from '../../engine/clean-html/tree.ts'
import { linkNotes } from '../../engine/handheld/note-links.ts'
import { OUR_LANGUAGE, ourLine, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { escapeXml } from '../../engine/xml.ts'
import { originalOf } from '../proxy/originals.ts'
import { listingsPage } from '../proxy/views.ts'
import { type Issue, type IssueSection, picturesOf, stableId } from './issue.ts'
import { LAST_ISSUE_FILE, type LastIssue, readLastIssue, writeLastIssue } from './last-issue.ts'

interface Chapter {
  file: string
  reduced: ReducedPage
}

const DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
/** EPUB leaves META-INF open to files that are no part of the book. */
const LAST_ISSUE = 'META-INF/pagewalk-issue.json'
const XHTML = 'application/xhtml+xml'
const CONTAINER = `${DECLARATION}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>`
const STYLE =
  'img{max-width:100%;height:auto}pre{white-space:pre-wrap}figure{margin:1em 0}figcaption{font-style:italic}' +
  'table{border-collapse:collapse}td,th{border:1px solid #888;padding:.2em}'

function xhtml({ title, language }: Pick<ReducedPage, 'title' | 'language'>, body: string): string {
  const attrs = Object.entries(languageAttrs(language, { dir: 'ltr' })).map(([name, value]) => ` ${name}="${value}"`)
  return `${DECLARATION}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"${attrs.join('')}>
<head><title>${escapeXml(title)}</title><link rel="stylesheet" href="style.css"/></head>
<body>${body}</body></html>`
}

/** The section's headlines, and then its stories. */
function chaptersOf({ entry, listings, stories }: IssueSection): Chapter[] {
  const stem = `site${entry.templates[0].id}`
  const chapters = new Map<string, Chapter>()
  for (const { title, link, reduced, metadata } of stories.values()) {
    if (!reduced) continue
    const credits = [metadata?.authors.join(', '), metadata?.date?.slice(0, 10), 'From '].filter(Boolean)
    const { href } = originalOf(link.url)
    const foot = element('small', [credits.join(' · '), element('a', [href], { href })])
    const body = [...reduced.body, element('hr'), ourLine(reduced.language, [foot])]
    chapters.set(link.url, { file: `${stem}-${chapters.size + 1}.xhtml`, reduced: { ...reduced, title, body } })
  }
  const headlines = listingsPage(entry.title, listings, { hrefOf: ({ url }) => chapters.get(url)?.file })
  return [{ file: `${stem}.xhtml`, reduced: headlines }, ...chapters.values()]
}

function contents(groups: Chapter[][]): string {
  const item = ({ file, reduced }: Chapter, inner: CleanNode[] = []): CleanNode =>
    element('li', [element('a', [reduced.title], { href: file }), ...(inner.length > 0 ? [element('ol', inner)] : [])])
  const items = groups.map(([first, ...stories]) =>
    item(
      first,
      stories.map((story) => item(story)),
    ),
  )
  const list = toXhtml([element('h1', ['Contents']), element('ol', items)])
  return xhtml({ title: 'Contents', language: OUR_LANGUAGE }, `<nav epub:type="toc">${list}</nav>`)
}

/** Empty unless the file is a book of ours. */
export async function lastIssueInEpub(path: string): Promise<LastIssue> {
  const files = await readFile(path)
    .then((bytes) => unzipSync(bytes, { filter: ({ name, compression }) => name === LAST_ISSUE || !compression }))
    .catch((): Record<string, Uint8Array> => ({}))
  return readLastIssue(async (name) => files[name === LAST_ISSUE_FILE ? LAST_ISSUE : `book/${name}`])
}

/** An EPUB 3 book of the issue. */
export function epubOf({ web, time, sections }: Issue): Uint8Array {
  const groups = sections.map(chaptersOf)
  const chapters = groups.flat()
  const pictures = [...new Map(sections.flatMap(picturesOf).map((picture) => [picture.name, picture])).values()]
  const languages = new Set(chapters.map(({ reduced }) => reduced.language.lang ?? 'und'))
  const stamp = `${time.toISOString().slice(0, 19)}Z`
  const item = (id: string, file: string, type: string): string =>
    `<item id="${id}" href="${file}" media-type="${type}"/>`
  const opf = `${DECLARATION}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:${stableId(web.id, stamp)}</dc:identifier>
<dc:title>${escapeXml(web.name)}, ${stamp.slice(0, 10)}</dc:title>
${Array.from(languages, (language) => `<dc:language>${language}</dc:language>`).join('\n')}
<meta property="dcterms:modified">${stamp}</meta>
</metadata>
<manifest>
<item id="contents" href="contents.xhtml" media-type="${XHTML}" properties="nav"/>
${item('style', 'style.css', 'text/css')}
${chapters.map(({ file }, at) => item(`chapter${at}`, file, XHTML)).join('\n')}
${pictures.map(({ name, type }, at) => item(`picture${at}`, name, type)).join('\n')}
</manifest>
<spine>${chapters.map((_, at) => `<itemref idref="chapter${at}"/>`).join('')}</spine>
</package>`

  // Readers know the format by this first file, which must not be compressed.
  const files: Zippable = { mimetype: [strToU8('application/epub+zip'), { level: 0 }] }
  files['META-INF/container.xml'] = strToU8(CONTAINER)
  files[LAST_ISSUE] = strToU8(writeLastIssue(sections, time))
  files['book/package.opf'] = strToU8(opf)
  files['book/contents.xhtml'] = strToU8(contents(groups))
  files['book/style.css'] = strToU8(STYLE)
  for (const { file, reduced } of chapters)
    files[`book/${file}`] = strToU8(xhtml(reduced, toXhtml(linkNotes(reduced.body, 'id'))))
  for (const { name, bytes } of pictures) files[`book/${name}`] = [bytes, { level: 0 }]
  return zipSync(files)
}
