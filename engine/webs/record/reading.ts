import { pageAddress } from '../address.ts'
import { type Address, addressOf, destinationsOf, elementsOf, holdingOf } from '../hpt.ts'
import { entryOf, nextTemplate, type PersonalWeb, resolveAddress, treeOrder } from '../web.ts'
import { decay, filterTime, noteVisit } from './interest.ts'
import { MAX_VISITS, SESSION_GAP_MILLISECONDS } from './recorder.ts'
import type { Recorded } from './visit.ts'

/** A link of the personal web that a person opened. */
export interface Opened {
  url: string
  title: string
  from: Address
}

/** A device does not say when it is put down, so a longer stay tells nothing. */
const LONGEST_STAY_SECONDS = 600

/** Records what is read through the personal web itself, as `Recorder` does for Browse. It changes no layout. */
export class ReadingRecorder {
  private stay?: { visit: string; time: number; credited: [Address, number][] }
  private lastTime = 0
  /** By entry point. Today's reading mixes the sites, so their sessions run side by side. */
  private readonly visited = new Map<number, Set<Address>>()

  get isReading(): boolean {
    return this.stay !== undefined
  }

  open(records: Recorded, { url, title, from }: Opened, time: number): void {
    const { web, visits } = records
    const address = pageAddress(url)
    const recent = visits.findLast((visit) => visit.url === address && visit.via === from)
    // A reload or a second tap is the same reading.
    if (recent && time - Date.parse(recent.time) < SESSION_GAP_MILLISECONDS) return
    this.leave(records, time)
    if (time - this.lastTime > SESSION_GAP_MILLISECONDS) this.endSessions(web)
    this.lastTime = time
    const source = resolveAddress(web, from)
    const templates = source && entryOf(web, source.hpt.id)?.templates
    if (!source || !templates) return

    const next = nextTemplate(web, source.element)
    const article = next?.shared && elementsOf(next.root).find(({ holds }) => holds === 'article')
    const credited = [source, ...(next && article ? [{ hpt: next, element: article }] : [])].map(
      ({ hpt, element }): [Address, number] => [addressOf(hpt, element), noteVisit(hpt, element)],
    )
    const visited = this.visited.get(templates[0].id) ?? new Set()
    this.visited.set(templates[0].id, visited)
    for (const [destination] of credited) visited.add(destination)
    // What needs no tap here must not lapse for want of one: text shown in place, and the way to the list.
    for (const hpt of templates) {
      for (const element of destinationsOf(hpt)) {
        const behind = nextTemplate(web, element)
        const leadsHere = behind && treeOrder(web, behind).includes(source.hpt)
        if (leadsHere) element.recency = 1
        if (leadsHere || holdingOf(element) === 'text') visited.add(addressOf(hpt, element))
      }
    }
    this.stay = { visit: crypto.randomUUID(), time, credited }
    const template = (next ?? source.hpt).id
    const when = new Date(time).toISOString()
    visits.push({ id: this.stay.visit, time: when, url: address, title, template, via: from, seconds: 0 })
    visits.splice(0, visits.length - MAX_VISITS)
  }

  /** The reader has asked for another page, which ends the time spent on the story. */
  leave({ web, visits }: Recorded, time: number): void {
    const { stay } = this
    this.stay = undefined
    const visit = stay && visits.find(({ id }) => id === stay.visit)
    if (!stay || !visit) return
    const seconds = (time - stay.time) / 1000
    if (seconds > LONGEST_STAY_SECONDS) return
    visit.seconds = Math.round(seconds)
    for (const [address, recency] of stay.credited) {
      const element = resolveAddress(web, address)?.element
      if (element?.visits) element.timeSpent = filterTime(element.timeSpent, seconds, recency)
    }
  }

  private endSessions(web: PersonalWeb): void {
    for (const [id, visited] of this.visited) {
      const entry = entryOf(web, id)
      if (entry) decay(entry, visited)
    }
    this.visited.clear()
  }
}
