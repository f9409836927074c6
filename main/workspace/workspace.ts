import { randomBytes } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import pLimit from 'p-limit'
import { UserError } from '../../engine/errors.ts'
import { type Edit, editSchema, type Labeller, type LogEvent, type Stamped } from '../../engine/labels/events.ts'
import { History, type Track } from '../../engine/labels/history.ts'
import {
  changeEvents,
  type NewCategory,
  type SchemeChange,
  startingEvents,
} from '../../engine/labels/scheme-changes.ts'
import {
  type FormerCategory,
  meaningOf,
  type SchemeState,
  schemeState,
  withId,
  withName,
} from '../../engine/labels/scheme-state.ts'
import type { Page, Snapshot } from '../../engine/page/page.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { hashOf } from '../hash.ts'
import { EDIT_LINES } from './edit-lines.ts'
import { createFormat, isWorkspace, raiseFormatFor } from './format.ts'
import { type DamagedLog, LogFolder } from './log-folder.ts'
import { type AddOptions, type PageRecord, PageStore } from './page-store.ts'
import { PredictionStore } from './prediction-store.ts'
import { installationOf, type Preferences, readPreferences, writePreferences } from './preferences.ts'

const newId = (): string => randomBytes(8).toString('hex')

/** A folder of pages and labels. Other processes may use it at the same time; `refresh` takes in what they wrote. */
export class Workspace {
  readonly folder: string
  readonly modelsFolder: string
  readonly store: PageStore
  readonly predictions: PredictionStore
  /** What went wrong on the way to opening it, for the window to show. */
  readonly warnings: string[] = []
  readonly #logs: LogFolder<Edit>
  readonly #installation: string
  readonly #inTurn = pLimit(1)
  readonly #adding = pLimit(1)
  readonly #listeners = new Set<(pages: string[]) => void>()
  #history = new History()
  #schemeState: SchemeState = { scheme: PAPER_SCHEME, former: [] }
  #preferences: Preferences

  private constructor(folder: string, preferences: Preferences) {
    this.folder = folder
    this.modelsFolder = join(folder, 'models')
    this.#installation = installationOf(folder)
    this.store = new PageStore(folder, this.#installation)
    this.predictions = new PredictionStore(folder, this.store.files, this.#installation)
    this.#logs = new LogFolder(join(folder, 'labels'), EDIT_LINES)
    this.#preferences = preferences
  }

  /**
   * Opening writes nothing. With `create`, a missing or empty folder becomes a workspace, with `scheme` or else the
   * paper's. A workspace that is there already keeps its own.
   */
  static async open(path: string, { create = false, scheme = PAPER_SCHEME } = {}): Promise<Workspace> {
    const isNew = !(await isWorkspace(path))
    if (isNew) {
      if (!create) throw new UserError(`${resolve(path)} is not a workspace: it has no workspace.json.`)
      await createFormat(path)
    }
    const folder = await realpath(path)
    const workspace = new Workspace(folder, await readPreferences(folder))
    await workspace.refresh()
    if (isNew && !isDeepStrictEqual(scheme, PAPER_SCHEME)) await workspace.record(startingEvents(scheme))
    return workspace
  }

  /** The same object for as long as nothing in it changes. */
  get scheme(): Scheme {
    return this.#schemeState.scheme
  }

  /** Those that were retired or merged. */
  get formerCategories(): FormerCategory[] {
    return this.#schemeState.former
  }

  get history(): History {
    return this.#history
  }

  get preferences(): Preferences {
    return this.#preferences
  }

  /** The person at this installation. */
  get labeller(): Labeller {
    return { name: this.#preferences.labeller, kind: 'person' }
  }

  get damage(): DamagedLog[] {
    return [...this.store.logs.damage, ...this.predictions.logs.damage, ...this.#logs.damage]
  }

  /** Calls back after any change, with the pages that it touched (none for the guide, settings and preferences). */
  onChange(listener: (pages: string[]) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  refresh(): Promise<void> {
    return this.#inTurn(() => this.#catchUp())
  }

  prefer(change: Partial<Preferences>): Promise<void> {
    return this.#inTurn(async () => {
      this.#preferences = await writePreferences(this.folder, { ...this.#preferences, ...change })
      this.#notify([])
    })
  }

  /** Oldest first, without those that were removed. */
  pages(): PageRecord[] {
    const kept = [...this.store.records.values()].filter(({ id }) => !this.#history.isRemoved(id))
    return kept.sort((a, b) => (a.time + a.id < b.time + b.id ? -1 : 1))
  }

  page(id: string): PageRecord {
    const record = this.store.records.get(id)
    if (!record) throw new UserError(`The workspace has no page ${id}.`)
    return record
  }

  async readPage(id: string): Promise<Page> {
    const page = await this.store.readPage(this.page(id))
    const own = await this.predictions.readOwn(id, this.scheme)
    return own ? { ...page, own } : page
  }

  /** A file of any frozen copy, or a thumbnail; undefined for any other name. */
  readFile(name: string): Promise<Uint8Array | undefined> {
    return this.store.files.find(name)
  }

  async readSnapshot(id: string): Promise<Snapshot> {
    return this.store.readSnapshot(this.page(id))
  }

  /** For a duplicate, gives the page that is already there. Its node ids may differ from the snapshot's. */
  addPage(snapshot: Snapshot, options: AddOptions): Promise<{ record: PageRecord; duplicate: boolean }> {
    return this.#adding(async () => {
      await this.refresh()
      const known = this.store.duplicateOf(snapshot.page, options.keepDuplicate)
      const whole = known && (await this.store.isWhole(known))
      const record = whole ? known : await this.store.write(snapshot, options.source)
      await this.refresh()
      const successor = !options.keepRemoved && this.store.records.get(this.#history.successorOf(record.id) ?? '')
      if (successor) return { record: successor, duplicate: true }
      const restores = !options.keepRemoved && this.#history.isRemoved(record.id)
      if (restores) await this.record([{ type: 'remove', page: record.id, removed: false }])
      return { record, duplicate: Boolean(whole) && !restores }
    })
  }

  /** With categories by their names of today. The history has them by id. */
  eventsOn(id: string): Stamped[] {
    return this.#history.eventsOn(id).map((event) => withName(this.scheme, event))
  }

  /**
   * Saves events as one edit, and resolves once it is synced to disk. Edits are saved in the order of the calls, and
   * one whose `id` is known already is not saved twice. Categories go by name, unless `byId`.
   */
  record(events: LogEvent[], { labeller = this.labeller, id = newId(), byId = false } = {}): Promise<Edit | undefined> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      const stored = (): LogEvent[] => (byId ? events : events.map((event) => withId(this.scheme, event)))
      return this.#named(this.#history.edit(id) ?? (await this.#save(stored(), labeller, id)))
    })
  }

  /** Gives no edit if nothing changes. */
  changeScheme(change: SchemeChange): Promise<Edit | undefined> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      return this.#save(changeEvents(this.#schemeState, change), this.labeller)
    })
  }

  /** Adds those that the scheme lacks (whatever their case), or restores them. Colours and keys are filled in. */
  addCategories(categories: readonly NewCategory[]): Promise<Edit | undefined> {
    return this.changeScheme({ type: 'add', categories })
  }

  /** Takes back the labeller's last edit on any page, or of the scheme, and returns it. It works across restarts. */
  undo(track: Track = 'labels'): Promise<Edit | undefined> {
    return this.#toggle('undo', track)
  }

  redo(track: Track = 'labels'): Promise<Edit | undefined> {
    return this.#toggle('redo', track)
  }

  /** Saves edits made elsewhere with their own ids, authors and times, and returns those that were not here yet. */
  adopt(edits: readonly Edit[]): Promise<Edit[]> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      const fresh = edits.filter((edit) => this.#history.lacks(edit))
      await this.#append(fresh)
      return fresh
    })
  }

  #toggle(type: 'undo' | 'redo', track: Track): Promise<Edit | undefined> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      const { name } = this.labeller
      const edit = type === 'undo' ? this.#history.toUndo(name, track) : this.#history.toRedo(name, track)
      if (edit) await this.#save([{ type, edit: edit.id }], this.labeller)
      return this.#named(edit)
    })
  }

  #named(edit: Edit | undefined): Edit | undefined {
    return edit && { ...edit, events: edit.events.map((event) => withName(this.scheme, event)) }
  }

  async #save(events: LogEvent[], labeller: Labeller, id = newId()): Promise<Edit | undefined> {
    if (!events.length) return undefined
    for (const event of events) if ('page' in event) this.page(event.page)
    const time = this.#history.timeFor(labeller.name, events, Date.now())
    const edit: Edit = { id, time, labeller, events }
    await this.#append([edit])
    return edit
  }

  async #append(edits: readonly Edit[]): Promise<void> {
    const logs = new Map<string, Edit[]>()
    for (const edit of edits) {
      // A line that could not be read back would be an edit lost.
      const { data, error } = editSchema.safeParse(edit)
      if (error) throw new UserError(`The edit cannot be saved. ${error.issues[0].message}`)
      const { name } = data.labeller
      if (!logs.has(name)) logs.set(name, [])
      logs.get(name)?.push(data)
    }
    await raiseFormatFor(this.folder, [...logs.values()].flat())
    for (const [name, entries] of logs) {
      const slug = name.toLowerCase().replace(/[^a-z0-9]+/g, '-')
      await this.#logs.append(
        `${slug.slice(0, 40)}-${hashOf(this.#installation + name, 10)}`.replace(/^-+/, ''),
        entries,
      )
    }
    await this.#catchUp()
  }

  async #catchUp(): Promise<void> {
    // A pull may have brought a newer format since the workspace was opened.
    if (!(await isWorkspace(this.folder))) throw new UserError(`The workspace ${this.folder} was moved or deleted.`)
    const pages = new Set([...(await this.store.refresh()), ...(await this.predictions.refresh())])
    const { entries, afresh } = await this.#logs.read()
    if (afresh) {
      for (const page of this.#history.pages()) pages.add(page)
      this.#history = new History()
    }
    for (const page of this.#history.add(entries)) pages.add(page)
    const meant = meaningOf(this.scheme)
    if (entries.length || afresh) this.#readScheme()
    if (meaningOf(this.scheme) !== meant) for (const page of this.store.records.keys()) pages.add(page)
    if (pages.size || entries.length || afresh) this.#notify([...pages])
  }

  #readScheme(): void {
    const { scheme, former } = schemeState(this.#history.schemeEvents(), this.#history.usedCategories())
    this.#schemeState = { scheme: isDeepStrictEqual(scheme, this.scheme) ? this.scheme : scheme, former }
  }

  #notify(pages: string[]): void {
    for (const listener of this.#listeners) listener(pages)
  }
}
