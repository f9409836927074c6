import { UserError } from '../../../engine/errors.ts'
import type { Device } from '../../../engine/handheld/devices.ts'
import { type Sizes, sizesOf } from '../../../engine/handheld/sizes.ts'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import type { BlockAnswer } from '../../../engine/methods/block-answers.ts'
import { withoutUserInfo } from '../../../engine/page/credentials.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { Role } from '../../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { count } from '../../../engine/wording.ts'
import { typedPlaces } from '../../fetch/reach.ts'
import { allDevices, setCustomDevice } from '../../handheld/custom-devices.ts'
import { categorisedPage } from '../../handheld/labelled.ts'
import { PreviewPages, type PreviewSource } from '../../preview/pages.ts'
import { type Gesture, type PaneRequest, PreviewPane } from '../../preview/pane.ts'
import { readStory } from '../../preview/today-story.ts'
import { type Audience, type ProxyState, WindowProxy } from '../../preview/window-proxy.ts'
import { changeSettings, renewOwnSecret } from '../../proxy/people.ts'
import { publishWeb } from '../../proxy/publishing.ts'
import type { TodaysReading } from '../../proxy/today.ts'
import { exportReading, type ReadingOptions } from '../../reading/export.ts'
import { typedAddress } from '../../sources/addresses.ts'
import { userWeb } from '../../webs/store.ts'
import { rankerKey } from '../../workspace/analyses.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    /** What the originals, the reduced pages or the personal web are made from has changed. */
    previewChanged: { original?: boolean; reduced: boolean; web: boolean }
    proxyChanged: ProxyState
  }
}

export interface HandheldBlock extends BlockAnswer {
  text: string
  role: Role
}

export type PageSizes = Sizes & { id: string; title: string }

export function createService(app: App) {
  const pages = new PreviewPages(app)
  const proxy = new WindowProxy(app)
  const { sites } = proxy
  const panes = new Map<string, PreviewPane>()
  let ranker = rankerKey(app.workspace)

  async function relabelled(ids: string[]): Promise<void> {
    const reduced = pages.forgetRankings(ids)
    const before = ranker
    ranker = rankerKey(app.workspace)
    const urls = new Set(app.workspace.pages().flatMap(({ id, url }) => (ids.includes(id) ? url : [])))
    const web = await sites.library.rerank((await before) === (await ranker) ? urls : undefined)
    app.emit('previewChanged', { reduced, web: web || ids.length === 0 })
  }

  async function proxyChanged(): Promise<void> {
    sites.lookAgain()
    app.emit('proxyChanged', await proxy.state())
  }

  app.listen((event, payload) => {
    if (event === 'workspaceSwitched') pages.clear()
    if (event === 'pagesChanged') relabelled((payload as { pages: string[] }).pages).catch(console.error)
  })
  app.onClose(
    userWeb().onChange(({ forgotten }) => {
      if (forgotten) pages.clear()
      app.emit('previewChanged', { reduced: false, web: true })
    }),
  )
  let measuring: Promise<PageSizes[]> | undefined

  return {
    devices: allDevices,
    setDevice: (id: string, device?: Device): Promise<void> =>
      setCustomDevice(id, device).then(() => sites.lookAgain()),

    show(id: string, request: PaneRequest) {
      const pane = panes.get(id) ?? new PreviewPane({ browser: app.browser(), pages, site: () => sites.own() })
      panes.set(id, pane)
      return pane.show(request)
    },

    act: (id: string, gesture: Gesture) => panes.get(id)?.act(gesture),

    async close(id: string): Promise<void> {
      const pane = panes.get(id)
      panes.delete(id)
      await pane?.close()
    },

    address(typed: string): string {
      const url = typedAddress(typed.trim())
      if (!url) throw new UserError(`“${typed.trim()}” is not a web address.`)
      return withoutUserInfo(url)
    },

    /** Asks the sites again. */
    refresh(): void {
      pages.clear()
      sites.library.expire()
      app.emit('previewChanged', { original: true, reduced: true, web: true })
    },

    async blocks(source: PreviewSource): Promise<HandheldBlock[]> {
      const { segmented, roles, answers } = await pages.categorised(source)
      return segmented.blocks.map(({ id, text, kind }) => ({
        text: text.slice(0, 200) || `(${kind})`,
        role: roles[id],
        ...answers[id],
      }))
    },

    async relabel(pageId: string, block: number, category: Category | null): Promise<void> {
      const { page, blocks } = segmentPage(await app.workspace.readPage(pageId))
      await app.workspace.record(labelEvents(pageId, page, blocks[block].nodes, category))
    },

    /** A call joins the measuring that is still going on, whichever window began it. */
    sizes(ids: string[]): Promise<PageSizes[]> {
      measuring ??= app.tasks
        .run('sizes', 'Measuring pages', async ({ signal, report }) => {
          const { workspace } = app
          const sizes: PageSizes[] = []
          for (const id of ids) {
            signal.throwIfAborted()
            report({ done: sizes.length, total: ids.length })
            const { title, url, document } = workspace.page(id)
            const [{ segmented, roles }, html] = await Promise.all([
              categorisedPage(workspace, id),
              workspace.readFile(document),
            ])
            sizes.push({ id, title: title || url, ...sizesOf(segmented, roles, html?.length ?? 0) })
          }
          return sizes
        })
        .finally(() => {
          measuring = undefined
        })
      return measuring
    },

    async today(patient: boolean): Promise<TodaysReading> {
      const site = await sites.own()
      const reading = await site.today(patient)
      await site.options.history.lookedAtToday()
      return reading
    },
    readStory: async (href: string): Promise<string> => readStory(await sites.own(), href),

    proxy: (): Promise<ProxyState> => proxy.state(),
    serve: (audience: Audience): Promise<void> => proxy.serve(audience).finally(proxyChanged),
    renewSecret: (): Promise<void> => renewOwnSecret().then(proxyChanged),

    async allow(typed: string): Promise<void> {
      const allowed = typed
        .split(/[\s,;]+/)
        .filter(Boolean)
        .flatMap(typedPlaces)
      await changeSettings((settings) => Object.assign(settings, { allowed }))
      await proxyChanged()
    },

    publish: async (address: string): Promise<string> =>
      publishWeb(await userWeb().read(), address).finally(proxyChanged),

    exportReading: (options: ReadingOptions) =>
      app.tasks.run('reading', 'Exporting for reading', async (task) => {
        const { stories, problems } = await exportReading((await sites.own()).options, options, task)
        const faults = problems.length ? `, with ${count(problems.length, 'problem')}` : ''
        return { problems, summary: `Wrote ${count(stories, 'story', 'stories')} to ${options.path}${faults}` }
      }),
  }
}
