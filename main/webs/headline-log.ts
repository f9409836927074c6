import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { addressKey, pageAddress } from '../../engine/webs/address.ts'
import { SESSION_GAP_MILLISECONDS } from '../../engine/webs/record/recorder.ts'
import type { PersonalWeb } from '../../engine/webs/web.ts'
import { writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import type { WebStore } from './store.ts'

const VERSION = 1
const MOST_SIGHTINGS = 10_000

const sightingSchema = z.object({
  url: z.string(),
  /** The address of the entry point that listed it. */
  entry: z.string(),
  firstSeen: z.number(),
  read: z.boolean().optional(),
})

const loggedSchema = z.object({
  /** When today's reading was last looked at, and the last look of the session before. */
  looked: z.object({ last: z.number(), before: z.number() }).optional(),
  /** Oldest first. */
  sightings: z.array(sightingSchema),
})

export type Sighting = z.infer<typeof sightingSchema>
export type Logged = z.infer<typeof loggedSchema>

const inTurn = pLimit(1)

/** The same for all the addresses that lists give one story. */
export function storyKey(url: string): string {
  return addressKey(pageAddress(url))
}

/** What is first seen after this time is new. It stays put for a session, so that a reload keeps the marks. */
export function newSince({ looked }: Logged, now: number): number {
  if (!looked) return now
  return now - looked.last > SESSION_GAP_MILLISECONDS ? looked.last : looked.before
}

/** When one person's headlines were first seen, and which of them were read. */
export class HeadlineLog {
  constructor(
    private readonly path: string,
    private readonly web: () => Promise<PersonalWeb>,
  ) {}

  /** Drops the headlines of entry points that have gone, even if they went while their sites were being asked. */
  change(edit: (logged: Logged) => void = () => {}): Promise<Logged> {
    return inTurn(async () => {
      const logged = (await readVersioned(this.path, VERSION, loggedSchema)) ?? { sightings: [] }
      const before = JSON.stringify(logged)
      edit(logged)
      const entries = new Set((await this.web()).entryPoints.map(({ templates }) => templates[0].url))
      logged.sightings = logged.sightings.filter(({ entry }) => entries.has(entry)).slice(-MOST_SIGHTINGS)
      if (JSON.stringify(logged) !== before) {
        await mkdir(dirname(this.path), { recursive: true, mode: 0o700 })
        await writeDurably(this.path, JSON.stringify({ version: VERSION, ...logged }))
      }
      return logged
    })
  }
}

export function headlineLogOf(store: WebStore): HeadlineLog {
  return new HeadlineLog(join(store.folder, 'headlines.json'), () => store.read())
}
