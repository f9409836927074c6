import { createStore } from 'zustand/vanilla'
import { groupsOf, regroup } from '../../../../engine/assist/regroup.ts'
import {
  NOTHING,
  type Selection,
  sameLeaves,
  selectionOf,
  selectionOfNodes,
} from '../../../../engine/assist/selection.ts'
import { type Sheet, sheetOf, type Verdict } from '../../../../engine/assist/sheet.ts'
import { UserError } from '../../../../engine/errors.ts'
import type { Stamped } from '../../../../engine/labels/events.ts'
import { blockLabels, seedsOf } from '../../../../engine/labels/resolve.ts'
import { meaningOf } from '../../../../engine/labels/scheme-state.ts'
import type { Scheme } from '../../../../engine/scheme/scheme.ts'
import { Updater } from '../../../../engine/updater.ts'
import type { PageAdvice, PageContents, PageHistory } from '../../../../main/api/services/label.ts'
import { GLANCE_MILLISECONDS } from '../../../store/clock.ts'
import { isShown } from '../view-options.ts'
import type { Needs } from './needs.ts'
import type { Outbox } from './outbox.ts'
import type { PageReader } from './page-reader.ts'

export interface OpenPage {
  contents: PageContents
  history: PageHistory
  /** With those that are not saved yet. */
  events: Stamped[]
  /** The one that names the categories of the events and the advice. */
  scheme: Scheme
  advice?: PageAdvice
  sheet: Sheet
}

interface SessionState {
  /** It stays while the next one loads. */
  open?: OpenPage
  /** What the labeller has reached for, hidden blocks too, so that it can still be widened and narrowed. */
  reach: Selection
  /** The blocks of `reach` that are shown. Edits act on these alone. */
  selection: Selection
  /** Counts the requests to scroll the selection into view. */
  reveals: number
  /** Why the last key did nothing. It goes with the next selection or page. */
  hint?: string
  error?: unknown
  /** Why the page could not be ranked. It can be labelled all the same. */
  rankError?: unknown
}

const isAlike = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** Whom advice is for, and in what terms. */
const termsOf = ({ labeller, blind, scheme }: PageHistory): string =>
  JSON.stringify([labeller, blind, meaningOf(scheme)])

/** The page that is being labelled: its events, saved or not, its ranking and its selection. */
export class PageSession {
  readonly state = createStore<SessionState>(() => ({ reach: NOTHING, selection: NOTHING, reveals: 0 }))
  readonly #needs: Needs
  readonly #outbox: Outbox
  readonly #reader: PageReader
  readonly #ranking = new Updater(() => this.#rank())
  #isFollowing = false
  /** New whenever a page is opened. Main keeps to one model for it, so that no training changes what is on show. */
  #visit = ''
  /** What was last sent to be ranked. */
  #asked: string | undefined
  /** The selection that this screen last shared, so that it can tell one that another screen asks for. */
  #shared: number[] | undefined
  #wasLedHere = false
  #hasGlanced = false
  #cancelGlance: (() => void) | undefined

  constructor(needs: Needs, outbox: Outbox, reader: PageReader) {
    this.#needs = needs
    this.#outbox = outbox
    this.#reader = reader
  }

  /** Undefined while another page is on its way, so that no key lands on the page that was left. */
  get current(): OpenPage | undefined {
    const { open } = this.state.getState()
    return open?.contents.record.id === this.#needs.shell.pageId ? open : undefined
  }

  /** The current page, once it has been on the screen for long enough that a key is meant for it. */
  get seen(): OpenPage | undefined {
    return this.#hasGlanced ? this.current : undefined
  }

  /** The current page, unless an edit has led to it and it has yet to be seen. */
  get editable(): OpenPage | undefined {
    return this.#wasLedHere ? this.seen : this.current
  }

  /** For when an edit is about to lead to another page: keys that were meant for this one must not edit that one. */
  awaitGlance(): void {
    this.#wasLedHere = true
  }

  isShown(verdict: Verdict): boolean {
    return isShown(verdict, this.#needs.view.getState().off)
  }

  choose(reach: Selection, reveal = true): void {
    const open = this.current
    if (!open) return
    const { selection } = this.#selecting(open.sheet, reach)
    const hint = reach.blocks.length && !selection.blocks.length ? 'That is hidden. Show it to select it.' : undefined
    this.#shared = sameLeaves(open.sheet.segmented, selection, open.contents.segmented).blocks
    this.state.setState(({ reveals }) => ({ reach, selection, hint, reveals: reveals + Number(reveal) }))
    this.#needs.shell.select(this.#shared)
  }

  hint(text: string | undefined): void {
    this.state.setState({ hint: text })
  }

  /** One request at a time, however fast the keys come. Resolves once the suggestions follow from the last of them. */
  rankAgain(): Promise<void> {
    this.#ranking.request()
    return this.#ranking.done()
  }

  /** Reads the open page's events again, even if another page is on its way: the labeller may turn back first. */
  async refresh(): Promise<void> {
    const id = this.#openId()
    if (id) await this.#read(id, () => this.#openId() === id)
  }

  /** Opens the page that the shell names. */
  async open(): Promise<void> {
    const { shell, mirror, clock } = this.#needs
    const id = shell.pageId
    const { info, left } = mirror.state.getState()
    const isStuck = left && this.#outbox.state.getState().failure
    const error = isStuck
      ? new UserError('Another workspace is open now. It shows once your edits are saved.')
      : undefined
    if (!id || !info || left) return this.state.setState({ open: undefined, error })
    const isWanted = (): boolean => this.#isFollowing && shell.pageId === id && !mirror.state.getState().left
    const begin = (visit: string): void => {
      this.#visit = visit
      this.#asked = this.#shared = undefined
      this.state.setState({ error: undefined, rankError: undefined })
      this.#takeSelection()
      this.rankAgain()
      this.#cancelGlance?.()
      this.#cancelGlance = clock.after(GLANCE_MILLISECONDS, () => {
        this.#hasGlanced = true
        this.#wasLedHere = false
      })
    }
    const ready = this.#reader.take(id)
    if (!ready) return this.#read(id, isWanted, () => begin(crypto.randomUUID()))
    this.#display(ready.contents, ready.history, ready)
    begin(ready.visit)
  }

  /** Keeps the session in step with the shell and the workspace. Returns the function that ends it. */
  follow(): () => void {
    const { shell, mirror, view, onEvent } = this.#needs
    const stops = [
      shell.state.subscribe(({ pageId }, before) =>
        pageId === before.pageId ? this.#takeSelection() : this.#arrive(),
      ),
      mirror.state.subscribe(({ info, left }, before) => {
        if (info?.scheme !== before.info?.scheme || left !== before.left) this.open()
        else if (info?.rankerKey !== before.info?.rankerKey) this.rankAgain()
      }),
      view.subscribe(({ off }, before) => {
        const { open, reach } = this.state.getState()
        if (open && off !== before.off) this.state.setState(this.#selecting(open.sheet, reach))
      }),
      this.#outbox.state.subscribe(({ unsaved }, before) => {
        const { open } = this.state.getState()
        if (mirror.state.getState().left) return this.open()
        if (open && unsaved !== before.unsaved) this.#display(open.contents, open.history)
      }),
      onEvent('pagesChanged', ({ pages }) => (!pages.length || pages.includes(this.#openId() ?? '')) && this.refresh()),
    ]
    this.#isFollowing = true
    this.#arrive()
    return () => {
      for (const stop of stops) stop()
      this.#isFollowing = false
      // Blind mode may be on by the time that the screen is shown again.
      this.state.setState({ open: undefined, error: undefined })
    }
  }

  #arrive(): void {
    this.#cancelGlance?.()
    this.#hasGlanced = false
    this.open()
  }

  #openId(): string | undefined {
    return this.state.getState().open?.contents.record.id
  }

  async #read(id: string, isWanted: () => boolean, onShown?: () => void): Promise<void> {
    const { open } = this.state.getState()
    try {
      const { contents, history } = await this.#reader.read(id, this.#openId() === id ? open?.contents : undefined)
      if (!isWanted()) return
      const before = this.current
      this.#display(contents, history)
      // The shell's selection is of blocks, which are others once the page is cut anew.
      if (before && this.current && before.contents !== contents) this.choose(NOTHING)
      onShown?.()
    } catch (error) {
      if (isWanted()) this.state.setState({ open: undefined, error })
    }
  }

  #selecting({ verdicts }: Sheet, reach: Selection): Pick<SessionState, 'reach' | 'selection'> {
    const shown = reach.blocks.filter((block) => this.isShown(verdicts[block]))
    return { reach, selection: shown.length < reach.blocks.length ? selectionOf(shown, reach.focus) : reach }
  }

  #takeSelection(): void {
    const { selection, wantedNodes } = this.#needs.shell.state.getState()
    const open = this.current
    if (!open || (selection === this.#shared && !wantedNodes.length)) return
    const { segmented } = open.contents
    const known = selectionOf(selection.filter((block) => segmented.blocks[block]))
    this.choose(
      wantedNodes.length
        ? selectionOfNodes(open.sheet.segmented, wantedNodes)
        : sameLeaves(segmented, known, open.sheet.segmented),
    )
  }

  /** Without a `ranked`, the advice stays for as long as it applies. */
  #display(contents: PageContents, history: PageHistory, ranked?: { advice?: PageAdvice }): void {
    const { labeller } = history
    const { open, reach } = this.state.getState()
    const before = open?.contents === contents ? open : undefined
    const scheme = open && isAlike(open.scheme, history.scheme) ? open.scheme : history.scheme
    const kept = before && termsOf(before.history) === termsOf(history) ? before : undefined
    const advice = (ranked ?? kept)?.advice
    const events = this.#outbox.withUnsaved(contents.record.id, history.events, scheme)
    const ids = (events: Stamped[]): string[] => events.map(({ id }) => id)
    if (kept && kept.advice === advice && kept.scheme === scheme && isAlike(ids(kept.events), ids(events))) {
      // An edit has only gone from unsaved to saved, which is not worth a render.
      kept.history = history
      return
    }
    const groups = groupsOf(events, labeller)
    const isCutAlike = before && isAlike(groups, groupsOf(before.events, before.history.labeller))
    const segmented = isCutAlike ? before.sheet.segmented : regroup(contents.segmented, groups)
    const sheet = sheetOf({ original: contents.segmented, segmented, events, labeller, scheme, advice: advice?.blocks })
    if (!kept) this.#asked = undefined
    this.state.setState({
      open: { contents, history, events, scheme, advice, sheet },
      ...this.#selecting(sheet, before ? sameLeaves(before.sheet.segmented, reach, segmented) : NOTHING),
    })
    this.rankAgain()
  }

  /** Ranks the page with the labels as they are, unless that was done already. */
  async #rank(): Promise<void> {
    const { api, mirror } = this.#needs
    const open = this.current
    if (!open || open.history.blind) return
    const { contents, history, sheet } = open
    const seeds = seedsOf(blockLabels(contents.segmented, sheet.labels))
    const asked = JSON.stringify([mirror.state.getState().info?.rankerKey, [...seeds]])
    if (asked === this.#asked) return
    this.#asked = asked
    const { advice, rankError }: { advice?: PageAdvice; rankError?: unknown } = await api.label
      .advise(contents.record.id, seeds, this.#visit)
      .then(
        (advice) => ({ advice }),
        (rankError) => ({ rankError }),
      )
    const now = this.state.getState().open
    if (now?.contents !== contents || termsOf(now.history) !== termsOf(history)) return
    if (rankError || advice?.meaning === meaningOf(history.scheme)) {
      if (rankError !== this.state.getState().rankError) this.state.setState({ rankError })
      return isAlike(advice, now.advice) ? undefined : this.#display(contents, now.history, { advice })
    }
    // Main has gone blind or changed the scheme since the page was read.
    this.#asked = undefined
    await this.refresh()
    return this.#rank()
  }
}
