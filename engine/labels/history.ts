import { canUndo, categoriesOf, isSchemeChange, pagesOf, placesOn } from './edit-outline.ts'
import {
  type Edit,
  isSchemeEvent,
  type Labeller,
  type LogEvent,
  type PageEvent,
  type SchemeEvent,
  type Stamped,
} from './events.ts'

type Shared = Exclude<LogEvent, PageEvent>

/** Events by which one labeller overrules another. */
const SHARED_TYPES = new Set<LogEvent['type']>([
  'settle',
  'assign',
  'remove',
  'guide',
  'settings',
  'rename',
  'category',
  'scheme',
])

/** Each labeller undoes their labelling and their changes to the scheme apart. */
export type Track = 'labels' | 'scheme'

const byTrack = (): Record<Track, Map<string, Edit[]>> => ({ labels: new Map(), scheme: new Map() })

const trackOf = (edit: Edit): Track => (isSchemeChange(edit) ? 'scheme' : 'labels')

function inOrder(a: Edit, b: Edit): number {
  if (a.time !== b.time) return a.time < b.time ? -1 : 1
  return a.id < b.id ? -1 : 1
}

/** The events of an edit on the pages that a part of it does not name. */
function restOf(edit: Edit, part: Edit): LogEvent[] {
  const named = new Set(pagesOf(part))
  return pagesOf(edit).flatMap((page) => (named.has(page) ? [] : placesOn(edit, page).map((at) => edit.events[at])))
}

function push<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key)
  if (!list) lists.set(key, [value])
  else if (list.at(-1) !== value) list.push(value)
}

function pull(list: Edit[] | undefined, edit: Edit): void {
  const at = list?.lastIndexOf(edit) ?? -1
  if (at >= 0) list?.splice(at, 1)
}

/** The edits of all logs in one order. The same edits give the same history, however they arrive. */
export class History {
  #edits: Edit[] = []
  readonly #byId = new Map<string, Edit>()
  readonly #byPage = new Map<string, Edit[]>()
  readonly #byLabeller = new Map<string, Edit[]>()
  readonly #authors = new Map<Edit, Labeller>()
  readonly #undone = new Set<string>()
  readonly #undoable = byTrack()
  readonly #redoable = byTrack()
  readonly #byCategory = new Map<string, Edit[]>()
  readonly #removals = new Map<string, { id: string; removed: boolean; successor?: string }[]>()
  readonly #lastTimes = new Map<string, string>()
  readonly #assigned = new Set<string>()
  /** Those whose work was carried to an unfolded page, by their names at the time of that edit. */
  readonly #carried = new Map<string, { labeller: Labeller; time: string }>()
  readonly #blind = new Set<string>()
  readonly #renamed: { from: string; to: string; time: string }[] = []
  #shared: Edit[] = []

  constructor(edits: Iterable<Edit> = []) {
    this.add(edits)
  }

  /** Oldest first, as they were written. */
  get edits(): readonly Edit[] {
    return this.#edits
  }

  edit(id: string): Edit | undefined {
    return this.#byId.get(id)
  }

  /** A copy without removed pages holds only a part of an edit that spans one, and the rest may follow. */
  lacks(edit: Edit): boolean {
    const part = this.#byId.get(edit.id)
    return !part || restOf(edit, part).length > 0
  }

  /** Takes in the edits that are new, and returns the pages that they change. */
  add(edits: Iterable<Edit>): Set<string> {
    const fresh: Edit[] = []
    let isCompleted = false
    for (const edit of edits) {
      if (!this.lacks(edit)) continue
      const part = this.#byId.get(edit.id)
      const { id, time, labeller } = edit
      const whole = part ? { id, time, labeller, events: [...part.events, ...restOf(edit, part)] } : edit
      isCompleted ||= part !== undefined
      this.#byId.set(id, whole)
      fresh.push(whole)
    }
    fresh.sort(inOrder)
    const last = this.#edits.at(-1)
    for (const edit of fresh) this.#edits.push(edit)
    if (isCompleted) this.#edits = [...this.#byId.values()]
    if (isCompleted || (last && fresh.length && inOrder(fresh[0], last) < 0)) this.#replayAll()
    else for (const edit of fresh) this.#replay(edit)
    return new Set(fresh.flatMap((edit) => this.pagesChangedBy(edit)))
  }

  pagesChangedBy(edit: Edit): string[] {
    if (edit.outline) return pagesOf(edit)
    const [event] = edit.events
    if (event.type === 'rename') return this.pages()
    return pagesOf(('edit' in event && this.#byId.get(event.edit)) || edit)
  }

  /** Every page that an edit names. */
  pages(): string[] {
    return [...this.#byPage.keys()]
  }

  /** Oldest first, without what is undone. */
  editsOn(page: string): Edit[] {
    return (this.#byPage.get(page) ?? []).filter(({ id }) => !this.#undone.has(id))
  }

  eventsOn(page: string): Stamped[] {
    const events = this.editsOn(page).flatMap((edit) => this.#stamp<PageEvent>(edit, placesOn(edit, page)))
    for (const event of events) {
      if (event.type === 'assign') event.to = event.to.map((name) => this.#nameNow(name, event.time))
    }
    return events
  }

  isRemoved(page: string): boolean {
    return this.#removals.get(page)?.findLast(({ id }) => !this.#undone.has(id))?.removed ?? false
  }

  /** The page that stands in the place of a removed one since an unfolding, or since that was undone. */
  successorOf(page: string): string | undefined {
    const passed = new Set<string>()
    let at: string | undefined = page
    while (at && this.isRemoved(at) && !passed.has(at)) {
      passed.add(at)
      at = this.#removals.get(at)?.findLast(({ id }) => !this.#undone.has(id))?.successor
    }
    return at && at !== page && !passed.has(at) ? at : undefined
  }

  isAssignedBlind(page: string): boolean {
    return this.#blind.has(page)
  }

  isUndone(edit: string): boolean {
    return this.#undone.has(edit)
  }

  /** The time for a new edit: now, unless a wrong clock would put it before what it replaces. */
  timeFor(labeller: string, events: LogEvent[], now: number): string {
    const shared = events.some(({ type }) => SHARED_TYPES.has(type))
    const last = shared ? this.#edits.at(-1)?.time : this.#lastTimes.get(labeller)
    return new Date(Math.max(now, last ? Date.parse(last) + 1 : 0)).toISOString()
  }

  /** Changes to the guide, to named settings or to categories, oldest first and undone ones too. */
  changes<Type extends 'guide' | 'settings' | 'category'>(type: Type): Stamped<Extract<Shared, { type: Type }>>[] {
    return this.#shared.flatMap((edit) => {
      const places = [...edit.events.keys()].filter((at) => edit.events[at].type === type)
      return this.#stamp<Extract<Shared, { type: Type }>>(edit, places)
    })
  }

  /** Oldest first, without what is undone. */
  schemeEvents(): SchemeEvent[] {
    return this.#shared.filter(({ id }) => !this.#undone.has(id)).flatMap(({ events }) => events.filter(isSchemeEvent))
  }

  /** The ids that labels use, in alphabetical order. */
  usedCategories(): string[] {
    const used = [...this.#byCategory].filter(([, edits]) => edits.some(({ id }) => !this.#undone.has(id)))
    return used.map(([id]) => id).sort()
  }

  /** Everyone who has edited a page or was assigned one, by name. */
  labellers(): Labeller[] {
    const working = [...this.#byLabeller.values()].map((edits) => this.authorOf(edits[0]))
    const waiting = [...this.#assigned].map((name): Labeller => ({ name, kind: 'person' }))
    const carried = [...this.#carried.values()].map(({ labeller, time }) => ({
      ...labeller,
      name: this.#nameNow(labeller.name, time),
    }))
    const byName = new Map([...waiting, ...carried, ...working].map((labeller) => [labeller.name, labeller]))
    return [...byName.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'))
  }

  hasWorked(labeller: string): boolean {
    return this.#byLabeller.has(labeller)
  }

  toUndo(labeller: string, track: Track = 'labels'): Edit | undefined {
    return this.#undoable[track].get(labeller)?.at(-1)
  }

  toRedo(labeller: string, track: Track = 'labels'): Edit | undefined {
    return this.#redoable[track].get(labeller)?.at(-1)
  }

  /** By the name that they go by now. */
  authorOf(edit: Edit): Labeller {
    return this.#authors.get(edit) ?? edit.labeller
  }

  #nameNow(name: string, since: string): string {
    return this.#renamed.reduce((now, { from, to, time }) => (from === now && time > since ? to : now), name)
  }

  #stamp<Event extends LogEvent>(edit: Edit, places: number[]): Stamped<Event>[] {
    const [labeller, { id, time, events }] = [this.authorOf(edit), edit]
    return places.map((at) => {
      const event = events[at]
      if (!('by' in event && event.by)) return { id: `${id}.${at}`, labeller, time, ...(event as Event) }
      const { by, ...carried } = event
      const author = { ...by.labeller, name: this.#nameNow(by.labeller.name, time) }
      return { id: `${id}.${at}`, labeller: author, time: by.time, ...(carried as Event) }
    })
  }

  #stacks(): Map<string, Edit[]>[] {
    return [...Object.values(this.#undoable), ...Object.values(this.#redoable)]
  }

  #replayAll(): void {
    for (const index of [this.#byPage, this.#byLabeller, this.#authors, this.#removals]) index.clear()
    for (const index of [this.#undone, ...this.#stacks(), this.#byCategory, this.#assigned, this.#blind]) index.clear()
    this.#carried.clear()
    this.#renamed.length = 0
    this.#shared = []
    for (const edit of this.#edits.sort(inOrder)) this.#replay(edit)
  }

  #replay(edit: Edit): void {
    const { name } = edit.labeller
    this.#lastTimes.set(name, edit.time)
    for (const page of pagesOf(edit)) {
      push(this.#byPage, page, edit)
      push(this.#byLabeller, name, edit)
    }
    for (const event of edit.outline ? [] : edit.events) {
      if (event.type === 'remove') push(this.#removals, event.page, { ...event, id: edit.id })
      else if (event.type === 'assign') this.#assign(event)
      else if ('by' in event && event.by) this.#carried.set(event.by.labeller.name, { ...event.by, time: edit.time })
      else if (event.type === 'rename') this.#rename(edit, event.to)
      else if ('edit' in event) this.#toggle(event.type, event.edit, name)
      else if (!('page' in event) && this.#shared.at(-1) !== edit) this.#shared.push(edit)
    }
    for (const category of categoriesOf(edit)) push(this.#byCategory, category, edit)
    if (canUndo(edit) || isSchemeChange(edit)) {
      push(this.#undoable[trackOf(edit)], name, edit)
      this.#redoable[trackOf(edit)].delete(name)
    }
  }

  #assign({ page, to, blind }: Extract<PageEvent, { type: 'assign' }>): void {
    for (const assignee of to) this.#assigned.add(assignee)
    if (blind) this.#blind.add(page)
    else this.#blind.delete(page)
  }

  #toggle(type: 'undo' | 'redo', id: string, name: string): void {
    if (type === 'undo') this.#undone.add(id)
    else this.#undone.delete(id)
    const edit = this.#byId.get(id)
    if (!edit) return
    const track = trackOf(edit)
    pull(this.#undoable[track].get(name), edit)
    pull(this.#redoable[track].get(name), edit)
    push((type === 'undo' ? this.#redoable : this.#undoable)[track], name, edit)
  }

  #rename({ labeller: { name, kind }, time }: Edit, to: string): void {
    this.#renamed.push({ from: name, to, time })
    this.#lastTimes.set(to, time)
    if (this.#assigned.delete(name)) this.#assigned.add(to)
    for (const edit of this.#byLabeller.get(name) ?? []) this.#authors.set(edit, { name: to, kind })
    for (const lists of [this.#byLabeller, ...this.#stacks()]) {
      const moved = lists.get(name)
      lists.delete(name)
      if (moved) lists.set(to, [...(lists.get(to) ?? []), ...moved].sort(inOrder))
    }
  }
}
