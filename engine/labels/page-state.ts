import type { Category } from '../scheme/categories.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import type { Anchor, Stamped } from './events.ts'

export type PageStatus = 'new' | 'started' | 'done' | 'skipped'

export interface Flag {
  labeller: string
  note: string
  time: string
  anchor?: Anchor
}

/** Where one labeller stands on a page. */
export function statusOf(events: readonly Stamped[], labeller: string): PageStatus {
  const own = events.filter((event) => event.labeller.name === labeller)
  const status = own.findLast((event) => event.type === 'status')?.status
  if (status && status !== 'open') return status
  return own.some((event) => event.type === 'label') ? 'started' : 'new'
}

/** The categories that were added since a labeller finished a page. */
export function unaskedOf(events: readonly Stamped[], labeller: string, scheme: Scheme): Category[] {
  const last = events.filter((event) => event.type === 'status').findLast((event) => event.labeller.name === labeller)
  const among = last?.status === 'done' ? last.among : undefined
  return among ? namesOf(scheme).filter((category) => !among.includes(category)) : []
}

/** Each labeller has one flag on a page at most. */
export function flagsOf(events: readonly Stamped[]): Flag[] {
  const flags = new Map<string, Flag>()
  for (const event of events) {
    if (event.type !== 'flag') continue
    const { note, time, anchor, labeller } = event
    if (note === null) flags.delete(labeller.name)
    else flags.set(labeller.name, { labeller: labeller.name, note, time, anchor })
  }
  return [...flags.values()]
}

/** The nodes that a labeller has hidden to reach what lies under them. */
export function hiddenNodes(events: readonly Stamped[], labeller: string): number[] {
  const hidden = new Set<number>()
  for (const event of events) {
    if (event.type !== 'hide' || event.labeller.name !== labeller) continue
    if (event.hidden) hidden.add(event.anchor.node)
    else hidden.delete(event.anchor.node)
  }
  return [...hidden]
}

/** A page that is assigned to nobody is for anyone. */
export function assignmentOf(events: readonly Stamped[]): { to: string[]; blind: boolean } {
  const { to = [], blind = false } = events.findLast((event) => event.type === 'assign') ?? {}
  return { to, blind }
}
