import { decodeHTMLAttribute } from 'entities'
import { UserError } from '../../engine/errors.ts'
import { MAX_FRAME_DEPTH, MAX_FRAMES } from '../../engine/page/frames.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import type { FrameSource, FrameSources } from '../../engine/page/parse.ts'
import type { Resource, SavedPage } from './saved-page.ts'
import { decodeHtml, isHtmlType } from './text.ts'

const FRAME_ADDRESS = /<i?frame(?=\s)[^<>]*?\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi

/** A saved page without an address is given one under `.invalid`, which must not show in its links. */
export function realAddress(url: string): string | undefined {
  return /^https?:/.test(url) && !URL.parse(url)?.hostname.endsWith('.invalid') ? url : undefined
}

/** Chromium saves its own message in place of a frame that it could not load. */
export const isErrorPage = ({ url }: Resource): boolean => url.startsWith('chrome-error:')

function addressesIn(html: string): string[] {
  return Array.from(html.matchAll(FRAME_ADDRESS), (match) => decodeHTMLAttribute(match[1] ?? match[2] ?? match[3]))
}

/** The saved documents of a page's frames, or of those at some `addresses`. */
export function savedFrames(saved: SavedPage, addresses = addressesIn(saved.html)): Promise<FrameSources> {
  let count = 0
  let bytes = 0
  const read = async (address: string, base: string, depth: number): Promise<FrameSource | undefined> => {
    const resource = await saved.resource(URL.parse(address, base)?.href ?? address)
    if (!resource || !isHtmlType(resource.type) || isErrorPage(resource)) return undefined
    bytes += resource.bytes.length
    if (++count > MAX_FRAMES || bytes > PAGE_LIMITS.htmlBytes) return undefined
    const html = decodeHtml(resource.bytes, resource.type, saved.encoding)
    const frames = await readAll(addressesIn(html), /^https?:/.test(resource.url) ? resource.url : base, depth + 1)
    return { html, url: realAddress(resource.url), frames }
  }
  const readAll = async (within: string[], base: string, depth: number): Promise<FrameSources> => {
    const sources: FrameSources = new Map()
    for (const address of new Set(depth > MAX_FRAME_DEPTH ? [] : within.filter(Boolean))) {
      // A frame that cannot be read stays one block.
      const source = await read(address, base, depth).catch((error) => {
        if (!(error instanceof UserError)) throw error
      })
      if (source) sources.set(address, source)
    }
    return sources
  }
  return readAll(addresses, saved.resourceBase, 1)
}
