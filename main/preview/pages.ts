import { LRUCache } from 'lru-cache'
import type { Snapshot } from '../../engine/page/page.ts'
import { type Categorised, categorise, categorisedPage } from '../handheld/labelled.ts'
import { PictureScaler } from '../handheld/picture-scaler.ts'
import { type FindPicture, frozenPictures } from '../handheld/pictures.ts'
import { chosenRanker } from '../workspace/analyses.ts'
import { refuseBlindAddress } from '../workspace/blind.ts'
import type { WindowContext } from './window.ts'

/** A page of the workspace, or one that is fetched from its site. */
export type PreviewSource = { pageId: string } | { url: string }

interface PreviewPage {
  snapshot: Snapshot
  findPicture: FindPicture
}

/** The pages that the panes of the Handheld screen share. */
export class PreviewPages {
  readonly scaler: PictureScaler
  private readonly pages = new LRUCache<string, Promise<PreviewPage>>({ max: 3 })
  private readonly rankings = new LRUCache<string, Promise<Categorised>>({ max: 3 })

  constructor(private readonly app: WindowContext) {
    this.scaler = new PictureScaler(app.capturer())
  }

  page(source: PreviewSource): Promise<PreviewPage> {
    return shared(this.pages, source, async () => {
      const { app } = this
      const snapshot = await ('pageId' in source
        ? app.workspace.readSnapshot(source.pageId)
        : app.capturer().snapshot({ address: source.url, unfolded: true }))
      return { snapshot, findPicture: frozenPictures(snapshot) }
    })
  }

  categorised(source: PreviewSource): Promise<Categorised> {
    return shared(this.rankings, source, async () => {
      const { workspace } = this.app
      if ('url' in source) {
        const { page } = (await this.page(source)).snapshot
        refuseBlindAddress(workspace, page.url)
        return categorise(page, await chosenRanker(workspace), workspace)
      }
      return categorisedPage(workspace, source.pageId)
    })
  }

  /** After these pages were relabelled, or without any after the preferences changed. Says if a preview is affected. */
  forgetRankings(ids: string[]): boolean {
    const isAffected = (source: PreviewSource): boolean =>
      'url' in source || ids.length === 0 || ids.includes(source.pageId)
    const affected = [...this.rankings.keys()].filter((key) => isAffected(JSON.parse(key)))
    for (const key of affected) this.rankings.delete(key)
    return affected.length > 0 || ids.length === 0
  }

  clear(): void {
    this.pages.clear()
    this.rankings.clear()
  }
}

function shared<T>(cache: LRUCache<string, Promise<T>>, source: PreviewSource, make: () => Promise<T>): Promise<T> {
  const key = JSON.stringify(source)
  const value = cache.get(key) ?? make()
  cache.set(key, value)
  value.catch(() => cache.delete(key))
  return value
}
