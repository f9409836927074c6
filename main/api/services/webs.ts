import { LRUCache } from 'lru-cache'
import { UserError } from '../../../engine/errors.ts'
import type { Snapshot } from '../../../engine/page/page.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { type Choice, choiceAt } from '../../../engine/webs/choices.ts'
import type { Address } from '../../../engine/webs/hpt.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import type { Marks } from '../../../engine/webs/mark.ts'
import { summariseMerge } from '../../../engine/webs/merge.ts'
import type { Losses } from '../../../engine/webs/record/losses.ts'
import type { UpdateOptions } from '../../../engine/webs/record/update.ts'
import type { Visit } from '../../../engine/webs/record/visit.ts'
import { hashedWeb, type Readable, readableIn } from '../../../engine/webs/share/share.ts'
import { type PersonalWeb, templatesOf } from '../../../engine/webs/web.ts'
import { Capturer } from '../../browser/capturer.ts'
import { loggedIn } from '../../browser/logged-in.ts'
import { userLogins } from '../../fetch/logins.ts'
import { importWeb } from '../../webs/changes.ts'
import { applyDraft, restoreVersion, templateIn } from '../../webs/drafts.ts'
import { writeWeb } from '../../webs/files.ts'
import { type Forgotten, forgetIn, lossesIn } from '../../webs/forgetting.ts'
import type { DraftText, Version } from '../../webs/history.ts'
import { editInWorker, inWorker } from '../../webs/in-worker.ts'
import { judgedBy, type RankedPage } from '../../webs/judge.ts'
import { Recording, type RecordingState } from '../../webs/recording.ts'
import { type SiteCheck, SiteChecker } from '../../webs/site-checker.ts'
import { userWeb, type WebChange } from '../../webs/store.ts'
import type { Checked } from '../../webs/template-jobs.ts'
import { chosenRanker } from '../../workspace/analyses.ts'
import type { App } from '../app.ts'
import { liveView } from '../live-view.ts'
import { addingSites } from './adding-sites.ts'

declare module '../events.ts' {
  interface Events {
    webChanged: WebChange
    siteCheckChanged: SiteCheck
    draftChanged: { template: number }
    recordingChanged: RecordingState
  }
}

/** A page as it is today, frozen. It is kept in memory only, and other calls name it by its `document`. */
export interface Today {
  document: string
  segmented: SegmentedPage
  proposed: Choice[]
}

export function createService(app: App) {
  const store = userWeb()
  const live = liveView(app)
  const capturer = new Capturer(loggedIn(app.host.browser, userLogins.web, 'personal'), 1)
  const pages = new LRUCache<string, Today & { ranked: RankedPage }>({ max: 4 })
  const recording = new Recording({
    store,
    ranker: () => chosenRanker(app.workspace),
    onTab: (listener) => live.onTab(listener),
    onChange: (state) => app.emit('recordingChanged', state),
  })
  const checker = new SiteChecker({
    store,
    load: (address) => capturer.page({ address, fresh: true }),
    ranker: () => chosenRanker(app.workspace),
    onChange: (found) => app.emit('siteCheckChanged', found),
  })
  app.onClose(store.onChange(({ forgotten }) => forgotten && checker.clear()))
  const now = (): string => new Date().toISOString()
  app.onClose(store.onChange((change) => app.emit('webChanged', change)))
  app.onClose(() => recording.close())

  async function keep({ document, files, page }: Snapshot): Promise<Today> {
    const ranked = await recording.rank(page)
    const today = { document, segmented: segmentPage(page), proposed: await inWorker('propose', ranked) }
    app.lendFiles(files)
    pages.set(document, { ...today, ranked })
    return today
  }

  function kept(document: string): Today & { ranked: RankedPage } {
    const today = pages.get(document)
    if (!today) throw new UserError('That copy of the page is gone. Load it again.')
    return today
  }

  function update(id: number, document: string, mend?: UpdateOptions['mend']): Promise<void> {
    const edit = editInWorker('update', id, kept(document).ranked, { seen: now(), mend })
    return store.change(mend ? 'mended' : 'recorded', edit)
  }

  function forget(what: Forgotten): Promise<void> {
    return recording.forget(async () => {
      await forgetIn(store, what)
      pages.clear()
      app.dropLentFiles()
      // A tab that is between pages refuses, but then keeps these in memory only, until it closes.
      await Promise.allSettled([
        live.tab?.send('Page.resetNavigationHistory'),
        live.tab?.send('Network.clearBrowserCache'),
      ])
    })
  }

  return {
    ...addingSites(app, store, capturer, (page) => recording.rank(page)),
    web: (): Promise<PersonalWeb> => store.read(),
    visits: (): Promise<Visit[]> => store.visits(),
    readable: async (): Promise<Readable> => readableIn(await store.read()),
    exportTo: async (path: string): Promise<void> => writeWeb(hashedWeb(await store.read()), path),
    backUpTo: async (path: string): Promise<void> => writeWeb(await store.read(), path),
    importFrom: async (path: string): Promise<string> => summariseMerge(await importWeb(store, path)),
    losses: (what: Forgotten): Promise<Losses> => lossesIn(store, what),
    forget,

    recording: (): RecordingState => recording.state,
    record: (on: boolean): Promise<void> => (on ? recording.start() : recording.stop()),
    lookAway: (): void => recording.pause(),
    keepAddress: (): Promise<void> => recording.keepAddress(),

    freezeLive: async (): Promise<Today> => keep(await live.snapshot()),
    today: async (address: string): Promise<Today> => keep(await capturer.snapshot({ address, fresh: true })),
    choiceAt: (document: string, node: number): Choice | undefined =>
      choiceAt(judgedBy(kept(document).ranked), kept(document).proposed, node),
    follow: (document: string, marks: Marks, template?: number): Promise<Address> =>
      store.change('followed', editInWorker('follow', kept(document).ranked, marks, now(), template)),
    update: (id: number, document: string): Promise<void> => update(id, document),
    mend: (id: number, document: string, mend: UpdateOptions['mend']): Promise<void> => update(id, document, mend),

    text: async (id: number): Promise<string> => writeHptl(templateIn(await store.read(), id).hpt),
    draft: (id: number): Promise<DraftText | undefined> => store.history.draft(id),
    /** The templates that have one. */
    async drafts(): Promise<number[]> {
      const ids = templatesOf(await store.read()).map(({ id }) => id)
      const drafts = await Promise.all(ids.map((id) => store.history.draft(id)))
      return ids.filter((_, at) => drafts[at])
    },
    async keepDraft(id: number, { text, base }: DraftText): Promise<void> {
      // A template that was forgotten must not come back as a draft.
      templateIn(await store.read(), id)
      await store.history.setDraft(id, text, base)
      app.emit('draftChanged', { template: id })
    },
    async dropDraft(id: number, text: string): Promise<void> {
      // In turn with `keepDraft`, which also waits for the store.
      await store.read()
      await store.history.dropDraft(id, text)
      app.emit('draftChanged', { template: id })
    },
    async check(id: number, draft: DraftText, document?: string): Promise<Checked> {
      return inWorker('check', await store.read(), id, draft, document ? pages.get(document)?.ranked : undefined)
    },
    async save(id: number, draft: DraftText): Promise<void> {
      await store.change('edited', ({ web }) => applyDraft(web, id, draft))
      await store.history.dropDraft(id, draft.text)
      app.emit('draftChanged', { template: id })
    },

    versions: (id: number): Promise<Version[]> => store.history.versions(id),
    version: (id: number, name: string): Promise<string> => store.history.read(id, name),
    async restore(id: number, name: string): Promise<void> {
      const text = await store.history.read(id, name)
      await store.change('restored', ({ web }) => restoreVersion(web, id, text))
    },

    siteCheck: (): SiteCheck => checker.found,
    checkSites: (): Promise<{ summary: string }> =>
      app.tasks.run('check-sites', 'Checking the sites', (task) => checker.check(task)),
  }
}
