import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { isPlaceholder, pictureAddress } from '../../engine/clean-html/pictures.ts'
import { LoginWall, messageOf, PassingError, TimedOut } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { refuseLoginWall } from '../../engine/page/login-wall.ts'
import type { Page } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { Capturer } from '../browser/capturer.ts'
import { refuseEmpty } from '../browser/check-page.ts'
import type { Browser } from '../browser/tab.ts'
import { CopyFiles, sitesIn } from '../disk/copy-files.ts'
import { Refusal, type Response } from '../fetch/fetcher.ts'
import { HttpCache } from '../fetch/http-cache.ts'
import { isLoggedIn, loginPlaces, reachFromPage, userLogins } from '../fetch/logins.ts'
import type { Reach } from '../fetch/reach.ts'
import type { Categorised } from '../handheld/labelled.ts'
import { PictureScaler, type ScaledPicture } from '../handheld/picture-scaler.ts'
import { dataFile, type FindPicture, scalePictures } from '../handheld/pictures.ts'
import { DeadEnd, NotAPage, otherContent } from '../sources/not-a-page.ts'
import { decodeHtml, encodingOf, isHtmlType } from '../sources/text.ts'
import { failureOf, Gone, lostItsData } from './outages.ts'
import { endsBy, PATIENCE, type Patience, type Reader } from './patience.ts'
import { type Document, type Rendering, renderPage } from './render.ts'
import { Tries } from './tries.ts'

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
  /** Keeps the copies for the next run too. */
  onDisk?: boolean
  patience?: Patience
  warn?(message: string): void
}

interface Kept {
  copy: Copy
  answered: Date
  /** Of the document, if the same document is sure to give the same page. */
  hash?: string
  failed: Rendering['failed']
}

type Stored = Pick<Kept, 'hash' | 'failed'> & { page: Page }

/** One asking of a site for a page. */
interface Renewal {
  since: number
  old: Promise<Kept | undefined>
  requests: Tries<[Response, string]>
  copy: Promise<Copy>
  /** Infinity while it goes on. */
  expires: number
  hasFailed?: boolean
  followsFailure?: boolean
}

function dated(kept: Kept): Copy {
  if (!kept.copy.staleSince) kept.copy = { ...kept.copy, staleSince: kept.answered }
  return kept.copy
}

export const DEFAULT_FRESH_SECONDS = 60
const MOST_NODES = 600_000
/** After this long, a page without its data is taken to be the page as it now is. */
const LONGEST_WITHOUT_DATA_MILLISECONDS = 86_400_000

/** The sites' pages, fetched, rendered and ranked once for all readers. */
export class Library {
  /** Goes up whenever the copies in memory are dropped. */
  forgettings = 0
  private readonly files?: CopyFiles<Stored>
  private readonly patience: Patience
  private readonly http = new HttpCache()
  private readonly scaler: PictureScaler
  private readonly rendering = pLimit(2)
  private readonly renderingAlone = pLimit(1)
  private readonly kept = new LRUCache<string, Kept>({
    maxSize: MOST_NODES,
    sizeCalculation: ({ copy }) => copy.segmented.page.nodes.length + 100,
    dispose: (_kept, key, reason) => void (reason === 'evict' && this.answers.delete(key)),
  })
  private readonly answers = new LRUCache<string, Renewal>({ max: 2000 })

  constructor(private readonly options: LibraryOptions) {
    this.scaler = new PictureScaler(new Capturer(options.browser, 1))
    this.files = options.onDisk ? new CopyFiles() : undefined
    this.patience = options.patience ?? PATIENCE
  }

  /**
   * Today's page, or the last good copy if its site is down. Simultaneous calls share one fetch. A `reader` also gets
   * that copy if the site is slow, and the fetch goes on for the next one, who also sends another request.
   */
  page(url: string, reach: Reach, reader?: Reader): Promise<Copy> {
    const key = JSON.stringify([url, reach])
    const known = this.answers.get(key)
    const renewal = known && Date.now() < known.expires ? known : this.ask(key, url, reach, known?.hasFailed, reader)
    const { requests } = renewal
    // The site may be well again while an old request still hangs. That goes on too, since it may only be slow.
    if (reader && !requests.isOver && reader.since > requests.latest + this.patience.site) requests.add()
    return reader && renewal.expires === Infinity ? this.inTime(renewal, url, reader) : renewal.copy
  }

  /** With `onMissing`, which hears of each picture that could not be fetched, a slow one is not waited for. */
  pictures(
    { segmented: { page }, staleSince }: Copy,
    nodes: number[],
    reach: Reach,
    device: Device,
    onMissing?: () => void,
  ): Promise<Map<number, ScaledPicture>> {
    const until = Date.now() + (staleSince ? this.patience.firstPage : this.patience.picture)
    const find: FindPicture = async (node) => {
      const { src = '' } = page.nodes[node].attrs
      const url = src.startsWith('data:') && !isPlaceholder(src) ? src : (pictureAddress(page, node) ?? src)
      if (!/^https?:/.test(url)) return dataFile(url)
      const asking = this.http.follow(url, reachFromPage(reach, page.url), { anyAge: true })
      const [response] = onMissing && !(await endsBy(asking, until)) ? [] : await asking.catch(() => [])
      if (response?.status === 200) return { type: response.headers['content-type'] ?? '', bytes: response.bytes }
      onMissing?.()
      return undefined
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

  /** Drops all that is in memory, and what is on its way. Whoever has forgotten something erases its files. */
  forget(): void {
    this.forgettings++
    for (const cache of [this.answers, this.kept, this.http]) cache.clear()
  }

  private readonly warnOfDisk = (error: unknown): void =>
    this.options.warn?.(`The copies on disk were not updated. ${messageOf(error)}`)

  private ask(key: string, url: string, reach: Reach, followsFailure?: boolean, reader?: Reader): Renewal {
    const old = this.lastGood(key)
    const requests = new Tries((isRepeat) =>
      this.http.follow(url, reach, { accept: 'text/html', revalidate: true, alone: isRepeat || followsFailure }),
    )
    const copy = this.renew(key, url, reach, { old, requests }, !reader?.isSearching)
    const renewal: Renewal = { since: Date.now(), old, requests, copy, expires: Infinity, followsFailure }
    // A site that failed is asked again by the next reader.
    const settle = (hasFailed: boolean): void => {
      const seconds = hasFailed ? 0 : (this.options.freshSeconds ?? DEFAULT_FRESH_SECONDS)
      Object.assign(renewal, { hasFailed, expires: Date.now() + 1000 * seconds })
    }
    copy.then(
      ({ staleSince }) => settle(staleSince !== undefined),
      (error) => settle(!isVerdict(error)),
    )
    this.answers.set(key, renewal)
    return renewal
  }

  private async inTime(renewal: Renewal, url: string, reader: Reader): Promise<Copy> {
    const { since, requests, copy } = renewal
    const { patience } = this
    const old = await renewal.old
    if (!old && !reader.onFirstPage && !renewal.followsFailure) return copy
    if (old && reader.onFirstPage && Date.now() < since + patience.site)
      return (await endsBy(copy, Math.min(since, reader.since) + patience.firstPage)) ? copy : old.copy
    const wait = old && requests.count > 1 ? patience.firstPage : patience.site
    if (!(await endsBy(requests.result, requests.latest + wait))) {
      if (old) return dated(old)
      throw new PassingError(`${new URL(url).host} has not answered yet.`)
    }
    const until = requests.latest + (reader.onFirstPage ? patience.firstPage : patience.page)
    return !old || (await endsBy(copy, until)) ? copy : old.copy
  }

  /** From memory, or else from the disk. The key holds the reach, so no web gets what another's log-in fetched. */
  private async lastGood(key: string): Promise<Kept | undefined> {
    if (this.kept.has(key)) return this.kept.get(key)
    const { forgettings } = this
    const file = await this.files?.read(key)
    const copy = file && (await this.options.categorise(file.value.page).catch(() => undefined))
    if (!file || !copy || forgettings !== this.forgettings) return undefined
    const kept = { copy, answered: file.time, hash: file.value.hash, failed: file.value.failed }
    this.kept.set(key, kept)
    return kept
  }

  private async store(key: string, address: string, reach: Reach, { copy, hash, failed }: Kept): Promise<void> {
    // A log-in that is lent to one run leaves nothing behind.
    if (loginPlaces(userLogins.web.lent()).some((place) => reach.includes(place))) return
    const { page } = copy.segmented
    await this.files?.write(key, { page, hash, failed }, sitesIn([{ url: address }, page])).catch(this.warnOfDisk)
  }

  private async renew(
    key: string,
    address: string,
    reach: Reach,
    asked: Pick<Renewal, 'old' | 'requests'>,
    onDisk: boolean,
  ): Promise<Copy> {
    const { forgettings } = this
    const [old] = await Promise.all([asked.old, asked.requests.result.catch(() => {})])
    try {
      const [{ status, headers, bytes }, url] = await asked.requests.result
      const type = headers['content-type'] ?? 'text/html'
      if (status !== 200) throw failureOf(status, url)
      if (!isHtmlType(type)) throw otherContent(type)
      const hash = createHash('sha256').update(url).update(bytes).digest('hex')
      if (old?.hash === hash) {
        old.answered = new Date()
        if (old.copy.staleSince) old.copy = { ...old.copy, staleSince: undefined }
        if (onDisk && !(await this.files?.touch(key)) && forgettings === this.forgettings)
          await this.store(key, address, reach, old)
        return old.copy
      }
      const html = encodingOf(bytes, type) ? decodeHtml(bytes, type) : bytes
      const { page, scripted, failed } = await this.renderInTurn({ url, html, reach: reachFromPage(reach, url) })
      refuseLoginWall(page, address)
      const isRecent = old && Date.now() - old.answered.getTime() < LONGEST_WITHOUT_DATA_MILLISECONDS
      if (isRecent && lostItsData({ page, failed }, { page: old.copy.segmented.page, failed: old.failed }))
        return dated(old)
      const copy = await this.options.categorise(page)
      if (forgettings !== this.forgettings) return copy
      const kept = { copy, answered: new Date(), hash: scripted ? undefined : hash, failed }
      this.kept.set(key, kept)
      if (onDisk) await this.store(key, address, reach, kept)
      return copy
    } catch (error) {
      if (!old) throw error
      if (!(error instanceof Refusal || error instanceof LoginWall || error instanceof Gone)) return dated(old)
      this.kept.delete(key)
      await this.files?.remove(key).catch(this.warnOfDisk)
      throw error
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
        isVerdict(error) || error instanceof TimedOut ? Promise.reject(error) : attempt(),
      )
    } catch (error) {
      if (isVerdict(error) || typeof document.html !== 'string') throw error
      const page = refuseEmpty(parsePage(document.html, document.url))
      warn?.(`${new URL(document.url).host} was read without its scripts and styles. ${messageOf(error)}`)
      return { page, scripted: true, failed: [document.url] }
    }
  }
}
