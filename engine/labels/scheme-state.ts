import { UserError } from '../errors.ts'
import { attached } from '../remembered.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { withLooks } from '../scheme/looks.ts'
import { PAPER_SCHEME, ROLES } from '../scheme/paper-scheme.ts'
import type { CategoryDefinition, Scheme } from '../scheme/scheme.ts'
import type { CategoryEvent, LogEvent, SchemeEvent } from './events.ts'

/** A category that is out of use. Its labels are kept. */
export interface FormerCategory extends CategoryDefinition {
  /** The id of the category that has its labels. Without one, it is retired. */
  into?: string
}

/** What a log's scheme events come to. */
export interface SchemeState {
  scheme: Scheme
  former: FormerCategory[]
}

interface Draft extends Omit<CategoryEvent, 'type' | 'name'> {
  name: string
  /** The spellings of its id: two copies may add one name in different case. */
  ids: Set<string>
  /** The place of the event that gave it its name. */
  namedAt: number
}

export const folded = (name: string): string => name.toLowerCase()

/** `name`, with a number after it if it is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  const names = new Set(taken.map(folded))
  let free = name
  for (let number = 2; names.has(folded(free)); number++) free = `${[...name].slice(0, 38).join('')} ${number}`
  return free
}

const paperCategory = (id: string): CategoryDefinition | undefined =>
  PAPER_SCHEME.categories.find((category) => category.id === id)

class Drafts extends Map<string, Draft> {
  draft(id: string, more: Partial<Draft> = {}): Draft {
    const draft = this.get(folded(id)) ?? { name: id, ...paperCategory(id), id, ids: new Set(), namedAt: -1, ...more }
    draft.ids.add(id)
    this.set(folded(id), draft)
    return draft
  }

  /** The category itself, and each that it was merged into in turn. */
  chain(id: string | null | undefined): Draft[] {
    const draft = id ? this.get(folded(id)) : undefined
    return draft ? [draft, ...this.chain(draft.into)] : []
  }

  apply({ type, id, into, ...fields }: CategoryEvent, place: number): void {
    const draft = this.draft(id)
    if (fields.name !== undefined) draft.namedAt = place
    Object.assign(draft, fields)
    // Of merges that run in a circle, the one that would close it does nothing.
    if (into === null || (into && this.chain(into).length && !this.chain(into).includes(draft))) draft.into = into
  }
}

function draftsOf(events: readonly SchemeEvent[], used: readonly string[], own: boolean): Drafts {
  const drafts = new Drafts()
  if (!own) for (const { id } of PAPER_SCHEME.categories) drafts.draft(id)
  for (const [place, event] of events.entries()) if (event.type === 'category') drafts.apply(event, place)
  // No label is without its category: the paper's come with a default workspace's labels, and others can be restored.
  if (!drafts.size || used.some((id) => paperCategory(id) && !drafts.has(id)))
    for (const { id } of PAPER_SCHEME.categories) drafts.draft(id)
  for (const id of used) if (id !== NONE && id !== LEFT_OUT) drafts.draft(id, { retired: true })
  return drafts
}

/**
 * From the events that are not undone, oldest first, and the ids that labels use. The last word on each field holds.
 * Any events give a sound scheme, so that copies which were changed apart always merge.
 */
export function schemeState(events: readonly SchemeEvent[], used: readonly string[]): SchemeState {
  const whole = events.filter((event) => event.type === 'scheme')
  const { name, sparse, own }: Scheme & { own?: boolean } = Object.assign({ ...PAPER_SCHEME }, ...whole)
  const drafts = draftsOf(events, used, own ?? false)
  const all = [...drafts.values()]
  const standing = all.filter(({ into }) => !into)
  const unretired = standing.filter(({ retired }) => !retired)
  const active = unretired.length ? unretired : standing.slice(0, 1)
  const former = all.filter((draft) => !active.includes(draft))

  const names: string[] = []
  for (const draft of [...active.toSorted((a, b) => a.namedAt - b.namedAt), ...former]) {
    if (names.map(folded).includes(folded(draft.name))) {
      draft.name = freeName(draft.name, [...names, ...all.map((other) => other.name)])
      draft.title = null
    }
    names.push(draft.name)
  }

  const heirOf = ({ id }: Draft): Draft | undefined => drafts.chain(id).at(-1)
  const define = (draft: Draft & { colour: string; key: string }): CategoryDefinition => {
    const { id, name, title, colour, key, guide = '', role } = draft
    const ids = all.filter((other) => other.id === id || heirOf(other)?.id === id).flatMap((other) => [...other.ids])
    const merged = ids.filter((other) => other !== id)
    return { id, merged, name, ...(title && { title }), colour, key, guide, ...(role && { role }) }
  }
  return {
    scheme: { name, sparse, categories: withLooks(active).map(define) },
    former: former.map((draft) => ({
      ...define(withLooks([draft])[0]),
      into: draft.into ? heirOf(draft)?.id : undefined,
    })),
  }
}

/** All of a scheme that the reading of labels depends on, as text. */
export const meaningOf = attached(({ sparse, categories }: Scheme): string =>
  JSON.stringify([sparse, categories.map(({ id, merged, name }) => [id, merged, name])]),
)

function withCategory<Event extends LogEvent>(event: Event, turn: (category: string) => string | null): Event {
  if ((event.type !== 'label' && event.type !== 'settle') || event.category === null) return event
  const category = turn(event.category)
  return category === event.category ? event : { ...event, category }
}

/** What `NONE` and `LEFT_OUT` come to, in the log and out of it. */
const reserved = ({ sparse }: Scheme, category: Category): Category | null =>
  category === NONE && !sparse ? null : category

/**
 * An event of the log, with its category's name of today. A retired category's label stays in place, so that no
 * accepted prediction covers it: as `NONE` in a sparse scheme, and else as `LEFT_OUT`.
 */
export function withName<Event extends LogEvent>(scheme: Scheme, event: Event): Event {
  const heirOf = (id: string): Category | undefined =>
    scheme.categories.find((own) => own.id === id || own.merged.includes(id))?.name
  if (event.type === 'status' && event.status === 'done') {
    // Version 1 does not say, and had only the paper's categories.
    const among = (event.among ?? ROLES).flatMap((id) => heirOf(id) ?? [])
    return { ...event, among, sparse: event.sparse && scheme.sparse }
  }
  return withCategory(event, (id) => {
    if (id === NONE || id === LEFT_OUT) return reserved(scheme, id)
    return heirOf(id) ?? (scheme.sparse ? NONE : LEFT_OUT)
  })
}

/** An event as the log stores it, with its category's id. */
export function withId<Event extends LogEvent>(scheme: Scheme, event: Event): Event {
  if (event.type === 'status' && event.status === 'done') {
    const { among, sparse = scheme.sparse } = event
    return {
      ...event,
      among: scheme.categories.flatMap(({ id, name }) => (!among || among.includes(name) ? id : [])),
      sparse,
    }
  }
  return withCategory(event, (name) => {
    if (name === NONE || name === LEFT_OUT) return reserved(scheme, name)
    const category = scheme.categories.find((own) => own.name === name)
    if (!category) throw new UserError(`The workspace has no category “${name}”.`)
    return category.id
  })
}
