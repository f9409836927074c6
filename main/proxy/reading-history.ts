import { Updater } from '../../engine/updater.ts'
import { type Opened, ReadingRecorder } from '../../engine/webs/record/reading.ts'
import type { Recorded } from '../../engine/webs/record/visit.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { type HeadlineLog, type Logged, newSince, storyKey } from '../webs/headline-log.ts'
import type { WebStore } from '../webs/store.ts'

/** What one request changes in the log of headlines, and in the web. */
interface Note {
  log?(logged: Logged): void
  record?(records: Recorded): void
}

/** What a person has seen and read of a web. Only the owner has a store, since a published web is its author's to change. */
export class ReadingHistory {
  private readonly recorder = new ReadingRecorder()
  private readonly saving = new Updater<Note>((notes) => this.save(notes))

  constructor(
    readonly log: HeadlineLog,
    private readonly store?: WebStore,
  ) {}

  lookedAtToday(): Promise<void> {
    const now = Date.now()
    return this.note({
      log(logged) {
        logged.looked = { last: now, before: newSince(logged, now) }
      },
    })
  }

  opened({ templates: [{ url: entry = '' }] }: EntryPoint, link: Opened): Promise<void> {
    const now = Date.now()
    return this.note({
      log({ sightings }) {
        const key = storyKey(link.url)
        const known = sightings.filter(({ url }) => storyKey(url) === key)
        for (const sighting of known) sighting.read = true
        if (known.length === 0) sightings.push({ url: link.url, entry, firstSeen: now, read: true })
      },
      record: (records) => this.recorder.open(records, link, now),
    })
  }

  async leftStory(): Promise<void> {
    const now = Date.now()
    if (this.recorder.isReading) await this.note({ record: (records) => this.recorder.leave(records, now) })
  }

  /** Notes that come while the disk is busy are saved together, so that no reader waits for a write by each other one. */
  private note(note: Note): Promise<void> {
    this.saving.request([note])
    return this.saving.done()
  }

  private async save(notes: Note[]): Promise<void> {
    if (notes.some(({ log }) => log))
      await this.log.change((logged) => {
        for (const { log } of notes) log?.(logged)
      })
    if (notes.some(({ record }) => record))
      await this.store?.change('recorded', (records) => {
        for (const { record } of notes) record?.(records)
      })
  }
}
