import { randomUUID } from 'node:crypto'
import { serialize } from 'node:v8'
import type { Queue, QueueEvents } from 'bullmq'
import type { Redis } from 'ioredis'
import { MachineError, messageOf, PassingError } from '../../engine/errors.ts'
import manifest from '../../package.json' with { type: 'json' }
import type { Capturable } from '../browser/capturer.ts'
import type { SavedPage } from '../sources/saved-page.ts'
import { withoutControls } from '../terminal.ts'
import {
  connect,
  failureOutcome,
  KEEP_SECONDS,
  keepAWhile,
  keys,
  QUEUE,
  type QueuedOutcome,
  type QueuedPage,
  type RedisLink,
  type ResourceRequest,
  resultOf,
  subscribe,
} from './queue.ts'
import type { CrawlTask, ResultOf } from './task.ts'

const RENEW_MILLISECONDS = (KEEP_SECONDS * 1000) / 4
/** How long a run waits for a Redis that does not answer. */
const PATIENCE_SECONDS = 30

/** Runs a task on the workers of a queue. Results come back to this one process, which alone writes them. */
export class QueueRunner {
  readonly #run = randomUUID()
  readonly #queued = new Map<string, SavedPage>()
  readonly #waiting = new Map<string, { resolve(outcome: QueuedOutcome): void; reject(error: unknown): void }>()
  #subscriber: Redis | undefined
  #heartbeat: NodeJS.Timeout | undefined

  private constructor(
    private readonly link: RedisLink,
    private readonly queue: Queue<QueuedPage, QueuedOutcome>,
    private readonly events: QueueEvents,
  ) {}

  static async open(address: string, task: CrawlTask): Promise<QueueRunner> {
    const link = await connect(address)
    const { bullmq, redis } = link
    // Each event of a finished page holds its result.
    const queue = new bullmq.Queue<QueuedPage, QueuedOutcome>(QUEUE, {
      connection: redis,
      streams: { events: { maxLen: 2000 } },
    })
    // By default it would miss what happens before it first asks.
    const [now] = await redis.time()
    const events = new bullmq.QueueEvents(QUEUE, { connection: redis, lastEventId: `${Number(now) * 1000 - 1}-0` })
    // Both connect again by themselves.
    queue.on('error', () => {})
    events.on('error', () => {})
    const runner = new QueueRunner(link, queue, events)
    await runner.#start(task)
    return runner
  }

  async run(source: Capturable): Promise<ResultOf<CrawlTask>> {
    const jobId = randomUUID()
    let page: QueuedPage
    if ('saved' in source) {
      const { url, resourceBase, html, encoding, bare } = source.saved
      page = { run: this.#run, saved: { url, resourceBase, html, encoding, bare } }
      this.#queued.set(jobId, source.saved)
    } else page = { run: this.#run, address: source.address, reach: source.reach }
    try {
      return resultOf(await this.#outcomeOf(jobId, page)) as ResultOf<CrawlTask>
    } finally {
      this.#queued.delete(jobId)
    }
  }

  async close(): Promise<void> {
    const { link, queue, events } = this
    clearInterval(this.#heartbeat)
    const unfinished = [...this.#waiting.keys()]
    this.#stop(new MachineError('The run has ended.'))
    const removals = unfinished.map((jobId) => queue.remove(jobId))
    await link.unlessLost(Promise.allSettled([...removals, link.redis.del(keys.task(this.#run))]))
    await link.unlessLost(Promise.allSettled([queue.close(), events.close()]))
    this.#subscriber?.disconnect()
    link.close()
  }

  #stop(error: MachineError): void {
    for (const { reject } of this.#waiting.values()) reject(error)
  }

  /** Adding a job that is there does nothing, so adding it again makes up for a lost event and for a Redis that restarted. */
  #outcomeOf(jobId: string, page: QueuedPage): Promise<QueuedOutcome> {
    const { link, queue } = this
    let again: NodeJS.Timeout | undefined
    return new Promise<QueuedOutcome>((resolve, reject) => {
      const add = (): Promise<void> =>
        queue
          .add('page', page, { jobId, removeOnComplete: true, removeOnFail: true })
          .then(() => keepAWhile(link.redis, queue, [jobId]))
          .catch((error) => {
            // Redis itself refuses, as when it is full. After a lost connection the job is added again.
            if (error.name === 'ReplyError') reject(new MachineError(`${link.name} takes no page: ${messageOf(error)}`))
          })
      this.#waiting.set(jobId, { resolve, reject })
      again = setInterval(add, RENEW_MILLISECONDS)
      add()
    }).finally(() => {
      clearInterval(again)
      this.#waiting.delete(jobId)
    })
  }

  #listen(): void {
    const { link, events } = this
    const told = new Set<unknown>()
    events.on('completed', ({ jobId, returnvalue }) =>
      this.#waiting.get(jobId)?.resolve(returnvalue as unknown as QueuedOutcome),
    )
    // A job fails only through its worker or the way to it.
    events.on('failed', ({ jobId, failedReason }) => this.#waiting.get(jobId)?.reject(new PassingError(failedReason)))
    events.on('progress', ({ jobId, data }) => {
      if (!this.#waiting.has(jobId) || told.has(data)) return
      told.add(data)
      console.error(`A worker handed its pages back, and they wait for another: ${withoutControls(`${data}`)}`)
    })
    link.watch.on('silent', (seconds) => {
      if (seconds < PATIENCE_SECONDS) return
      this.#stop(new MachineError(`${link.name} is lost. Run the same command again once it is back.`))
    })
  }

  async #start(task: CrawlTask): Promise<void> {
    this.#listen()
    const stored = serialize({ version: manifest.version, task })
    const keepTask = (): Promise<unknown> => this.link.redis.set(keys.task(this.#run), stored, 'EX', KEEP_SECONDS)
    await Promise.all([keepTask(), this.events.waitUntilReady()])
    this.#heartbeat = setInterval(() => keepTask().catch(() => {}), RENEW_MILLISECONDS)
    this.link.redis.on('ready', () => keepTask().catch(() => {}))
    this.#subscriber = await subscribe(this.link.redis, keys.requests(this.#run), (message) => {
      // A worker that gets no answer fails the job, which then runs again.
      this.#answer(message).catch(() => {})
    })
    if ((await this.queue.getWorkersCount().catch(() => 1)) === 0)
      console.error('Waiting for a `pagewalk worker` to start…')
  }

  async #answer(message: string): Promise<void> {
    const { job, url, key, channel }: ResourceRequest = JSON.parse(message)
    const answer = await Promise.resolve(this.#queued.get(job)?.resource(url)).then(
      (result) => ({ result }),
      failureOutcome,
    )
    // Redis drops a subscriber that is sent too much, so the bytes go under a key.
    await this.link.redis.set(key, serialize(answer), 'EX', KEEP_SECONDS)
    await this.link.redis.publish(channel, key)
  }
}
