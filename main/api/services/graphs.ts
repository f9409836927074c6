import type { ModelIdentity } from '../../../engine/formats/graphs/graph-file.ts'
import type { Seeds, SiteSeeds } from '../../../engine/graph/graph.ts'
import { hiddenNodes } from '../../../engine/labels/page-state.ts'
import { blockLabels, leafLabels, seedsOf } from '../../../engine/labels/resolve.ts'
import type { TruthOptions } from '../../../engine/labels/truth.ts'
import { type Method, methodNamed, type Ranker } from '../../../engine/methods/rank.ts'
import { checkSettings, type RankSettings } from '../../../engine/methods/settings.ts'
import type { Rect } from '../../../engine/page/rect.ts'
import { LEFT_OUT } from '../../../engine/scheme/categories.ts'
import { screenshotFrozen } from '../../browser/screenshot.ts'
import { identityOf } from '../../ranking/model-files.ts'
import { keepDraft, readDraft, type SettingsDraft } from '../../settings/draft.ts'
import { type SettingsScores, scoreSettings } from '../../settings/score.ts'
import { type EvaluatedFold, foldModelFile } from '../../training/last-evaluation.ts'
import { chosenRanker, methodOn, modelFileInUse, segmentedPage } from '../../workspace/analyses.ts'
import { isBlindPage, refuseBlindPage } from '../../workspace/blind.ts'
import { adoptSettings, savedSettings, saveSettings, settingsInUse } from '../../workspace/saved-settings.ts'
import { siteSeedsOf } from '../../workspace/site-labels.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    settingsDraftChanged: { window: string; draft?: SettingsDraft }
  }
}

export interface PageLabels {
  /** A labeller who works blind must not see predictions here either. */
  blind: boolean
  hidden: number[]
  /** The labeller's own, by block. */
  labels: Seeds
  /** Those that are not left out. */
  seeds: Seeds
  siteSeeds: SiteSeeds
}

export interface PagePicture {
  png: Uint8Array
  /** By block, in the picture's pixels. */
  boxes: (Rect | undefined)[]
}

export function createService(app: App) {
  let scoring = new AbortController()
  app.onClose(() => scoring.abort())

  const rankerBy = (method: Method, model: string | undefined): Promise<Ranker> =>
    chosenRanker(app.workspace, { ...app.workspace.preferences, method, model, settings: undefined })

  return {
    /** With the default settings, and the model in use or that of a fold. */
    async ranker(method: Method, fold?: EvaluatedFold): Promise<{ ranker: Ranker; identity: ModelIdentity }> {
      const { workspace } = app
      const file = fold
        ? foldModelFile(workspace, fold)
        : methodNamed(method).scores && (await modelFileInUse(workspace))
      const ranker = await rankerBy(method, fold ? file : workspace.preferences.model)
      const identity = await identityOf(file)
      return { ranker, identity: fold ? { ...identity, model: `fold ${fold.fold + 1}` } : identity }
    },

    /** What a method needs of a page besides the page itself. */
    async onPage(id: string, method: Method): Promise<Pick<Ranker, 'method' | 'outside'>> {
      refuseBlindPage(app.workspace, id)
      return methodOn(app.workspace, id, method)
    },

    async labels(id: string): Promise<PageLabels> {
      const { workspace } = app
      const { name } = workspace.labeller
      const events = workspace.eventsOn(id)
      const segmented = await segmentedPage(workspace, id)
      const labels = seedsOf(blockLabels(segmented, leafLabels(segmented.page, events, name)))
      return {
        blind: isBlindPage(workspace, id),
        hidden: hiddenNodes(events, name),
        labels,
        seeds: new Map([...labels].filter(([, category]) => category !== LEFT_OUT)),
        siteSeeds: await siteSeedsOf(workspace, id),
      }
    },

    /** The whole page, less what the labeller took off it. */
    async picture(id: string): Promise<PagePicture> {
      const { workspace } = app
      const hidden = hiddenNodes(workspace.eventsOn(id), workspace.labeller.name)
      const [snapshot, { page, blocks }] = await Promise.all([workspace.readSnapshot(id), segmentedPage(workspace, id)])
      const { png, boxes } = await app.capturer().withSavedTab((tab) => screenshotFrozen(tab, snapshot, hidden))
      const isHidden = (node: number): boolean => hidden.some((root) => root <= node && node < page.nodes[root].end)
      return {
        png: new Uint8Array(png),
        boxes: blocks.map(({ nodes }) => boxes.around(nodes.filter((node) => !isHidden(node)))),
      }
    },

    savedSettings: (): { saved: Map<string, unknown>; inUse: string } => ({
      saved: savedSettings(app.workspace),
      inUse: settingsInUse(app.workspace)?.name ?? '',
    }),

    saveSettings: (name: string, settings: RankSettings | null): Promise<void> =>
      saveSettings(app.workspace, name, settings),

    adoptSettings: (name: string): Promise<void> => adoptSettings(app.workspace, name),

    draft: (): Promise<SettingsDraft | undefined> => readDraft(app.workspace),

    /** Every other window takes it up. */
    keepDraft(window: string, draft?: SettingsDraft): Promise<void> {
      app.emit('settingsDraftChanged', { window, draft })
      return keepDraft(app.workspace, draft)
    },

    /** Each call cancels the one before, whose settings nobody is looking at any more. */
    async score(method: Method, settings: RankSettings[], counted: TruthOptions): Promise<SettingsScores> {
      scoring.abort()
      scoring = new AbortController()
      const { signal } = scoring
      // Never the running model, which was trained on the very pages that are scored.
      const chosen = await rankerBy(method, app.workspace.preferences.model ?? '')
      return scoreSettings(
        app.workspace,
        settings.map((each) => ({ ...chosen, method, settings: checkSettings(each) })),
        signal,
        counted,
      )
    },
  }
}
