import { EventEmitter } from 'node:events'
import type { QueueBase } from 'bullmq'
import type { Redis } from 'ioredis'
import { messageOf, PassingError, UserError } from '../../engine/errors.ts'
import { MaybeListing } from '../sources/not-a-page.ts'
import type { SavedPage } from '../sources/saved-page.ts'

export const QUEUE = 'pagewalk'

/** How long what a run leaves in Redis outlives it. */
export const KEEP_SECONDS = 120

/** A page in the queue. Its resources stay with the run that queued it, and a worker asks for those that it needs. */
export type QueuedPage = { run: string } & (
  | { address: string; reach?: readonly string[] }
  | { saved: Omit<SavedPage, 'resource'> }
)

/** A page that fails is a result like any other, and the run decides whether to try it again. */
export type QueuedOutcome =
  { result: unknown } | { error: string; maybeListing?: boolean; passing?: { retryAfter: number | null } }

export function failureOutcome(error: unknown): QueuedOutcome {
  const passing = error instanceof PassingError ? { retryAfter: error.retryAfter } : undefined
  return { error: messageOf(error), maybeListing: error instanceof MaybeListing, passing }
}

export function resultOf(outcome: QueuedOutcome): unknown {
  if ('result' in outcome) return outcome.result
  const { error, maybeListing, passing } = outcome
  if (maybeListing) throw new MaybeListing(error)
  // JSON writes Infinity as null.
  throw passing ? new PassingError(error, passing.retryAfter ?? Infinity) : new UserError(error)
}

export interface ResourceRequest {
  job: string
  url: string
  /** The key under which to leave the answer… */
  key: string
  /** …and the channel on which to say so. */
  channel: string
}

export const keys = {
  task: (run: string): string => `${QUEUE}:task:${run}`,
  requests: (run: string): string => `${QUEUE}:requests:${run}`,
  answers: (worker: string): string => `${QUEUE}:answers:${worker}`,
}

/** BullMQ's keys that hold jobs and their results, besides the one named after each job. */
const QUEUE_KEYS = ['wait', 'active', 'stalled', 'marker', 'events']

/** BullMQ removes nothing while nobody works, so Redis is told to, unless this is called again in time. */
export async function keepAWhile(redis: Redis, queue: QueueBase, jobs: string[]): Promise<void> {
  await redis.pipeline([...QUEUE_KEYS, ...jobs].map((name) => ['expire', queue.toKey(name), `${KEEP_SECONDS}`])).exec()
}

/** After this long without an answer, Redis counts as lost. */
export const LOST_SECONDS = 5

export interface RedisLink {
  bullmq: typeof import('bullmq')
  redis: Redis
  /** Names it without its password. */
  name: string
  /** Emits each second for which Redis has not answered, with their number. */
  watch: EventEmitter<{ silent: [seconds: number] }>
  /** Waits for `work`, unless Redis is or gets lost. */
  unlessLost(work: Promise<unknown>): Promise<void>
  close(): void
}

/** Asking finds a lost network too, which closes no connection. */
function watched(redis: Redis, name: string): Pick<RedisLink, 'watch' | 'unlessLost' | 'close'> {
  const watch: RedisLink['watch'] = new EventEmitter()
  let silence = 0
  const answered = (): void => {
    if (silence >= LOST_SECONDS) console.error(`pagewalk: ${name} answers again.`)
    silence = 0
  }
  const timer = setInterval(() => {
    if (silence++ === 0) redis.ping().then(answered, answered)
    if (silence === LOST_SECONDS) console.error(`pagewalk: ${name} does not answer. Waiting for it…`)
    watch.emit('silent', silence)
  }, 1000)
  return {
    watch,
    unlessLost: (work) =>
      new Promise((resolve) => {
        watch.on('silent', (seconds) => seconds >= LOST_SECONDS && resolve())
        Promise.allSettled([work]).then(() => resolve())
      }),
    close() {
      clearInterval(timer)
      silence = 0
      redis.disconnect()
    },
  }
}

/** BullMQ and a connection to Redis. They are optional dependencies, loaded only here. */
export async function connect(address: string): Promise<RedisLink> {
  if (!/^rediss?:\/\//.test(address)) throw new UserError('A queue is a Redis address, such as redis://localhost:6379.')
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(() => {
    throw new UserError('A queue needs two optional packages: npm install bullmq ioredis')
  })
  const redis = new Redis(address, { maxRetriesPerRequest: null, lazyConnect: true })
  const name = `Redis at ${URL.parse(address)?.host}`
  let fault: unknown
  redis.on('error', (error) => (fault = error))
  try {
    await redis.connect()
  } catch (error) {
    redis.disconnect()
    throw new UserError(`${name} cannot be reached: ${messageOf(fault ?? error)}`)
  }
  return { bullmq, redis, name, ...watched(redis, name) }
}

export async function subscribe(redis: Redis, channel: string, listener: (message: string) => void): Promise<Redis> {
  const subscriber = redis.duplicate({ lazyConnect: false })
  // It connects again by itself.
  subscriber.on('error', () => {})
  subscriber.on('message', (_, message) => listener(message))
  await subscriber.subscribe(channel)
  return subscriber
}
