import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { UserError } from '../../../engine/errors.ts'
import type { ByHand } from '../../../engine/evaluation/by-hand.ts'
import type { LeftOutPage } from '../../../engine/evaluation/cross-validate.ts'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import type { TruthOptions } from '../../../engine/labels/truth.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'
import { type Report, within } from '../../../engine/training/progress.ts'
import { removeFile } from '../../disk/retrying.ts'
import {
  aboutModel,
  type ListedModel,
  listModels,
  readModel,
  shippedModelFile,
  writeModel,
} from '../../ranking/model-files.ts'
import { evaluateInWorker, trainInWorker } from '../../training/in-worker.ts'
import { type Evaluated, keepEvaluation, lastEvaluation } from '../../training/last-evaluation.ts'
import { progressOf } from '../../training/running/progress.ts'
import { Trainer, type TrainerState } from '../../training/running/trainer.ts'
import { dropBlindMistakes } from '../../workspace/blind.ts'
import { type Edition, runningModel } from '../../workspace/running-model.ts'
import { settingsInUse } from '../../workspace/saved-settings.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    /** The list of models or the results of a job may be others now. */
    modelsChanged: undefined
    runningModelChanged: RunningStatus
  }
}

export interface RunningStatus extends TrainerState {
  /** Absent until there is a running model. */
  edition?: Edition
}

/** Models go by their file names in the workspace's models folder, and the shipped one by the empty name. */
export interface Learning extends TruthOptions {
  base: string
  fromScratch: boolean
  seed: number
}

export interface ComparedModel {
  name: string
  pages: number
  sites: number
  scheme: Scheme
  scores: Scoreboard
  acceptedShare: number
  byHand?: ByHand & { scores: Scoreboard }
  leftOut: LeftOutPage[]
}

/** What the last jobs left, for any window to show. */
export interface Results {
  evaluated?: Evaluated
  compared?: ComparedModel[]
}

/** What every system takes as a file name. */
const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)\.)[\p{L}\p{N}][\p{L}\p{M}\p{N} ._()-]{0,79}\.json$/iu

export function createService(app: App) {
  const comparisons = new WeakMap<Workspace, ComparedModel[]>()
  const announce = (): void => app.emit('modelsChanged', undefined)

  const running = async (): Promise<RunningStatus> => ({
    edition: (await runningModel(trainer.workspace))?.edition,
    ...trainer.state,
  })

  function follow(workspace: Workspace): Trainer {
    const started = new Trainer(workspace, async (hasNewModel) => {
      app.emit('runningModelChanged', await running())
      // The ranker is another now, as after a change of preferences.
      if (hasNewModel) app.emit('pagesChanged', { pages: [] })
    })
    // Pages may have been finished, or the last training cut short, since the model was stored.
    if (workspace.history.labellers().some(({ kind }) => kind === 'person')) started.request()
    return started
  }

  let trainer = follow(app.workspace)
  app.listen((event) => {
    if (event !== 'workspaceSwitched') return
    trainer.close()
    trainer = follow(app.workspace)
  })
  app.onClose(() => trainer.close())

  const fileOf = (name: string): string | undefined =>
    name ? join(app.workspace.modelsFolder, basename(name)) : undefined

  function newFile(name: string): string {
    if (!NAME.test(name)) throw new UserError('A model’s name is up to 80 letters, digits, spaces, dots and hyphens.')
    const file = join(app.workspace.modelsFolder, name)
    if (existsSync(file)) throw new UserError(`The workspace has a model named “${basename(name, '.json')}” already.`)
    return file
  }

  function learn<T>(title: string, work: (control: { signal: AbortSignal; report: Report }) => Promise<T>): Promise<T> {
    return app.tasks.run('model', title, ({ signal, report }) =>
      work({ signal, report: (done, detail) => report({ done, total: 1, detail }) }).finally(announce),
    )
  }

  const requestOf = <Options extends Pick<Learning, 'base'>>(options: Options) => ({
    ...options,
    base: fileOf(options.base),
    folders: [app.workspace.folder],
    settings: checkSettings(settingsInUse(app.workspace)?.settings ?? {}),
  })

  return {
    async list(): Promise<ListedModel[]> {
      return [{ name: '', time: '', ...(await aboutModel()) }, ...(await listModels(app.workspace.modelsFolder))]
    },

    running,
    progress: () => progressOf(app.workspace),
    trainRunning: (): Promise<void> => trainer.request(),

    /** Saves the running model in the workspace. */
    async keep(name: string): Promise<void> {
      const [file, kept] = [newFile(name), await runningModel(app.workspace)]
      if (!kept) throw new UserError('There is no running model yet. Finish a page first.')
      await writeModel(file, kept.model).then(announce)
    },

    async results(): Promise<Results> {
      const { workspace } = app
      const evaluated = await lastEvaluation(workspace)
      if (evaluated) dropBlindMistakes(workspace, evaluated.evaluation)
      return { evaluated, compared: comparisons.get(workspace) }
    },

    train(name: string, options: Learning): Promise<{ summary: string; notes: string[] }> {
      const out = newFile(name)
      return learn('Training', async (control) => {
        const { notes } = await trainInWorker({ ...requestOf(options), out }, control)
        return { summary: [`Trained “${basename(name, '.json')}”.`, ...notes].join(' '), notes }
      })
    },

    evaluate: (options: Learning & { folds: number; curve: boolean; untrained?: boolean }): Promise<void> =>
      learn('Evaluating', (control) =>
        keepEvaluation(app.workspace, async (foldModels) => ({
          base: options.base,
          settingsName: settingsInUse(app.workspace)?.name ?? '',
          modelLabelled: app.workspace.history
            .labellers()
            .some(({ name, kind }) => kind === 'model' && (options.models || name === options.labeller)),
          evaluation: await evaluateInWorker({ ...requestOf(options), foldModels }, control),
        })),
      ),

    /** Scores them all on the same pages: those of the sites that none of them was trained on. */
    compare: (names: string[], labels: TruthOptions): Promise<void> =>
      learn('Comparing', async ({ signal, report }) => {
        comparisons.delete(app.workspace)
        const compared: ComparedModel[] = []
        for (const [index, name] of names.entries()) {
          const request = { ...requestOf({ ...labels, base: name }), asItIs: true, rivals: names.map(fileOf) }
          const share = within(report, index / names.length, (index + 1) / names.length)
          const { sets, scheme, leftOut } = await evaluateInWorker(request, { signal, report: share })
          const [{ pages, sites, blocks }] = sets
          if (!blocks) continue
          const scores = { ...blocks.methods.learned, mistakes: [] }
          const byHand = blocks.byHand && { ...blocks.byHand, scores: blocks.byHand.methods.learned }
          compared.push({ name, pages, sites, scheme, scores, acceptedShare: blocks.acceptedShare, byHand, leftOut })
        }
        comparisons.set(app.workspace, compared)
      }),

    add: async (file: string): Promise<void> =>
      writeModel(newFile(basename(file)), await readModel(file)).then(announce),

    contents: (name: string): Promise<Uint8Array> => readFile(fileOf(name) ?? shippedModelFile),

    async remove(name: string): Promise<void> {
      const file = fileOf(name)
      if (!file) throw new UserError('The shipped model cannot be deleted.')
      if (app.workspace.preferences.model === name) await app.workspace.prefer({ model: undefined })
      await removeFile(file).finally(announce)
    },
  }
}
