import { type Opened, ReadingRecorder } from '../../engine/webs/record/reading.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { type HeadlineLog, newSince, storyKey } from '../webs/headline-log.ts'
import type { WebStore } from '../webs/store.ts'

/** What a person has seen and read of a web. Only the owner has a store, since a published web is its author's to change. */
export class ReadingHistory {
  private readonly recorder = new ReadingRecorder()

  constructor(
    readonly log: HeadlineLog,
    private readonly store?: WebStore,
  ) {}

  async lookedAtToday(): Promise<void> {
    const now = Date.now()
    await this.log.change((logged) => {
      logged.looked = { last: now, before: newSince(logged, now) }
    })
  }

  async opened({ templates: [{ url: entry = '' }] }: EntryPoint, link: Opened): Promise<void> {
    const now = Date.now()
    await this.log.change(({ sightings }) => {
      const key = storyKey(link.url)
      const known = sightings.filter(({ url }) => storyKey(url) === key)
      for (const sighting of known) sighting.read = true
      if (known.length === 0) sightings.push({ url: link.url, entry, firstSeen: now, read: true })
    })
    await this.store?.change('recorded', (records) => this.recorder.open(records, link, now))
  }

  async leftStory(): Promise<void> {
    const now = Date.now()
    if (this.recorder.isReading) await this.store?.change('recorded', (records) => this.recorder.leave(records, now))
  }
}
