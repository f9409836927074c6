import { isCancellation, MachineError, UserError } from '../../engine/errors.ts'
import { withoutCredentials, withoutUserInfo } from '../../engine/page/credentials.ts'
import { isSystemError } from '../system-error.ts'
import { resourceKey } from './addresses.ts'
import { DiskMap } from './disk-map.ts'
import { readingError } from './input-file.ts'
import type { Resource, SavedPage } from './saved-page.ts'
import { decodePage } from './text.ts'

/** A page in an archive, not yet decoded. Of the headers that came with it, only the type is ever passed on. */
export interface ArchivedPage {
  entry: string
  url: string
  type: string
  /** Valid until the next page is asked for. */
  bytes(): Promise<Uint8Array>
}

export interface Archive {
  pages(): AsyncIterable<ArchivedPage>
  /** Reads the archive once through and enters what pages may ask for. */
  indexInto(index: ResourceIndex): Promise<void>
  /** Reads a resource that was entered by its place. */
  readAt?(place: number[]): Promise<Uint8Array>
}

const MAX_REDIRECTS = 10
const NEVER_SHOWN = /^(video|audio)\/|script|json|pdf|zip/i

/** A saved page runs no script and plays nothing. */
export function mayBeShown(type: string): boolean {
  return !NEVER_SHOWN.test(type)
}

/** A damaged picture costs the page that picture, as it would in a browser. Without its styles it is another page. */
function isSheet(type: string): boolean {
  return /^\s*text\/css/i.test(type)
}

function damagedSheet(url: string, reason: string): UserError {
  return new UserError(`Its style sheet ${withoutCredentials(url)} cannot be read. ${reason}`)
}

/** Finds an archive's resources by address. It is kept on disk, so an archive may be of any size. */
export class ResourceIndex {
  readonly #map = new DiskMap()

  constructor(private readonly archive: Archive) {}

  /** `content` is the bytes, or their place if the archive can go there. */
  add(url: string, type: string, content: Uint8Array | number[]): void {
    const place = Array.isArray(content) ? content : undefined
    const facts = Buffer.from(`${JSON.stringify({ type, place })}\n`)
    this.#map.add(`content ${resourceKey(url)}`, Array.isArray(content) ? facts : Buffer.concat([facts, content]))
  }

  /** Content that was recorded but cannot be read. A whole capture of the same address goes before it. */
  addDamaged(url: string, type: string, error: unknown): void {
    if (isSheet(type)) this.#map.add(`damaged ${resourceKey(url)}`, readingError(error))
  }

  addRedirect(url: string, location: string): void {
    this.#map.add(`redirect ${resourceKey(url)}`, resourceKey(location, url))
  }

  /** An archive stores equal content once; the other addresses name it by its digest. */
  addDigest(url: string, digest: string, holdsContent: boolean): void {
    if (holdsContent) this.#map.add(`holder ${digest}`, resourceKey(url))
    else this.#map.add(`digest ${resourceKey(url)}`, digest)
  }

  async find(address: string): Promise<Resource | undefined> {
    const map = this.#map
    let url: string | undefined = resourceKey(address)
    for (let hops = 0; url && hops <= MAX_REDIRECTS; hops++) {
      const holder = map.get(`holder ${map.get(`digest ${url}`)}`)
      const stored = map.get(`content ${url}`) ?? (holder && map.get(`content ${holder}`))
      if (stored) return this.#resource(url, stored)
      const damage = map.get(`damaged ${url}`)
      if (damage) throw damagedSheet(url, damage.toString())
      url = map.get(`redirect ${url}`)?.toString()
    }
    return undefined
  }

  async #resource(url: string, stored: Buffer): Promise<Resource | undefined> {
    const end = stored.indexOf(10)
    const { type, place }: { type: string; place?: number[] } = JSON.parse(stored.toString('utf8', 0, end))
    const unlessSheet = (error: unknown): undefined => {
      if (isSheet(type)) throw damagedSheet(url, readingError(error))
    }
    const bytes = place ? await this.archive.readAt?.(place).catch(unlessSheet) : stored.subarray(end + 1)
    return bytes && { url, type, bytes }
  }
}

export async function indexResources(archive: Archive): Promise<ResourceIndex> {
  const index = new ResourceIndex(archive)
  await archive.indexInto(index).catch((error) => {
    // Damage is reported where the pages reach it, and those before it are read. A full disk is another matter.
    if (isSystemError(error) || error instanceof MachineError || isCancellation(error)) throw error
  })
  return index
}

export async function openPage(
  page: ArchivedPage,
  index: ResourceIndex | undefined,
  encoding: string | undefined,
): Promise<{ saved: SavedPage } | { error: string }> {
  const url = withoutUserInfo(page.url)
  try {
    const decoded = decodePage(await page.bytes(), page.type, encoding)
    return {
      saved: { url, resourceBase: url, ...decoded, bare: !index, resource: async (address) => index?.find(address) },
    }
  } catch (error) {
    return { error: `${url}: ${readingError(error)}` }
  }
}
