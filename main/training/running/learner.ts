import { serialize } from 'node:v8'
import { messageOf, UserError } from '../../../engine/errors.ts'
import { countsOf, doesHarm } from '../../../engine/evaluation/prequential.ts'
import { truthOf } from '../../../engine/labels/truth.ts'
import type { RankSettings } from '../../../engine/methods/settings.ts'
import type { Model, Stage } from '../../../engine/model/model.ts'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'
import { checkLabels, type ExamplePage, examplePageOf } from '../../../engine/training/example-page.ts'
import { readNote, unreadNotes } from '../../../engine/training/own-names.ts'
import { seenBy } from '../../../engine/training/seen.ts'
import { trainModel } from '../../../engine/training/train.ts'
import { count } from '../../../engine/wording.ts'
import manifest from '../../../package.json' with { type: 'json' }
import { removeFile } from '../../disk/retrying.ts'
import { hashOf } from '../../hash.ts'
import { readModel, writeModel } from '../../ranking/model-files.ts'
import {
  type Edition,
  type RunningModel,
  readRunningModel,
  runningFiles,
  writeEdition,
} from '../../workspace/running-model.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { baseFor } from '../jobs.ts'
import { workspacePage } from '../workspace-pages.ts'
import { type EditedPage, editedPages, isFinished } from './finished-pages.ts'
import { readTrials, type Trials, writeTrials } from './trials.ts'

/** They bound the time and the memory of a training, however many pages are finished. */
const LIMITS = { pages: 200, bytes: 256 * 2 ** 20 }

export interface LearnRequest {
  labeller: string
  settings: RankSettings
}

export interface Learned {
  /** Absent while there is too little to learn from. */
  trained?: {
    edition: Edition
    /** The model without the shipped one under it, which main has already. */
    stage: Stage
    onShipped: boolean
  }
  /** Why the finished pages are not enough. */
  waiting?: string
}

interface KeptPage extends EditedPage {
  /** Absent if it has no labels that count. */
  example?: ExamplePage
  bytes: number
  labels: number
  accepted: number
}

/** What of a scheme a model depends on. */
const meaningOf = ({ sparse, categories }: Scheme): unknown => [
  sparse,
  categories.map(({ id, merged, name, role }) => [id, merged, name, role]),
]

/** Trains the running model, and keeps the pages' examples from one training to the next. */
export class Learner {
  #kept = new Map<string, KeptPage>()
  #running?: RunningModel

  constructor(
    private readonly workspace: Workspace,
    private readonly limits = LIMITS,
  ) {}

  /** Brings the model and its trials up to date with the finished pages. It trains only if they have changed. */
  async learn(request: LearnRequest): Promise<Learned> {
    const { workspace } = this
    await workspace.refresh()
    const { scheme, folder } = workspace
    const conditions =
      JSON.stringify([manifest.version, meaningOf(scheme), request.settings.words]) + workspace.predictions.ownKey
    const edited = editedPages(workspace)
    const { pages, sampled, notes } = await this.#read(edited, conditions, request)
    const key = hashOf(conditions + pages.map(({ stamp }) => stamp).join(), 16)
    const base = await baseFor(scheme, {})
    this.#running ??= await readRunningModel(folder)
    if (this.#running?.edition.key !== key) {
      const trials = await this.#test(pages, edited, base, request)
      const examples = pages.flatMap(({ example }) => example ?? [])
      try {
        checkLabels(examples, scheme, !base)
      } catch (error) {
        if (!(error instanceof UserError)) throw error
        for (const file of ['edition', 'model'] as const) await removeFile(runningFiles(folder)[file])
        this.#running = undefined
        return { waiting: pages.length || notes.length ? [error.message, ...notes].join(' ') : undefined }
      }
      const model = trainModel(examples, { scheme, base, seed: 1 }, () => {})
      notes.push(...unreadNotes(examples))
      const heldBack = doesHarm(trials, scheme)
      const edition = {
        key,
        time: Date.now(),
        pages: examples.map(({ id }) => id),
        sampled,
        heldBack,
        notes,
        reads: readNote(examples),
      }
      await writeModel(runningFiles(folder).model, model)
      await writeEdition(folder, edition)
      this.#running = { edition, model }
    }
    const { edition, model } = this.#running
    return { trained: { edition, stage: model.stages[model.stages.length - 1], onShipped: model.stages.length > 1 } }
  }

  /** As many finished pages as the limits allow, oldest first. Only those stay in memory. */
  async #read(edited: EditedPage[], conditions: string, { labeller, settings }: LearnRequest) {
    const keyOf = ({ record, stamp }: EditedPage): string => conditions + record.id + stamp
    const before = this.#kept
    const wanted = new Set(edited.map(keyOf))
    for (const key of before.keys()) if (!wanted.has(key)) before.delete(key)
    const kept = new Map<string, KeptPage>()
    const failures: string[] = []
    let [bytes, sampled] = [0, false]
    for (const page of edited) {
      if (!isFinished(this.workspace, page.record.id, labeller)) continue
      sampled = kept.size >= this.limits.pages || bytes >= this.limits.bytes
      if (sampled) break
      try {
        const read = before.get(keyOf(page)) ?? (await this.#readPage(page, settings))
        kept.set(keyOf(page), read)
        bytes += read.bytes
      } catch (error) {
        failures.push(messageOf(error))
      }
    }
    this.#kept = kept
    const pages = [...kept.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
    const notes = failures.length ? [`${count(failures.length, 'page')} could not be read. ${failures[0]}`] : []
    return { pages, sampled, notes }
  }

  async #readPage(page: EditedPage, settings: RankSettings): Promise<KeptPage> {
    const { workspace } = this
    const labelled = await workspacePage(workspace, page.record, {})
    if (!labelled) return { ...page, bytes: 0, labels: 0, accepted: 0 }
    const example = { ...examplePageOf(labelled, workspace.scheme, settings), blocks: [] }
    const labels = [...truthOf(labelled.page, workspace.eventsOn(labelled.id)).values()].filter(
      ({ category }) => category !== NONE && category !== LEFT_OUT,
    )
    const accepted = labels.filter(({ origin }) => origin === 'accepted').length
    return { ...page, example, bytes: serialize(example).length, labels: labels.length, accepted }
  }

  /** Scores the pages that are new to the model, and forgets the scores of those that are finished no more. */
  async #test(
    pages: KeptPage[],
    edited: EditedPage[],
    base: Model | undefined,
    { labeller, settings }: LearnRequest,
  ): Promise<Trials['trials']> {
    const { workspace } = this
    const { scheme, folder } = workspace
    const { earlier, trials: before } = await readTrials(folder)
    const stamps = new Map(edited.map(({ record, stamp }) => [record.id, stamp]))
    const trials = before.filter(
      ({ page, stamp }) => stamps.get(page) === stamp || (stamps.has(page) && isFinished(workspace, page, labeller)),
    )
    const tried = new Set(trials.map(({ page }) => page))
    const spare = await readModel()
    const model = this.#running?.model ?? spare
    const isSeen = seenBy(model).page
    for (const { record, stamp, example: page, labels, accepted } of pages) {
      const example = page?.examples[0]
      if (!example || tried.has(record.id) || isSeen(example)) continue
      const trainedOn = this.#running?.edition.pages.length ?? 0
      const running = countsOf(example, { model, spare, scheme, settings })
      const shipped = base && (trainedOn ? countsOf(example, { model: base, scheme, settings }) : running)
      trials.push({ page: record.id, stamp, trainedOn, labels, accepted, running, shipped })
    }
    if (before.length || trials.length) await writeTrials(folder, { earlier, trials })
    return trials
  }
}
