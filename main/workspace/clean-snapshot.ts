import { extname } from 'node:path'
import { decodeHTML, decodeHTMLAttribute, escapeUTF8 } from 'entities'
import { FROZEN_NAME } from '../../engine/formats/portable-copy.ts'
import {
  attributesWithoutCredentials,
  echoesAddress,
  pageWithoutCredentials,
  withoutCredentials,
} from '../../engine/page/credentials.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'

// A frozen copy's markup is regular: every value is in double quotes, and every `<` in a text is escaped.
const MARKUP = /<(\/?)([a-z][^\s/<>]*)([^<>]*)>|(?<=>)(?:[^<]+|< ){1,2000}/gi
const ATTRIBUTE = /(?<=\s)([^\s"'=]+)="([^"]*)"/g
const COMMENT = /(?<=\/\*)[\s\S]*?(?=\*\/|$)/g

/** The addresses that its rules load have become names of files. Others, such as a source map's, are in comments. */
function cleanCss(css: string): string {
  return css.replace(COMMENT, withoutCredentials)
}

function cleanMarkup(markup: string): string {
  let echoing: string | undefined
  let inStyle = false
  return markup.replace(MARKUP, (whole, closing, tag, written: string) => {
    if (!tag && inStyle) return cleanCss(whole)
    if (!tag) {
      const text = echoing ? decodeHTML(whole) : ''
      return withoutCredentials(text) === text ? whole : escapeUTF8(withoutCredentials(text))
    }
    const attrs = Object.fromEntries(
      [...written.matchAll(ATTRIBUTE)].map(([, name, value]) => [name, decodeHTMLAttribute(value)]),
    )
    inStyle = !closing && tag === 'style'
    if (closing && tag === echoing) echoing = undefined
    if (!closing && echoesAddress(tag, attrs)) echoing ??= tag
    const cleaned = attributesWithoutCredentials(attrs)
    return whole.replace(ATTRIBUTE, (attribute, name) =>
      cleaned[name] === attrs[name] ? attribute : `${name}="${escapeUTF8(cleaned[name])}"`,
    )
  })
}

const CLEANERS: Partial<Record<string, (text: string) => string>> = {
  '.html': cleanMarkup,
  '.svg': cleanMarkup,
  '.css': cleanCss,
}

/** The snapshot itself if it holds no credential. A file that changes gets a new name, and so do those that name it. */
export function snapshotWithoutCredentials(snapshot: Snapshot): Snapshot {
  const files = new Map<string, Uint8Array>()
  const names = new Map<string, string>()
  const cleanFile = (name: string): string => {
    let bytes = snapshot.files.get(name)
    if (!bytes || names.has(name)) return names.get(name) ?? name
    // Entered first, so that files that name each other come to an end.
    names.set(name, name)
    const clean = CLEANERS[extname(name)]
    const text = clean ? Buffer.from(bytes).toString() : ''
    const cleaned = clean ? clean(text).replace(FROZEN_NAME, cleanFile) : ''
    if (cleaned !== text) {
      bytes = Buffer.from(cleaned)
      names.set(name, hashOf(bytes) + extname(name))
    }
    files.set(cleanFile(name), bytes)
    return cleanFile(name)
  }
  const page = pageWithoutCredentials(snapshot.page)
  const renamed = [...snapshot.files.keys()].filter((name) => cleanFile(name) !== name)
  if (page === snapshot.page && !renamed.length) return snapshot
  return { ...snapshot, page, document: cleanFile(snapshot.document), files }
}
