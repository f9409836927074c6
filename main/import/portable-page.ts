import { MADE_UP_ORIGIN } from '../sources/addresses.ts'
import { HTML_LIMIT, tooLarge } from '../sources/limits.ts'
import type { Resource, SavedPage } from '../sources/saved-page.ts'

const FILE_INSIDE = /data:(\w+\/[\w.+-]+(?:;charset=utf-8)?);base64,([\w+/=]+)/g

/** HTML that has its files inside, as a saved page. Where they would put it over the limit, they are taken out again. */
export function portablePage(portable: string, url: string): SavedPage {
  const files = new Map<string, Resource>()
  const takeOut = (_: string, type: string, base64: string): string => {
    const address = `${MADE_UP_ORIGIN}/inside/${files.size}`
    files.set(address, { url: address, type, bytes: Buffer.from(base64, 'base64') })
    return address
  }
  const fits = (html: string): boolean => Buffer.byteLength(html) <= HTML_LIMIT.bytes
  const html = fits(portable) ? portable : portable.replace(FILE_INSIDE, takeOut)
  if (!fits(html)) throw tooLarge(HTML_LIMIT)
  return { url, html, resourceBase: url || `${MADE_UP_ORIGIN}/`, resource: async (address) => files.get(address) }
}
