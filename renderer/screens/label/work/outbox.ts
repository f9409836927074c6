import { createStore } from 'zustand/vanilla'
import type { Edit, PageEvent, Stamped } from '../../../../engine/labels/events.ts'
import { withId, withName } from '../../../../engine/labels/scheme-state.ts'
import type { Scheme } from '../../../../engine/scheme/scheme.ts'
import type { SentEdit } from '../../../../main/api/services/label.ts'
import { type Clock, RETRY_MILLISECONDS } from '../../../store/clock.ts'

export interface UnsavedEdit extends SentEdit {
  time: string
}

/** An edit, or the taking back of the edit with an id. Either may be sent twice. */
export type Unsaved = UnsavedEdit | { id: string; reverts: string }

export type Way = 'undo' | 'redo'

/** Where edits go. Each call resolves once the change is on disk and the window knows of it. */
export interface EditLog {
  save(change: Unsaved): Promise<void>
  /** Gives the edit that it acted on. */
  travel(way: Way): Promise<Edit | undefined>
}

interface OutboxState {
  /** Oldest first. They are saved one at a time, and wait behind one that has failed. */
  unsaved: Unsaved[]
  failure?: unknown
  /** Whether an action has yet to end, such as an undo that waits for the disk. */
  acting: boolean
  /** Whether anything was saved since the window opened. */
  used: boolean
}

const newId = (): string => crypto.randomUUID().replaceAll('-', '').slice(-16)

/** Keeps the order of edits, undo and saving, so that keys do the same however fast they come. */
export class Outbox {
  readonly state = createStore<OutboxState>(() => ({ unsaved: [], acting: false, used: false }))
  readonly #clock: Clock
  readonly #log: EditLog
  /** A save that failed may have reached the disk all the same. */
  readonly #tried = new WeakSet<Unsaved>()
  #saving: Promise<void> | undefined
  #cancelRetry: (() => void) | undefined
  #lastAction: Promise<unknown> | undefined
  /** How many steps redo may take. The log knows nothing of a withdrawn edit, and would redo an older one instead. */
  #redoable = Number.POSITIVE_INFINITY

  constructor(clock: Clock, log: EditLog) {
    this.#clock = clock
    this.#log = log
  }

  /** Acts at once, unless an earlier action has yet to end: what a key does depends on what the one before it left. */
  inTurn(action: () => unknown): unknown {
    const result = this.#lastAction ? this.#lastAction.then(action) : action()
    if (!(result instanceof Promise)) return result
    const end = (): void => {
      if (this.#lastAction !== ended) return
      this.#lastAction = undefined
      this.state.setState({ acting: false })
    }
    const ended: Promise<void> = result.then(end, end)
    this.#lastAction = ended
    this.state.setState({ acting: true })
    return result
  }

  /** Gives the edit's id. `scheme` has the events' categories, which may be renamed before they are saved. */
  post(labeller: string, scheme: Scheme, named: PageEvent[]): string {
    const events = named.map((event) => withId(scheme, event))
    const id = newId()
    this.#queue({ id, labeller, events, time: new Date(this.#clock.now()).toISOString() })
    return id
  }

  /** Takes back one edit, whatever came after it. */
  revert(id: string): void {
    this.#redoable++
    this.#queue({ id: newId(), reverts: id })
  }

  /** Also tries again after a failure. Resolves once all is saved, or a save has failed. */
  flush(): Promise<void> {
    this.#saving ??= Promise.resolve().then(() => this.#saveAll())
    return this.#saving
  }

  /**
   * Gives the edit that was undone or redone, if any. While saving is stuck, undo withdraws the last edit that waits,
   * and anything else throws: a step that waited for the disk would come as a surprise later.
   */
  async travel(way: Way): Promise<Pick<Edit, 'events'> | undefined> {
    await this.flush()
    const { unsaved, failure } = this.state.getState()
    if (unsaved.length) {
      const last = this.waiting().at(-1)
      if (way === 'redo' || !last) throw failure
      this.#withdraw(last)
      return last
    }
    if (way === 'redo' && !this.#redoable) return undefined
    const edit = await this.#log.travel(way)
    if (edit) this.#redoable += way === 'undo' ? 1 : -1
    return edit
  }

  /** The edits that are on their way, and were not taken back. */
  waiting(): UnsavedEdit[] {
    const reverted = this.#reverted()
    return this.state
      .getState()
      .unsaved.filter((each): each is UnsavedEdit => 'events' in each && !reverted.has(each.id))
  }

  /** A page's events as they will be once all is saved. */
  withUnsaved(page: string, saved: readonly Stamped[], scheme: Scheme): Stamped[] {
    const reverted = this.#reverted()
    const kept = saved.filter(({ id }) => !reverted.has(id.slice(0, id.lastIndexOf('.'))))
    const known = new Set(kept.map(({ id }) => id))
    const coming = this.waiting().flatMap(({ id, labeller: name, time, events }) => {
      const labeller = { name, kind: 'person' } as const
      return events.map(
        (event, index): Stamped => ({ ...withName(scheme, event), id: `${id}.${index}`, labeller, time }),
      )
    })
    return [...kept, ...coming.filter((event) => event.page === page && !known.has(event.id))]
  }

  #reverted(): Set<string> {
    return new Set(this.state.getState().unsaved.flatMap((change) => ('reverts' in change ? change.reverts : [])))
  }

  #queue(change: Unsaved): void {
    this.state.setState(({ unsaved }) => ({ unsaved: [...unsaved, change] }))
    this.flush()
  }

  #withdraw(edit: UnsavedEdit): void {
    const instead = this.#tried.has(edit) ? [{ id: newId(), reverts: edit.id }] : []
    this.#redoable = 0
    this.state.setState(({ unsaved }) => ({ unsaved: unsaved.flatMap((each) => (each === edit ? instead : each)) }))
    this.flush()
  }

  async #saveAll(): Promise<void> {
    const { getState, setState } = this.state
    this.#cancelRetry?.()
    try {
      for (let [first] = getState().unsaved; first; [first] = getState().unsaved) {
        this.#tried.add(first)
        await this.#log.save(first)
        setState(({ unsaved }) => ({
          unsaved: unsaved.filter((each) => each !== first),
          failure: undefined,
          used: true,
        }))
      }
      setState({ failure: undefined })
    } catch (failure) {
      setState({ failure })
      this.#cancelRetry = this.#clock.after(RETRY_MILLISECONDS, () => this.flush())
    } finally {
      this.#saving = undefined
    }
  }
}
