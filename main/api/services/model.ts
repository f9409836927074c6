import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { messageOf, UserError } from '../../../engine/errors.ts'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import type { TruthOptions } from '../../../engine/labels/truth.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { type Report, within } from '../../../engine/training/progress.ts'
import {
  type ListedModel,
  listModels,
  readModel,
  shippedModelFile,
  trainingsOf,
  writeModel,
} from '../../ranking/model-files.ts'
import { evaluateInWorker, trainInWorker } from '../../training/in-worker.ts'
import { type Evaluated, keepEvaluation, lastEvaluation } from '../../training/last-evaluation.ts'
import { dropBlindMistakes } from '../../workspace/blind.ts'
import { settingsInUse } from '../../workspace/saved-settings.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import type { App } from '../app.ts'

declare module '../events.ts' {
  interface Events {
    /** The list of models or the results of a job may be others now. */
    modelsChanged: undefined
  }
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
  scores: Scoreboard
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
      const shipped = await readModel().then(
        (model) => ({ trainings: trainingsOf(model) }),
        (error) => ({ error: messageOf(error) }),
      )
      return [{ name: '', time: '', ...shipped }, ...(await listModels(app.workspace.modelsFolder))]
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

    evaluate: (options: Learning & { folds: number; curve: boolean }): Promise<void> =>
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
          const [{ pages, sites, blocks }] = (await evaluateInWorker(request, { signal, report: share })).sets
          if (blocks) compared.push({ name, pages, sites, scores: { ...blocks.methods.learned, mistakes: [] } })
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
      await rm(file).finally(announce)
    },
  }
}
