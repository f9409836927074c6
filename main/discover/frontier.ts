import type { Page } from '../../engine/page/page.ts'
import type { Destination } from '../sources/saved-page.ts'
import { addressShapes, isCalendar, likeness, markupShape } from './shapes.ts'

export const FRONTIER_LIMITS = { addresses: 200_000, calendarPages: 12, alikeInARow: 25 }

const ALIKE = 0.85
/** A page that brings nothing new counts against its shape as much as this many more visits. */
const ALIKE_COST = 3

export interface Candidate extends Destination {
  source: string
  /** How many pages in a row, each built like an earlier one, led to it. */
  alikeInARow: number
}

interface Group {
  shapes: string[]
  waiting: Candidate[]
  calendarPages: number
}

/** The addresses that wait for a visit. It gives out first those that are least like what has been visited. */
export class Frontier {
  private readonly seen = new Set<string>()
  private readonly groups = new Map<string, Group>()
  private readonly costs = new Map<string, number>()
  private readonly builds: Set<string>[] = []

  /** False if the address is known already. */
  meet(address: string): boolean {
    return !this.seen.has(address) && this.seen.size < FRONTIER_LIMITS.addresses && Boolean(this.seen.add(address))
  }

  offer(candidate: Candidate): void {
    if (candidate.alikeInARow >= FRONTIER_LIMITS.alikeInARow || !this.meet(candidate.address)) return
    const url = new URL(candidate.address)
    const shapes = addressShapes(url)
    const group = this.groups.get(shapes[2]) ?? { shapes, waiting: [], calendarPages: 0 }
    this.groups.set(shapes[2], group)
    if (!isCalendar(url) || ++group.calendarPages <= FRONTIER_LIMITS.calendarPages) group.waiting.push(candidate)
  }

  take(): Candidate | undefined {
    let best: Group | undefined
    let least = Infinity
    for (const group of this.groups.values()) {
      if (group.waiting.length === 0) continue
      const [site, section, shape] = group.shapes.map((key) => this.costs.get(key) ?? 0)
      const cost = shape + section / 2 + site / 4
      if (cost < least) [best, least] = [group, cost]
    }
    if (!best) return undefined
    // Neighbours in a list tend to be alike, so later picks are spread over it by the golden ratio.
    const spread = ((this.costs.get(best.shapes[2]) ?? 0) * 0.618) % 1
    return best.waiting.splice(Math.floor(spread * best.waiting.length), 1)[0]
  }

  /** Notes a visit, which may have given no page. True unless it brought a page that is built in a new way. */
  visited(address: string, page?: Page): boolean {
    const build = page && markupShape(page)
    const isAlike = !build || this.builds.some((known) => likeness(known, build) >= ALIKE)
    if (!isAlike) this.builds.push(build)
    for (const key of addressShapes(new URL(address)))
      this.costs.set(key, (this.costs.get(key) ?? 0) + 1 + (isAlike ? ALIKE_COST : 0))
    return isAlike
  }
}
