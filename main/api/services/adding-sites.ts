import type { Page } from '../../../engine/page/page.ts'
import type { Capturer } from '../../browser/capturer.ts'
import type { RankedPage } from '../../webs/judge.ts'
import { type ListedSite, readSites, typedSites } from '../../webs/site-list.ts'
import { type Offer, type OffersChange, SiteOffers } from '../../webs/site-offers.ts'
import type { WebStore } from '../../webs/store.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    offersChanged: OffersChange
  }
}

type Summary = Promise<{ summary: string }>

/** The part of the `webs` service that adds sites by their addresses. */
export function addingSites(app: App, store: WebStore, capturer: Capturer, rank: (page: Page) => Promise<RankedPage>) {
  const offers = new SiteOffers({
    store,
    rank,
    load: ({ address, reach }) => capturer.page({ address, reach, fresh: true }),
    onChange: (change) => app.emit('offersChanged', change),
  })
  app.onClose(store.onChange(({ forgotten }) => forgotten && offers.clear()))
  const look = (sites: ListedSite[]): Summary =>
    app.tasks.run('add-sites', 'Looking for stories', (task) => offers.look(sites, task))

  return {
    offers: (): Offer[] => offers.list(),
    offerTyped: (text: string): Summary => look(typedSites(text)),
    offerFile: async (path: string): Summary => look(await readSites(path)),
    offerAgain: (): Summary => look(offers.unfinished()),
    clearOffers: (): void => offers.clear(),
    followOffered: (id: number, list: number): Promise<void> => offers.follow(id, list),
    followBest: (): Summary => app.tasks.run('add-sites', 'Adding sites', (task) => offers.followBest(task)),
  }
}
