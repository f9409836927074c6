import { z } from 'zod'
import { anchorOf, coverOf, leafCount } from '../labels/anchors.ts'
import { type Edit, labellerNameSchema, type PageEvent, type Stamped } from '../labels/events.ts'
import { layersOf, onLeaves } from '../labels/resolve.ts'
import type { NewCategory } from '../labels/scheme-changes.ts'
import type { Page } from '../page/page.ts'
import type { Category } from '../scheme/categories.ts'
import { PAPER_SCHEME } from '../scheme/paper-scheme.ts'
import type { CategoryDefinition } from '../scheme/scheme.ts'
import { schemeSchema } from '../scheme/scheme-file.ts'
import type { Finish, Provenance } from './exported-page.ts'

/** A label from a file, with the leaves that it was found to cover. */
export interface IncomingLabel extends Partial<Provenance> {
  category: Category
  leaves: number[]
}

/** `what` tells the user which label is meant. */
export interface Unresolved {
  what: string
  why: string
  /** The category that the scheme would need, with whatever the file says of it. */
  lacking?: NewCategory
}

/** What the workspace calls the category that a file names, or why it has none. Of several names, one must be known. */
export type CategoryFinder = (...names: string[]) => Category | Omit<Unresolved, 'what'>

/** What one line, task or annotation of a file says, before its page is known. */
export interface IncomingItem {
  /** Tells the user which item is meant. */
  name: string
  /** `capture` is the page as it was stored, packed to go with `html`. */
  page: { id?: string; url?: string; html?: string; capture?: string }
  /** The categories as they were when the file was written, if it says. */
  categories?: CategoryDefinition[]
  finished?: Partial<Finish>[]
  /** `exact` says that the page is the very capture that the item names, so that node ids hold. */
  resolve(page: Page, exact: boolean, categoryNamed: CategoryFinder): (IncomingLabel | Unresolved)[]
}

/** Any time that JavaScript reads, in the log's form. One without a zone is in UTC. */
export const timeSchema = z
  .string()
  .transform((text) => new Date(/\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?$/.test(text) ? `${text.replace(' ', 'T')}Z` : text))
  .pipe(z.date('This is not a time such as 2024-05-01T10:00:00Z').min(new Date(0)).max(new Date('9999-01-01')))
  .transform((date) => date.toISOString())

export const provenanceSchema = z.object({
  labeller: labellerNameSchema,
  kind: z.enum(['person', 'model']),
  origin: z.enum(['given', 'accepted', 'imported', 'settled']),
  via: z.string().optional(),
  time: timeSchema,
})

export const finishSchema = provenanceSchema
  .omit({ origin: true })
  .extend({ sparse: z.boolean(), among: z.array(z.string()) })
  .partial()

/** The categories that a stamp names. One from before there were schemes means the paper's. */
export const stampSchema = z
  .object({ scheme: schemeSchema.default(PAPER_SCHEME) })
  .transform(({ scheme }) => scheme.categories)
  .optional()
  .catch(undefined)

export function firstFault({ issues: [{ path, message }] }: z.ZodError): string {
  return path.length ? `${path.join('.')}: ${message}` : message
}

/**
 * The edits that bring labels into a page, without their ids. What the page has already is left out, so importing a
 * file twice, or into the workspace that it came from, adds nothing. `defaults` fills in what the file does not say.
 */
export function editsFor(
  id: string,
  page: Page,
  existing: readonly Stamped[],
  labels: readonly IncomingLabel[],
  defaults: Provenance,
): { edits: Omit<Edit, 'id'>[]; outdated: boolean } {
  let outdated = false
  // A negative that only follows from a page being finished is no reason to refuse a label.
  const stored = existing.filter(({ type }) => type !== 'status')
  const present = layersOf(stored, leafCount(page))
  const groups = new Map<string, { provenance: Provenance; category: Category; leaves: number[] }>()
  for (const [labeller, painted] of paint(labels, defaults)) {
    const own = onLeaves(page, labeller === undefined ? present.gold : present.byLabeller.get(labeller))
    for (const [leaf, { category, provenance: given }] of painted) {
      const had = own.get(leaf)
      if (had?.category === category) continue
      if (had && had.time > given.time) {
        outdated = true
        continue
      }
      // A label whose category was changed in the file still has its old time, and must come after its old self.
      const provenance = had?.time === given.time ? { ...given, time: justAfter(given.time) } : given
      const key = JSON.stringify([provenance, category])
      const group = groups.get(key) ?? { provenance, category, leaves: [] }
      group.leaves.push(leaf)
      groups.set(key, group)
    }
  }
  const edits = [...groups.values()].map(({ provenance: { labeller, kind, origin, via, time }, category, leaves }) => ({
    time,
    labeller: { name: labeller, kind },
    events: coverOf(page, leaves).map((node): PageEvent => {
      const labelled = { page: id, anchor: anchorOf(page, node), category }
      return origin === 'settled' ? { type: 'settle', ...labelled } : { type: 'label', ...labelled, origin, via }
    }),
  }))
  return { edits, outdated }
}

/** How far a finish that was imported again may have been moved, to come after its old self. */
const SAME_FINISH_MS = 100

/**
 * The edit that finishes a page, unless the labeller has said here whether they are done with it. The same finish is
 * saved again if it speaks of categories that were lacking when it first came.
 */
export function finishingEdit(
  id: string,
  existing: readonly Stamped[],
  { labeller, kind, time, ...how }: Finish,
): Omit<Edit, 'id'> | undefined {
  const event = { type: 'status', page: id, status: 'done', ...how } as const
  const edit = { time, labeller: { name: labeller, kind }, events: [event] }
  const had = existing.filter((each) => each.type === 'status').findLast((each) => each.labeller.name === labeller)
  if (!had) return edit
  const [among, covers] = [had.among, how.among ?? []]
  const isSame = had.status === 'done' && Math.abs(Date.parse(had.time) - Date.parse(time)) < SAME_FINISH_MS
  if (!isSame || !among || covers.every((category) => among.includes(category))) return undefined
  return { ...edit, time: justAfter(had.time), events: [{ ...event, among: [...new Set([...among, ...covers])] }] }
}

const justAfter = (time: string): string => new Date(Date.parse(time) + 1).toISOString()

type Painted = Map<number, { category: Category; provenance: Provenance }>

/** By labeller, with gold under undefined. Where labels of one time overlap, the narrower one holds. */
function paint(labels: readonly IncomingLabel[], defaults: Provenance): Map<string | undefined, Painted> {
  const layers = new Map<string | undefined, Painted>()
  const inOrder = labels.toSorted(
    (a, b) => (a.time ?? '').localeCompare(b.time ?? '') || b.leaves.length - a.leaves.length,
  )
  for (const { category, leaves, labeller, kind, origin, via, time } of inOrder) {
    const provenance: Provenance = {
      labeller: labeller ?? defaults.labeller,
      kind: kind ?? defaults.kind,
      origin: origin ?? defaults.origin,
      via: origin ? via : defaults.via,
      time: time ?? defaults.time,
    }
    const name = origin === 'settled' ? undefined : provenance.labeller
    const layer: Painted = layers.get(name) ?? new Map()
    for (const leaf of leaves) layer.set(leaf, { category, provenance })
    layers.set(name, layer)
  }
  return layers
}
