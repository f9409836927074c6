import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { deserialize } from 'node:v8'
import type { Job } from 'bullmq'
import { LRUCache } from 'lru-cache'
import { MachineError, messageOf, UserError } from '../../engine/errors.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import manifest from '../../package.json' with { type: 'json' }
import type { Capturer } from '../browser/capturer.ts'
import { webAddress } from '../sources/addresses.ts'
import type { Resource } from '../sources/saved-page.ts'
import { isSystemError } from '../system-error.ts'
import { LocalRunner } from './local-runner.ts'
import {
  connect,
  failureOutcome,
  keepAWhile,
  keys,
  QUEUE,
  type QueuedOutcome,
  type QueuedPage,
  type ResourceRequest,
  resultOf,
  subscribe,
} from './queue.ts'
import type { CrawlTask } from './task.ts'

export interface WorkerOptions {
  jobs: number
  /** How long a page stays with a worker that has stopped answering. */
  lease: number
}

/** A page of another version's run is left to the other workers for this long. */
const STAND_BACK_MILLISECONDS = 3000

class OtherVersion extends Error {}

export interface QueueWorker {
  /** Rejects once this machine proves unable to work. The page that showed it is handed back. */
  broken: Promise<never>
  /** Lets the pages in hand finish, unless Redis is lost. */
  stop(): Promise<void>
}

export async function startWorker(
  address: string,
  capturer: Capturer,
  { jobs, lease }: WorkerOptions,
): Promise<QueueWorker> {
  const link = await connect(address)
  const { bullmq, redis } = link
  let giveUp = (_error: unknown): void => {}
  const broken = new Promise<never>((_, reject) => (giveUp = reject))
  broken.catch(() => {})
  const channel = keys.answers(randomUUID())
  const answers = new EventEmitter()
  const subscriber = await subscribe(redis, channel, (key) => answers.emit(key))

  const runners = new LRUCache<string, LocalRunner>({
    max: 8,
    dispose: (runner) => void runner.close(),
    async fetchMethod(run) {
      const stored = await redis.getBuffer(keys.task(run))
      if (!stored) throw new Error('The run that queued this page has ended.')
      const { version, task }: { version: string; task: CrawlTask } = deserialize(stored)
      if (version !== manifest.version) throw new OtherVersion(`It runs Pagewalk ${manifest.version}, not ${version}.`)
      return new LocalRunner(task, jobs)
    },
  })

  async function askFor(run: string, job: string, url: string): Promise<QueuedOutcome> {
    const request: ResourceRequest = { job, url, key: `${channel}:${randomUUID()}`, channel }
    const answered = once(answers, request.key, { signal: AbortSignal.timeout(PAGE_LIMITS.seconds * 1000) })
    answered.catch(() => {})
    if ((await redis.publish(keys.requests(run), JSON.stringify(request))) === 0) throw new Error('The run is gone.')
    await answered
    const stored = await redis.getBuffer(request.key)
    await redis.del(request.key)
    return deserialize(stored as Buffer)
  }

  async function work({ id = '', data }: Job<QueuedPage>): Promise<QueuedOutcome> {
    const runner = await runners.forceFetch(data.run)
    let lost: unknown
    const resource = (url: string): Promise<Resource | undefined> =>
      askFor(data.run, id, url).then(
        (answer) => resultOf(answer) as Resource | undefined,
        (error) => {
          lost = error
          return undefined
        },
      )
    const outcome = async (): Promise<QueuedOutcome> => {
      if ('saved' in data) return { result: await runner.run({ saved: { ...data.saved, resource } }, capturer) }
      if (!webAddress(data.address)) throw new UserError('This is not an http or https address.')
      return { result: await runner.run({ address: data.address, reach: data.reach }, capturer) }
    }
    const answer = await outcome().catch((error) => {
      if (isSystemError(error)) throw new MachineError(error.message)
      if (error instanceof MachineError) throw error
      return failureOutcome(error)
    })
    // Without one of its resources the page would give another result, so it is tried again instead.
    if (lost) throw lost
    return answer
  }

  async function workOrHandBack(job: Job<QueuedPage>, token?: string): Promise<QueuedOutcome> {
    try {
      return await work(job)
    } catch (error) {
      if (!(error instanceof MachineError || error instanceof OtherVersion)) throw error
      if (error instanceof MachineError) giveUp(error)
      await job.updateProgress(error.message)
      await job.moveToWait(token)
      if (error instanceof OtherVersion) await sleep(STAND_BACK_MILLISECONDS)
      throw new bullmq.WaitingError()
    }
  }

  const worker = new bullmq.Worker(QUEUE, workOrHandBack, {
    connection: redis,
    concurrency: jobs,
    lockDuration: lease * 1000,
    stalledInterval: lease * 1000,
    maxStalledCount: 3,
  })
  // The link reports a lost connection, once.
  worker.on('error', (error) => redis.status === 'ready' && console.error(`pagewalk: ${messageOf(error)}`))
  // Each of these may make a key anew, after its run has gone.
  const keep = (job?: Job): void => void keepAWhile(redis, worker, job?.id ? [job.id] : []).catch(() => {})
  worker.on('active', keep).on('completed', keep).on('failed', keep)
  await worker.waitUntilReady()
  return {
    broken,
    async stop() {
      await link.unlessLost(worker.close().then(() => keepAWhile(redis, worker, [])))
      runners.clear()
      subscriber.disconnect()
      link.close()
    },
  }
}
