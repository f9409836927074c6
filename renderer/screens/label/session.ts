import { LRUCache } from 'lru-cache'
import { create } from 'zustand'
import { groupsOf, regroup } from '../../../engine/assist/regroup.ts'
import { NOTHING, type Selection, sameLeaves, selectionOf, selectionOfNodes } from '../../../engine/assist/selection.ts'
import { type Sheet, sheetOf } from '../../../engine/assist/sheet.ts'
import type { Stamped } from '../../../engine/labels/events.ts'
import { blockLabels, seedsOf } from '../../../engine/labels/resolve.ts'
import { isSameScheme, type Scheme } from '../../../engine/scheme/scheme.ts'
import type { PageAdvice, PageContents, PageHistory } from '../../../main/api/services/label.ts'
import { api, onEvent } from '../../api/api.ts'
import { select, useShell } from '../../shell/state.ts'
import { currentScheme } from '../../store/scheme.ts'
import { Updater } from '../../store/updater.ts'
import { useWorkspace, workspaceUpdated } from '../../store/workspace.ts'
import { toastError } from '../../ui/toasts.tsx'
import { Outbox } from './outbox.ts'
import { isShown, useViewOptions } from './view-options.ts'

export interface OpenPage {
  contents: PageContents
  history: PageHistory
  /** With those that are not saved yet. */
  events: Stamped[]
  scheme: Scheme
  advice?: PageAdvice
  sheet: Sheet
}

interface Session {
  /** It stays while the next one loads. */
  open?: OpenPage
  /** What the labeller has reached for, hidden blocks too, so that it can still be widened and narrowed. */
  reach: Selection
  /** The blocks of `reach` that are shown. Edits act on these alone. */
  selection: Selection
  /** Set when an edit has led to another page, until that has been seen. */
  unseen?: boolean
  /** The selection that this screen last shared, so that it can tell one that another screen asks for. */
  shared?: number[]
  /** What was last sent to be ranked. */
  asked?: string
  following?: boolean
  /** Counts the requests to scroll the selection into view. */
  reveals: number
  /** Why the last key did nothing. It goes with the next selection or page. */
  hint?: string
  error?: unknown
  /** Why the page could not be ranked. It can be labelled all the same. */
  rankError?: unknown
}

export const useSession = create<Session>(() => ({ reach: NOTHING, selection: NOTHING, reveals: 0 }))

export const outbox = new Outbox({
  async save(change) {
    if ('reverts' in change) await api.label.revert(change.reverts)
    else if (!(await api.label.record(change.id, change.labeller, change.events)))
      toastError('A page has just been assigned to be labelled blind, so nothing was accepted on it.')
    const movesQueue = 'events' in change && change.events.some(({ type }) => type === 'status')
    await Promise.all([refresh(), movesQueue && workspaceUpdated()])
  },
  async travel(way) {
    const edit = await api.label[way]()
    await refresh()
    return edit
  },
})

const loaded = new LRUCache<string, PageContents, string>({
  max: 4,
  fetchMethod: (_key, _stale, { context: id }) => api.label.contents(id),
  ignoreFetchAbort: true,
})

export const contentsOf = (id: string): Promise<PageContents> =>
  loaded.forceFetch(`${id} ${currentScheme().sparse}`, { context: id })

/** Undefined while another page is on its way, so that no key lands on the page that was left. */
export function currentPage(): OpenPage | undefined {
  const { open } = useSession.getState()
  return open?.contents.record.id === useShell.getState().pageId ? open : undefined
}

function selecting({ verdicts }: Sheet, reach: Selection): Pick<Session, 'reach' | 'selection'> {
  const shown = reach.blocks.filter((block) => isShown(verdicts[block]))
  return { reach, selection: shown.length < reach.blocks.length ? selectionOf(shown, reach.focus) : reach }
}

export function choose(reach: Selection, reveal = true): void {
  const open = currentPage()
  if (!open) return
  const { selection } = selecting(open.sheet, reach)
  const shared = sameLeaves(open.sheet.segmented, selection, open.contents.segmented).blocks
  const hint = reach.blocks.length && !selection.blocks.length ? 'That is hidden. Show it to select it.' : undefined
  useSession.setState(({ reveals }) => ({ reach, selection, shared, hint, reveals: reveals + Number(reveal) }))
  select(shared)
}

export function hint(text: string | undefined): void {
  useSession.setState({ hint: text })
}

function takeSelection(): void {
  const { selection, wantedNodes } = useShell.getState()
  const open = currentPage()
  if (!open || (selection === useSession.getState().shared && !wantedNodes.length)) return
  const { segmented } = open.contents
  const known = selectionOf(selection.filter((block) => segmented.blocks[block]))
  choose(
    wantedNodes.length
      ? selectionOfNodes(open.sheet.segmented, wantedNodes)
      : sameLeaves(segmented, known, open.sheet.segmented),
  )
}

function display(contents: PageContents, history: PageHistory, given: PageAdvice | undefined): void {
  const { labeller, blind } = history
  const { open, reach } = useSession.getState()
  const before = open?.contents === contents ? open : undefined
  const scheme = currentScheme()
  const isStale = open && (open.history.labeller !== labeller || !isSameScheme(open.scheme, scheme))
  const advice = blind || (isStale && given === open.advice) ? undefined : given
  const events = outbox.withUnsaved(contents.record.id, history.events)
  const digest = (page: Pick<OpenPage, 'events' | 'history'>): string =>
    JSON.stringify([page.history.labeller, page.history.blind, page.events.map(({ id }) => id)])
  if (
    before &&
    before.advice === advice &&
    before.scheme === scheme &&
    digest(before) === digest({ events, history })
  ) {
    // An edit has only gone from unsaved to saved, which is not worth a render.
    before.history = history
    return
  }
  const groups = groupsOf(events, labeller)
  const isCutAlike =
    before && JSON.stringify(groups) === JSON.stringify(groupsOf(before.events, before.history.labeller))
  const segmented = isCutAlike ? before.sheet.segmented : regroup(contents.segmented, groups)
  const sheet = sheetOf({ original: contents.segmented, segmented, events, labeller, scheme, advice: advice?.blocks })
  useSession.setState({
    open: { contents, history, events, scheme, advice, sheet },
    ...selecting(sheet, before ? sameLeaves(before.sheet.segmented, reach, segmented) : NOTHING),
  })
  rankAgain()
}

/** New whenever a page is opened. Main keeps to one model for it, so that no training changes what is on show. */
let visit = ''

/** Ranks the page with the labels as they are, unless that was done already. */
async function rank(): Promise<void> {
  const open = currentPage()
  if (!open) return
  const { contents, history, scheme, sheet } = open
  const seeds = seedsOf(blockLabels(contents.segmented, sheet.labels))
  const { rankerKey } = useWorkspace.getState().info ?? {}
  const asked = JSON.stringify([contents.record.id, history.labeller, history.blind, rankerKey, [...seeds]])
  if (asked === useSession.getState().asked) return
  useSession.setState({ asked })
  const take = (advice: PageAdvice | undefined, rankError?: unknown): void => {
    const now = currentPage()
    if (
      now?.contents !== contents ||
      now.history.labeller !== history.labeller ||
      !isSameScheme(scheme, currentScheme())
    )
      return
    useSession.setState({ rankError })
    display(contents, now.history, advice)
  }
  await api.label.advise(contents.record.id, seeds, visit).then(take, (error) => take(undefined, error))
}

const ranking = new Updater(rank)

/** One request at a time, however fast the keys come. Resolves once the suggestions follow from the last of them. */
export function rankAgain(): Promise<void> {
  ranking.request()
  return ranking.done()
}

/** Reads the open page's events again. */
async function refresh(): Promise<void> {
  const id = currentPage()?.contents.record.id
  const history = id && (await api.label.history(id))
  const open = currentPage()
  if (history && open?.contents.record.id === id) display(open.contents, history, open.advice)
}

export async function openPage(): Promise<void> {
  const id = useShell.getState().pageId
  const isWanted = (): boolean => Boolean(useSession.getState().following) && useShell.getState().pageId === id
  if (!id) return useSession.setState({ open: undefined, error: undefined })
  try {
    const contents = await contentsOf(id)
    // Asked for last, so that no edit can be saved between the answer and its display.
    const history = await api.label.history(id)
    if (!isWanted()) return
    visit = crypto.randomUUID()
    useSession.setState({ asked: undefined, shared: undefined, error: undefined, rankError: undefined })
    const before = currentPage()
    display(contents, history, before?.contents === contents ? before.advice : undefined)
    rankAgain()
    // The shell's selection is of blocks, which are others once the page is cut anew.
    if (before && before.contents !== contents) choose(NOTHING)
    else takeSelection()
  } catch (error) {
    if (isWanted()) useSession.setState({ open: undefined, error })
  }
}

/** Keeps the session in step with the shell and the workspace. Returns the function that ends it. */
export function follow(): () => void {
  const stops = [
    useShell.subscribe(({ pageId }, before) => (pageId === before.pageId ? takeSelection() : openPage())),
    useWorkspace.subscribe(({ info }, before) => {
      if (JSON.stringify(info?.scheme) !== JSON.stringify(before.info?.scheme)) openPage()
      else if (info?.rankerKey !== before.info?.rankerKey) rankAgain()
    }),
    useViewOptions.subscribe(({ off }, before) => {
      const { open, reach } = useSession.getState()
      if (open && off !== before.off) useSession.setState(selecting(open.sheet, reach))
    }),
    outbox.state.subscribe(({ unsaved }, before) => {
      const open = currentPage()
      if (open && unsaved !== before.unsaved) display(open.contents, open.history, open.advice)
    }),
    onEvent(
      'pagesChanged',
      ({ pages }) => (!pages.length || pages.includes(useShell.getState().pageId ?? '')) && refresh(),
    ),
  ]
  useSession.setState({ following: true })
  openPage()
  return () => {
    for (const stop of stops) stop()
    // Blind mode may be on by the time that the screen is shown again.
    useSession.setState({ following: false, open: undefined, error: undefined })
  }
}
