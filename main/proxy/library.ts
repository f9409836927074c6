import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { isPlaceholder, pictureAddress } from '../../engine/clean-html/pictures.ts'
import { LoginWall, messageOf, statusError, UserError } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { STILL_LOADING } from '../../engine/page/limits.ts'
import { refuseLoginWall } from '../../engine/page/login-wall.ts'
import type { Page } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { Capturer } from '../browser/capturer.ts'
import { refuseEmpty } from '../browser/check-page.ts'
import type { Browser } from '../browser/tab.ts'
import { Refusal } from '../fetch/fetcher.ts'
import { HttpCache } from '../fetch/http-cache.ts'
import { isLoggedIn, reachFromPage } from '../fetch/logins.ts'
import type { Reach } from '../fetch/reach.ts'
import type { Categorised } from '../handheld/labelled.ts'
import { PictureScaler, type ScaledPicture } from '../handheld/picture-scaler.ts'
import { dataFile, type FindPicture, scalePictures } from '../handheld/pictures.ts'
import { DeadEnd, NotAPage } from '../sources/not-a-page.ts'
import { decodeHtml, encodingOf, isHtmlType } from '../sources/text.ts'
import { type Document, type Rendering, renderPage } from './render.ts'

/** The browser did its work, and found that the document leads to no page. */
function isVerdict(error: unknown): boolean {
  return error instanceof NotAPage || error instanceof LoginWall || error instanceof DeadEnd
}

/** A site's page as the proxy last saw it. It is the same object for as long as nothing about it changes. */
export interface Copy extends Categorised {
  /** Set while the site is down: when it last answered. */
  staleSince?: Date
}

interface LibraryOptions {
  browser: Browser
  categorise(page: Page): Promise<Categorised>
  /** How long a page is served before its site is asked again. */
  freshSeconds?: number
  warn?(message: string): void
}

interface Kept {
  copy: Copy
  answered: Date
  /** Of the document, if the same document is sure to give the same page. */
  hash?: string
}

export const DEFAULT_FRESH_SECONDS = 60
const MOST_NODES = 600_000

/** The sites' pages, fetched, rendered and ranked once for all readers. */
export class Library {
  private readonly http = new HttpCache()
  private readonly scaler: PictureScaler
  private readonly rendering = pLimit(2)
  private readonly renderingAlone = pLimit(1)
  private readonly kept = new LRUCache<string, Kept>({
    maxSize: MOST_NODES,
    sizeCalculation: ({ copy }) => copy.segmented.page.nodes.length + 100,
    dispose: (_kept, key, reason) => void (reason === 'evict' && this.answers.delete(key)),
  })
  /** Failures too, so that a site that is down is not waited for at every tap. */
  private readonly answers = new LRUCache<string, { copy: Promise<Copy>; expires: number }>({ max: 2000 })

  constructor(private readonly options: LibraryOptions) {
    this.scaler = new PictureScaler(new Capturer(options.browser, 1))
  }

  /** Today's page, or the last good copy if its site is down. Simultaneous calls share one fetch. */
  page(url: string, reach: Reach): Promise<Copy> {
    const key = JSON.stringify([url, reach])
    const known = this.answers.get(key)
    if (known && Date.now() < known.expires) return known.copy
    const answer = { copy: this.renew(key, url, reach), expires: Number.POSITIVE_INFINITY }
    const settled = (): void => {
      answer.expires = Date.now() + 1000 * (this.options.freshSeconds ?? DEFAULT_FRESH_SECONDS)
    }
    answer.copy.then(settled, settled)
    this.answers.set(key, answer)
    return answer.copy
  }

  pictures(
    { segmented: { page } }: Copy,
    nodes: number[],
    reach: Reach,
    device: Device,
  ): Promise<Map<number, ScaledPicture>> {
    const find: FindPicture = async (node) => {
      const { src = '' } = page.nodes[node].attrs
      const url = src.startsWith('data:') && !isPlaceholder(src) ? src : (pictureAddress(page, node) ?? src)
      if (!/^https?:/.test(url)) return dataFile(url)
      const [response] = await this.http.follow(url, reachFromPage(reach, page.url), { anyAge: true }).catch(() => [])
      return response?.status === 200
        ? { type: response.headers['content-type'] ?? '', bytes: response.bytes }
        : undefined
    }
    return scalePictures(page, nodes, find, this.scaler, device)
  }

  /** Makes the next call ask the site again, however fresh the page is. */
  expire(): void {
    this.answers.clear()
  }

  /** Ranks the copies of these addresses again, or all of them, and says if there were any. */
  async rerank(urls?: ReadonlySet<string>): Promise<boolean> {
    const affected = [...this.kept].filter(([, { copy }]) => urls?.has(copy.segmented.page.url) ?? true)
    for (const [key, kept] of affected) {
      kept.copy = { ...kept.copy, ...(await this.options.categorise(kept.copy.segmented.page)) }
      const answer = this.answers.get(key)
      if (answer) answer.copy = Promise.resolve(kept.copy)
    }
    return affected.length > 0
  }

  forget(): void {
    for (const cache of [this.answers, this.kept, this.http]) cache.clear()
  }

  private async renew(key: string, address: string, reach: Reach): Promise<Copy> {
    const old = this.kept.get(key)
    try {
      const [{ status, headers, bytes }, url] = await this.http.follow(address, reach, {
        accept: 'text/html',
        revalidate: true,
      })
      const type = headers['content-type'] ?? 'text/html'
      if (status === 401) throw statusError(status)
      if (status !== 200) throw new UserError(`${new URL(url).host} answered with status ${status}.`)
      if (!isHtmlType(type)) throw new UserError(`The address holds ${type}, not a web page.`)
      const hash = createHash('sha256').update(url).update(bytes).digest('hex')
      if (old?.hash === hash) {
        old.answered = new Date()
        if (old.copy.staleSince) old.copy = { ...old.copy, staleSince: undefined }
        return old.copy
      }
      const html = encodingOf(bytes, type) ? decodeHtml(bytes, type) : bytes
      const { page, scripted } = await this.renderInTurn({ url, html, reach: reachFromPage(reach, url) })
      const copy = await this.options.categorise(refuseLoginWall(page, address))
      this.kept.set(key, { copy, answered: new Date(), hash: scripted ? undefined : hash })
      return copy
    } catch (error) {
      if (!old || error instanceof Refusal || error instanceof LoginWall) throw error
      if (!old.copy.staleSince) old.copy = { ...old.copy, staleSince: old.answered }
      return old.copy
    }
  }

  /** Tabs share their storage, so a page that is logged in takes both turns, and no other web's page sees it. */
  private renderInTurn(document: Document): Promise<Rendering> {
    const inTurn = (): Promise<Rendering> => this.rendering(() => this.render(document))
    return isLoggedIn(document.reach, document.url) ? this.renderingAlone(() => this.rendering(inTurn)) : inTurn()
  }

  /** A browser that died starts again for the second try. After that, the HTML alone has to do. */
  private async render(document: Document): Promise<Rendering> {
    const { browser, warn } = this.options
    const attempt = (): Promise<Rendering> => renderPage(browser, this.http, document)
    try {
      browser.checkAddress(document.url)
      return await attempt().catch((error) =>
        isVerdict(error) || messageOf(error) === STILL_LOADING ? Promise.reject(error) : attempt(),
      )
    } catch (error) {
      if (isVerdict(error) || typeof document.html !== 'string') throw error
      const page = refuseEmpty(parsePage(document.html, document.url))
      warn?.(`${new URL(document.url).host} was read without its scripts and styles. ${messageOf(error)}`)
      return { page, scripted: true }
    }
  }
}
