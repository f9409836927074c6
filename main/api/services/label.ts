import { type Advice, adviceOf } from '../../../engine/assist/advice.ts'
import type { Seeds } from '../../../engine/graph/graph.ts'
import type { Edit, PageEvent, Stamped } from '../../../engine/labels/events.ts'
import { type GuideVersion, guideVersions } from '../../../engine/labels/guide.ts'
import { meaningOf } from '../../../engine/labels/scheme-state.ts'
import { isOutside, methodNamed, type PreparedRanking } from '../../../engine/methods/rank.ts'
import { attached } from '../../../engine/remembered.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'
import { preparedPage, segmentedPage } from '../../workspace/analyses.ts'
import { isBlindPage, withoutBlindAcceptances } from '../../workspace/blind.ts'
import type { PageRecord } from '../../workspace/page-store.ts'
import { type SiteSearch, searchSite, siteSeedsOf } from '../../workspace/site-labels.ts'
import { type Unfolded, unfoldPage } from '../../workspace/unfolding.ts'
import { Workspace } from '../../workspace/workspace.ts'
import type { App } from '../app.ts'

/** What changes of a page only when the scheme becomes sparse or ceases to be. */
export interface PageContents {
  record: PageRecord
  segmented: SegmentedPage
  sparse: boolean
}

export interface PageHistory {
  labeller: string
  blind: boolean
  /** It names the events' categories. */
  scheme: Scheme
  /** In blind mode, the labeller's own alone, and no gold. */
  events: Stamped[]
}

export interface PageAdvice {
  /** The method and model, as an accepted label names them. */
  via: string
  /** The method is outside predictions, and they lack this page. */
  lacksPage: boolean
  /** Of the scheme that it is in. */
  meaning: string
  blocks: Advice[]
}

export interface SentEdit {
  id: string
  labeller: string
  /** With categories by id. */
  events: PageEvent[]
}

export function createService(app: App) {
  const plainRankingOf = attached((prepared: PreparedRanking) => prepared.rank())

  /** A window's last edits may come after another workspace was opened, which may have the same pages. */
  const workspaceIn = async (folder = app.workspace.folder): Promise<Workspace> =>
    folder === app.workspace.folder ? app.workspace : Workspace.open(folder)

  return {
    async contents(id: string): Promise<PageContents> {
      const { workspace } = app
      const { sparse } = workspace.scheme
      return { record: workspace.page(id), segmented: await segmentedPage(workspace, id), sparse }
    },

    history(id: string): PageHistory {
      const { name } = app.workspace.labeller
      const blind = isBlindPage(app.workspace, id)
      const events = app.workspace
        .eventsOn(id)
        .filter(({ labeller, type }) => !blind || (labeller.name === name && type !== 'settle'))
      return { labeller: name, blind, scheme: app.workspace.scheme, events }
    },

    /** Ranks the page with the labeller's labels as seeds. In blind mode the window is told nothing. */
    async advise(id: string, seeds: Seeds, visit?: string): Promise<PageAdvice | undefined> {
      if (isBlindPage(app.workspace, id)) return undefined
      const { workspace } = app
      const { scheme } = workspace
      const { prepared, modelFile } = await preparedPage(workspace, id, visit)
      const plain = plainRankingOf(prepared)
      const name = methodNamed(plain.method).scores && modelFile?.split(/[\\/]/).at(-1)
      return {
        via: name ? `${plain.method} (${name})` : plain.method,
        lacksPage: isOutside(plain.method) && !workspace.predictions.fileOf(plain.method, id),
        meaning: meaningOf(scheme),
        blocks: adviceOf(prepared, plain, seeds, await siteSeedsOf(workspace, id), scheme),
      }
    },

    /**
     * Resolves once the edit is synced to disk. It may be sent again under the same id. False if part of it was left
     * out, because a page was assigned blind since the window was told of its predictions.
     */
    async record({ id, labeller, events }: SentEdit, folder?: string): Promise<boolean> {
      const workspace = await workspaceIn(folder)
      await workspace.refresh()
      const allowed = withoutBlindAcceptances(workspace, events)
      await workspace.record(allowed, { id, labeller: { name: labeller, kind: 'person' }, byId: true })
      return allowed.length === events.length
    },

    /**
     * Takes back one edit, whatever came after it. Does nothing if it was never saved, or is undone already. With an
     * `ownId` it may be sent again.
     */
    async revert(id: string, folder?: string, ownId?: string): Promise<void> {
      const workspace = await workspaceIn(folder)
      await workspace.refresh()
      const { history } = workspace
      const edit = history.edit(id)
      if (edit && !history.isUndone(id))
        await workspace.record([{ type: 'undo', edit: id }], { id: ownId, labeller: history.authorOf(edit) })
    },

    /** Opens the fold nearest to a node, or else all. */
    unfold: (id: string, near?: number | null): Promise<Unfolded | undefined> =>
      unfoldPage(app.workspace, app.capturer(), id, near ?? undefined),

    undo: async (folder?: string): Promise<Edit | undefined> => (await workspaceIn(folder)).undo(),

    redo: async (folder?: string): Promise<Edit | undefined> => (await workspaceIn(folder)).redo(),

    searchSite(id: string, leaves: Map<number, Category>): Promise<SiteSearch> {
      return app.tasks.run('search-site', 'Searching the site', (task) => searchSite(app.workspace, id, leaves, task))
    },

    guide: (): GuideVersion[] => guideVersions(app.workspace.history, app.workspace.scheme),

    async saveGuide(text: string): Promise<void> {
      await app.workspace.record([{ type: 'guide', text }])
    },
  }
}
