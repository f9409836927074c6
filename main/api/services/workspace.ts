import { basename } from 'node:path'
import { messageOf, UserError } from '../../../engine/errors.ts'
import { assignEvents } from '../../../engine/labels/assign.ts'
import type { Labeller } from '../../../engine/labels/events.ts'
import { assignmentOf } from '../../../engine/labels/page-state.ts'
import { DEFAULT_METHOD, type Method, methodsFor } from '../../../engine/methods/rank.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'
import { methodInUse, rankerKey } from '../../workspace/analyses.ts'
import { measureDoubts } from '../../workspace/doubts.ts'
import { isWorkspace } from '../../workspace/format.ts'
import { chooseLabeller, personNamed } from '../../workspace/labellers.ts'
import { describeDamage } from '../../workspace/log-folder.ts'
import { type MergeReport, mergeWorkspace } from '../../workspace/merge.ts'
import { orphansOf, ROW_FORMAT, rowChanges } from '../../workspace/page-rows.ts'
import { isMadeUp, type Preferences, recentWorkspaces, rememberWorkspace } from '../../workspace/preferences.ts'
import { Workspace } from '../../workspace/workspace.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    /** After any change by this or another process. The list is empty if no page was touched. */
    pagesChanged: { pages: string[] }
  }
}

export interface WorkspaceInfo {
  folder: string
  name: string
  preferences: Preferences
  scheme: Scheme
  /** Those that can answer in the scheme. The first screen cannot ask the registry without loading the whole engine. */
  methods: Method[]
  /** Whether the labeller still goes by the name that we made up. */
  unnamed: boolean
  labellers: Labeller[]
  rankerKey: string
  /** Cached rows whose stamps start otherwise were made by another version. */
  rowFormat: string
  orphans: number
  warnings: string[]
  /** Why the folder can no longer be read. */
  failure?: string
}

/** Asking works on network drives and synced folders too, where file-system events do not. */
const POLL_MILLISECONDS = 1000

export interface PageSpot {
  pageId: string
  blocks?: number[]
  nodes?: number[]
}

/** The first that is still there of: the place that the window kept, the labeller's last edit, their oldest page. */
function startingPlace(workspace: Workspace, kept: PageSpot | undefined): PageSpot | undefined {
  const { history, labeller, store } = workspace
  const isThere = (id: string): boolean => store.records.has(id) && !history.isRemoved(id)
  if (kept && isThere(kept.pageId)) return kept
  const [last] = history.toUndo(labeller.name)?.events ?? []
  if (last && 'page' in last && isThere(last.page)) {
    return { pageId: last.page, nodes: last.type === 'label' ? [last.anchor.node] : [] }
  }
  const pages = workspace.pages()
  const isTheirs = (to: string[]): boolean => !to.length || to.includes(labeller.name)
  const first = pages.find(({ id }) => isTheirs(assignmentOf(workspace.eventsOn(id)).to)) ?? pages.at(0)
  return first && { pageId: first.id }
}

/** Categories that labels use and nobody added, as when a script that wrote a log misspelt one. */
function describeStrays({ history, formerCategories }: Workspace): string[] {
  const added = new Set(history.changes('category').map(({ id }) => id))
  return formerCategories
    .filter(({ id }) => !added.has(id))
    .map(
      ({ name }) => `Some labels name “${name}”, which is not in the scheme. To count them, restore it in Categories.`,
    )
}

export function createService(app: App) {
  const announce = (pages: string[]): void => app.emit('pagesChanged', { pages })
  let unlisten = app.workspace.onChange(announce)
  app.listen((event) => {
    if (event !== 'workspaceSwitched') return
    unlisten()
    unlisten = app.workspace.onChange(announce)
  })
  let failure: string | undefined
  const poll = setInterval(async () => {
    const before = failure
    failure = await app.workspace.refresh().then(() => undefined, messageOf)
    if (failure !== before) announce([])
  }, POLL_MILLISECONDS).unref()
  app.onClose(() => clearInterval(poll))

  return {
    async info(): Promise<WorkspaceInfo> {
      const { workspace } = app
      const { folder, preferences, history } = workspace
      return {
        folder,
        name: basename(folder),
        preferences: { ...preferences, method: methodInUse(workspace, preferences) },
        scheme: workspace.scheme,
        methods: methodsFor(workspace.scheme, workspace.predictions.methods).map(({ name }) => name),
        unnamed: isMadeUp(preferences.labeller),
        labellers: history.labellers(),
        orphans: orphansOf(workspace).length,
        warnings: [...workspace.warnings, ...workspace.damage.map(describeDamage), ...describeStrays(workspace)],
        failure,
        rowFormat: ROW_FORMAT,
        rankerKey: await rankerKey(workspace),
      }
    },

    rows: (stamps: Map<string, string | undefined>, all: boolean) => rowChanges(app.workspace, stamps, all),
    startingPlace: (kept: PageSpot | undefined) => startingPlace(app.workspace, kept),
    doubts: (ids: string[]) => measureDoubts(app.workspace, ids),
    orphans: () => orphansOf(app.workspace),
    recent: recentWorkspaces,
    predictions: () => app.workspace.predictions.list(),

    prefer: (change: Partial<Omit<Preferences, 'labeller'>>): Promise<void> => app.workspace.prefer(change),
    chooseLabeller: (name: string, rename: boolean): Promise<void> => chooseLabeller(app.workspace, name, rename),

    async open(folder: string, create: boolean, scheme?: Scheme): Promise<void> {
      if (scheme && (await isWorkspace(folder)))
        throw new UserError(`${folder} is a workspace already. Open it, or choose another name.`)
      const workspace = await Workspace.open(folder, { create, scheme })
      await rememberWorkspace(workspace.folder)
      await app.setWorkspace(workspace)
    },

    merge: (folder: string): Promise<MergeReport> =>
      app.tasks.run('merge', 'Merging workspaces', async ({ signal, report }) =>
        mergeWorkspace(app.workspace, await Workspace.open(folder), {
          signal,
          onProgress: (done, total) => report({ done, total }),
        }),
      ),

    addSamples: (): Promise<void> =>
      app.tasks.run('samples', 'Adding the sample pages', async ({ signal }) => {
        const { addSamples } = await import('../../workspace/samples.ts')
        for await (const _ of addSamples(app.workspace, app.capturer())) signal.throwIfAborted()
      }),

    /** Gives the id of the edit. */
    async remove(ids: string[], removed: boolean): Promise<string | undefined> {
      return (await app.workspace.record(ids.map((page) => ({ type: 'remove', page, removed }))))?.id
    },

    async removePredictions(name: string): Promise<void> {
      const { workspace } = app
      await workspace.predictions.remove(name)
      if (workspace.preferences.method === name) await workspace.prefer({ method: DEFAULT_METHOD })
      await workspace.refresh()
    },

    /** With no names, the pages are for anyone again. */
    async assign(ids: string[], names: string[], shared: number): Promise<void> {
      const { workspace } = app
      const labellers = names.map((name) => personNamed(workspace, name))
      if (new Set(labellers.map((name) => name.toLowerCase())).size < names.length) {
        throw new UserError('A labeller is named twice.')
      }
      const pages = ids.map((id) => workspace.page(id))
      await workspace.record(
        names.length
          ? assignEvents(pages, labellers, shared)
          : ids.map((page) => ({ type: 'assign', page, to: [], blind: false })),
      )
    },
  }
}
