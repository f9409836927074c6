import { randomUUID } from 'node:crypto'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { Page } from '../../engine/page/page.ts'
import { decodeText } from '../decoding.ts'
import { NotAPage } from '../sources/not-a-page.ts'
import { isErrorPage } from '../sources/saved-frames.ts'
import type { Resource, SavedPage } from '../sources/saved-page.ts'
import { decodeHtml, encodingOf, isHtmlType } from '../sources/text.ts'
import { refuseOversized } from './oversized.ts'
import { frameAddress, loadableMarkup, SAVED_ORIGIN, savedAddress, withLoadableCids } from './saved-markup.ts'
import { loadInert, type Request, type ServedResource } from './serve.ts'
import type { Tab } from './tab.ts'

const HTML = 'text/html; charset=utf-8'

/** Finds what the loaded document asks for. Style sheets come as UTF-8. */
export async function savedResource(saved: SavedPage, url: string, isSheet: boolean): Promise<Resource | undefined> {
  const resource = await saved.resource(savedAddress(url))
  if (!resource || !isSheet || isHtmlType(resource.type)) return resource
  const encoding = encodingOf(resource.bytes, resource.type, saved.encoding)
  const css = withLoadableCids(decodeText(resource.bytes, resource.type, encoding))
  return { url: resource.url, type: 'text/css; charset=utf-8', bytes: Buffer.from(css) }
}

async function frameReply(saved: SavedPage, url: string, withFrames: boolean): Promise<ServedResource> {
  const resource = await saved.resource(savedAddress(url))
  if (!resource || isErrorPage(resource)) return undefined
  // What is in a frame does not move the page around it.
  if (!withFrames) return { type: HTML, bytes: new Uint8Array() }
  if (!url.startsWith(SAVED_ORIGIN)) return { redirect: frameAddress(savedAddress(url)) }
  if (!isHtmlType(resource.type)) return resource.type.startsWith('image/') ? resource : undefined
  const address = /^https?:/.test(resource.url) ? resource.url : saved.resourceBase
  try {
    const html = decodeHtml(resource.bytes, resource.type, saved.encoding)
    return { type: HTML, bytes: Buffer.from(loadableMarkup(html, address)) }
  } catch (error) {
    // A tracker's picture that calls itself HTML shows nothing.
    if (error instanceof NotAPage) return undefined
    throw new UserError(`One of its frames cannot be read. ${messageOf(error)}`)
  }
}

/** Shows a saved page in a tab. None of its scripts runs, and each request is answered from what was saved. */
export async function loadSaved(tab: Tab, saved: SavedPage, { withFrames = true } = {}): Promise<void> {
  const url = `${SAVED_ORIGIN}/${randomUUID()}`
  const answer = async ({ request, resourceType }: Request): Promise<ServedResource> => {
    if (request.url === url) return { type: HTML, bytes: Buffer.from(loadableMarkup(saved.html, saved.resourceBase)) }
    if (resourceType === 'Document') return frameReply(saved, request.url, withFrames)
    return savedResource(saved, request.url, resourceType === 'Stylesheet')
  }
  refuseOversized(saved.html)
  await loadInert(tab, url, answer)
}

/** MHTML refers to frames by `cid:`. Their real addresses say more, above all of advertisements. */
export async function restoreAddresses(page: Page, saved: SavedPage): Promise<void> {
  for (const { attrs } of page.nodes) {
    const address = attrs.src && savedAddress(attrs.src)
    if (address?.startsWith('cid:')) attrs.src = (await saved.resource(address))?.url ?? address
  }
}
