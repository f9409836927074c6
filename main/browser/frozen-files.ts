import mime from 'mime'
import { PAGE_LIMITS, TooManyBytes } from '../../engine/page/limits.ts'
import { NODE_STAMP } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'
import type { Resource } from '../sources/saved-page.ts'
import { referencesIn } from './css-references.ts'
import { withStampedStates } from './states.ts'

/** Finds a file that the page used. A style sheet comes as UTF-8. */
export type FindResource = (url: string, isSheet: boolean) => Promise<Resource | undefined>

/** Fails to load without a request, as the missing file did. */
const NO_FILE = 'data:,'

const MAX_IMPORT_DEPTH = 8

/** Servers name fonts and pictures carelessly and browsers know them by their bytes; only SVG must be declared. */
function extensionOf({ type }: Resource): string {
  const essence = type.split(';')[0].trim().toLowerCase()
  return (/^(image|font)\//.test(essence) && mime.getExtension(essence)) || 'bin'
}

/** The files of one frozen copy, named by their hash. */
export class FrozenFiles {
  readonly files = new Map<string, Uint8Array>()
  private readonly names = new Map<string, string>()
  private size = 0

  constructor(private readonly live: boolean) {}

  add(bytes: Uint8Array, extension: string): string {
    const name = `${hashOf(bytes)}.${extension}`
    if (!this.files.has(name)) this.size += bytes.length
    if (this.size > PAGE_LIMITS.resourceBytes) throw new TooManyBytes()
    this.files.set(name, bytes)
    return name
  }

  /** The name under which a picture or font is kept. */
  async file(address: string, find: FindResource): Promise<string> {
    if (address.startsWith('data:')) return address
    const [url, fragment] = address.split('#', 2)
    let name = this.names.get(url)
    if (!name) {
      const resource = url ? await find(url, false) : undefined
      if (!resource) return NO_FILE
      name = this.add(resource.bytes, extensionOf(resource))
      this.names.set(url, name)
    }
    // A fragment names a part of the file, unless it holds parameters, which may be credentials.
    return fragment && !fragment.includes('=') ? `${name}#${fragment.replace(/[^\w.%-]/g, '')}` : name
  }

  /** The name under which a style sheet is kept. `importers` are the sheets that led to it. */
  async sheet(url: string, find: FindResource, importers: string[] = []): Promise<string> {
    if (url.startsWith('data:')) return url
    if (importers.includes(url) || importers.length > MAX_IMPORT_DEPTH) return NO_FILE
    let name = this.names.get(`sheet ${url}`)
    if (!name) {
      const resource = await find(url, true)
      if (!resource?.type.startsWith('text/css')) return NO_FILE
      const css = await this.css(Buffer.from(resource.bytes).toString(), url, find, [...importers, url])
      name = this.add(Buffer.from(css), 'css')
      this.names.set(`sheet ${url}`, name)
    }
    return name
  }

  /** Style rules with every address replaced by the name of a kept file. */
  async css(source: string, base: string, find: FindResource, importers: string[] = []): Promise<string> {
    // No script defines custom elements in the copy, but all were defined when it was made.
    const css = this.live ? withStampedStates(source.replace(/:defined\b/g, `[${NODE_STAMP}]`)) : source
    let result = ''
    let done = 0
    for (const { start, end, address, isImport } of referencesIn(css)) {
      if (address.startsWith('#')) continue
      result += css.slice(done, start)
      done = end
      const isData = /^data:/i.test(address)
      const url = (address && !isData && URL.parse(address, base)?.href) || ''
      if (isData) result += css.slice(start, end).replaceAll('<', '%3C')
      else if (isImport) result += `@import url(${await this.sheet(url, find, importers)})`
      else result += `url(${await this.file(url, find)})`
    }
    return result + css.slice(done)
  }
}
