import { LRUCache } from 'lru-cache'
import { blockLabels, leafLabels, seedsOf } from '../../../../engine/labels/resolve.ts'
import { meaningOf } from '../../../../engine/labels/scheme-state.ts'
import { Updater } from '../../../../engine/updater.ts'
import type { PageAdvice, PageContents, PageHistory } from '../../../../main/api/services/label.ts'
import type { Needs } from './needs.ts'

interface ReadPage {
  contents: PageContents
  history: PageHistory
}

interface ReadyPage extends ReadPage {
  advice?: PageAdvice
  /** The one that it was ranked for. */
  visit: string
}

/** Reads pages from main, and keeps the next one ready so that it shows without a question to main. */
export class PageReader {
  readonly #api: Needs['api']
  readonly #preparing = new Updater(() => this.#prepare())
  readonly #loaded = new LRUCache<string, PageContents>({
    max: 4,
    fetchMethod: (id) => this.#api.label.contents(id),
    ignoreFetchAbort: true,
  })
  /** Replaced whenever what is known of the page may be out of date. */
  #ahead: { id: string; ready?: ReadyPage } | undefined

  constructor({ api, onEvent }: Needs) {
    this.#api = api
    onEvent('pagesChanged', ({ pages }) => {
      const id = this.#ahead?.id
      if (id && (!pages.length || pages.includes(id))) this.keepReady(id)
    })
  }

  contentsOf(id: string): Promise<PageContents> {
    return this.#loaded.forceFetch(id)
  }

  /** `known` is kept unless the page has been cut anew. */
  async read(id: string, known?: PageContents): Promise<ReadPage> {
    const contents = known ?? (await this.contentsOf(id))
    // Asked for last, so that no edit can be saved between the answer and its display.
    const history = await this.#api.label.history(id)
    if (contents.sparse === history.scheme.sparse) return { contents, history }
    if (this.#loaded.peek(id) === contents) this.#loaded.delete(id)
    return this.read(id)
  }

  keepReady(id: string | undefined): void {
    this.#ahead = id ? { id } : undefined
    this.#preparing.request()
  }

  /** Gives the page if it is ready, and stops keeping it so. */
  take(id: string): ReadyPage | undefined {
    if (this.#ahead?.id !== id) return undefined
    const { ready } = this.#ahead
    this.#ahead = undefined
    return ready
  }

  async #prepare(): Promise<void> {
    const ahead = this.#ahead
    if (!ahead) return
    try {
      const { contents, history } = await this.read(ahead.id)
      const { segmented } = contents
      const seeds = seedsOf(blockLabels(segmented, leafLabels(segmented.page, history.events, history.labeller)))
      const visit = crypto.randomUUID()
      const advice = await this.#api.label.advise(ahead.id, seeds, visit)
      if (!advice || advice.meaning === meaningOf(history.scheme)) ahead.ready = { contents, history, advice, visit }
    } catch {
      // The page says what is wrong with it when it is opened.
    }
  }
}
