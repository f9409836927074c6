import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { messageOf } from '../../../engine/errors.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { workerFile } from '../../paths.ts'
import { readModel } from '../../ranking/model-files.ts'
import { runningModel, setRunningModel } from '../../workspace/running-model.ts'
import { settingsInUse } from '../../workspace/saved-settings.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { isFinished } from './finished-pages.ts'
import type { Learned, LearnRequest } from './learner.ts'

/** The page that follows a finished one gets the processor first. */
const DELAY_MILLISECONDS = 400
/** Then the thread ends, and the memory of its examples is free. */
const IDLE_MILLISECONDS = 10 * 60_000
/** A change to more pages is left to the other thread to look into. */
const FEW_PAGES = 20

export interface TrainerState {
  training: boolean
  /** Why the finished pages are not enough yet. */
  waiting?: string
  /** Why the last training failed. The model from before it stays. */
  failure?: string
}

/** Keeps a workspace's running model in step with its finished pages, on another thread. */
export class Trainer {
  state: TrainerState = { training: false }
  #worker?: Worker
  #idle?: NodeJS.Timeout
  #work?: Promise<void>
  #due = false
  #restUntil = 0
  #conditions: string
  /** Those that may count in the model or its trials, so that their reopening is noticed. */
  readonly #finished = new Set<string>()
  readonly #closed = new AbortController()
  readonly #unlisten: () => void

  constructor(
    readonly workspace: Workspace,
    private readonly onChange: (hasNewModel: boolean) => void,
  ) {
    this.#conditions = this.#conditionsNow()
    this.#unlisten = workspace.onChange((pages) => this.#matters(pages) && this.request())
  }

  /** Requests that come during a training share the next one. Resolves once the model follows from them all. */
  request(): Promise<void> {
    this.#due = true
    this.#work ??= this.#catchUp()
    return this.#work
  }

  async close(): Promise<void> {
    this.#closed.abort()
    this.#unlisten()
    await this.#endWorker()
  }

  #conditionsNow(): string {
    const { workspace } = this
    return JSON.stringify([
      workspace.scheme,
      settingsInUse(workspace)?.settings,
      workspace.labeller,
      workspace.predictions.ownKey,
    ])
  }

  #matters(pages: string[]): boolean {
    const { workspace } = this
    const before = this.#conditions
    this.#conditions = this.#conditionsNow()
    const edited = pages.filter((id) => this.#finished.has(id) || workspace.history.editsOn(id).length)
    // Which pages a training under way has taken is not known yet.
    if (edited.length > (this.state.training ? 0 : FEW_PAGES)) return true
    for (const id of edited) if (isFinished(workspace, id, workspace.labeller.name)) this.#finished.add(id)
    return before !== this.#conditions || edited.some((id) => this.#finished.has(id))
  }

  async #catchUp(): Promise<void> {
    const { signal } = this.#closed
    while (this.#due && !signal.aborted) {
      await sleep(Math.max(DELAY_MILLISECONDS, this.#restUntil - performance.now()))
      if (signal.aborted) break
      this.#due = false
      const start = performance.now()
      this.state = { ...this.state, training: true }
      this.onChange(false)
      const hasNewModel = await this.#train().catch(async (error) => {
        await this.#endWorker()
        this.state = { training: false, failure: messageOf(error) }
        return false
      })
      if (!signal.aborted) this.onChange(hasNewModel)
      // Long trainings take two thirds of one core at most.
      this.#restUntil = performance.now() + (performance.now() - start) / 2
    }
    this.#work = undefined
  }

  async #train(): Promise<boolean> {
    const { workspace } = this
    const settings = checkSettings(settingsInUse(workspace)?.settings ?? {})
    const { trained, waiting } = await this.#ask({ labeller: workspace.labeller.name, settings })
    const before = await runningModel(workspace)
    const isNew = trained?.edition.key !== before?.edition.key
    const under = trained?.onShipped ? (await readModel()).stages : []
    if (isNew)
      setRunningModel(workspace, trained && { edition: trained.edition, model: { stages: [...under, trained.stage] } })
    for (const id of trained?.edition.pages ?? []) this.#finished.add(id)
    this.state = { training: false, waiting }
    this.#idle = setTimeout(() => this.#endWorker(), IDLE_MILLISECONDS).unref()
    return isNew
  }

  async #ask(request: LearnRequest): Promise<Learned> {
    clearTimeout(this.#idle)
    this.#worker ??= new Worker(workerFile('running'), { workerData: this.workspace.folder })
    this.#worker.postMessage(request)
    const [answer] = await once(this.#worker, 'message', { signal: this.#closed.signal })
    if (answer.failure) throw new Error(answer.failure)
    return answer
  }

  async #endWorker(): Promise<void> {
    const worker = this.#worker
    this.#worker = undefined
    clearTimeout(this.#idle)
    await worker?.terminate()
  }
}
