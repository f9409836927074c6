import { randomBytes } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import pLimit from 'p-limit'
import { UserError } from '../../engine/errors.ts'
import { type Edit, editSchema, type Labeller, type LogEvent, type Stamped } from '../../engine/labels/events.ts'
import { History } from '../../engine/labels/history.ts'
import type { Page, Snapshot } from '../../engine/page/page.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { hashOf } from '../hash.ts'
import { EDIT_LINES } from './edit-lines.ts'
import { createFormat, isWorkspace } from './format.ts'
import { type DamagedLog, LogFolder } from './log-folder.ts'
import { type AddOptions, type PageRecord, PageStore } from './page-store.ts'
import { installationOf, type Preferences, readPreferences, writePreferences } from './preferences.ts'

const newId = (): string => randomBytes(8).toString('hex')

/** A folder of pages and labels. Other processes may use it at the same time; `refresh` takes in what they wrote. */
export class Workspace {
  readonly folder: string
  readonly modelsFolder: string
  readonly store: PageStore
  /** What went wrong on the way to opening it, for the window to show. */
  readonly warnings: string[] = []
  readonly #logs: LogFolder<Edit>
  readonly #installation: string
  readonly #inTurn = pLimit(1)
  readonly #adding = pLimit(1)
  readonly #listeners = new Set<(pages: string[]) => void>()
  #history = new History()
  #preferences: Preferences

  private constructor(folder: string, preferences: Preferences) {
    this.folder = folder
    this.modelsFolder = join(folder, 'models')
    this.#installation = installationOf(folder)
    this.store = new PageStore(folder, this.#installation)
    this.#logs = new LogFolder(join(folder, 'labels'), EDIT_LINES)
    this.#preferences = preferences
  }

  /** Opening writes nothing. With `create`, a missing or empty folder becomes a workspace. */
  static async open(path: string, { create = false } = {}): Promise<Workspace> {
    if (!(await isWorkspace(path))) {
      if (!create) throw new UserError(`${resolve(path)} is not a workspace: it has no workspace.json.`)
      await createFormat(path)
    }
    const folder = await realpath(path)
    const workspace = new Workspace(folder, await readPreferences(folder))
    await workspace.refresh()
    return workspace
  }

  get scheme(): Scheme {
    return PAPER_SCHEME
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
    return [...this.store.logs.damage, ...this.#logs.damage]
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
    return this.store.readPage(this.page(id))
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
      const restores = !options.keepRemoved && this.#history.isRemoved(record.id)
      if (restores) await this.record([{ type: 'remove', page: record.id, removed: false }])
      return { record, duplicate: Boolean(whole) && !restores }
    })
  }

  eventsOn(id: string): Stamped[] {
    return this.#history.eventsOn(id)
  }

  /**
   * Saves events as one edit, and resolves once it is synced to disk. Edits are saved in the order of the calls, and
   * one whose `id` is known already is not saved twice.
   */
  record(events: LogEvent[], { labeller = this.labeller, id = newId() } = {}): Promise<Edit | undefined> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      return this.#history.edit(id) ?? (events.length ? this.#save(events, labeller, id) : undefined)
    })
  }

  /** Takes back the labeller's last edit on any page, and returns it. It works across restarts. */
  undo(): Promise<Edit | undefined> {
    return this.#toggle('undo')
  }

  redo(): Promise<Edit | undefined> {
    return this.#toggle('redo')
  }

  /** Saves edits made elsewhere with their own ids, authors and times, and returns those that were not here yet. */
  adopt(edits: readonly Edit[]): Promise<Edit[]> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      const fresh = edits.filter(({ id }) => !this.#history.edit(id))
      await this.#append(fresh)
      return fresh
    })
  }

  #toggle(type: 'undo' | 'redo'): Promise<Edit | undefined> {
    return this.#inTurn(async () => {
      await this.#catchUp()
      const { name } = this.labeller
      const edit = type === 'undo' ? this.#history.toUndo(name) : this.#history.toRedo(name)
      if (edit) await this.#save([{ type, edit: edit.id }], this.labeller)
      return edit
    })
  }

  async #save(events: LogEvent[], labeller: Labeller, id = newId()): Promise<Edit> {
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
    const pages = new Set(await this.store.refresh())
    const { entries, afresh } = await this.#logs.read()
    if (afresh) {
      for (const page of this.#history.pages()) pages.add(page)
      this.#history = new History()
    }
    for (const page of this.#history.add(entries)) pages.add(page)
    if (pages.size || entries.length || afresh) this.#notify([...pages])
  }

  #notify(pages: string[]): void {
    for (const listener of this.#listeners) listener(pages)
  }
}
