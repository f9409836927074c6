import { bannerAround } from '../../../../engine/assist/banner.ts'
import { type Groups, mergeGroups, splitGroups } from '../../../../engine/assist/regroup.ts'
import { leavesOfBlocks, NOTHING, nodesOfBlocks, type Selection } from '../../../../engine/assist/selection.ts'
import type { Verdict } from '../../../../engine/assist/sheet.ts'
import { UserError } from '../../../../engine/errors.ts'
import { anchorOf } from '../../../../engine/labels/anchors.ts'
import type { Edit, PageEvent } from '../../../../engine/labels/events.ts'
import { acceptEvents, finishEvent, labelEvents } from '../../../../engine/labels/label-events.ts'
import { flagsOf, statusOf, unaskedOf } from '../../../../engine/labels/page-state.ts'
import { type Category, LEFT_OUT, NONE } from '../../../../engine/scheme/categories.ts'
import { counterpart, type Scheme } from '../../../../engine/scheme/scheme.ts'
import { count } from '../../../../engine/wording.ts'
import { hasCategory } from '../view-options.ts'
import type { Needs } from './needs.ts'
import type { Outbox, Way } from './outbox.ts'
import type { OpenPage, PageSession } from './page-session.ts'
import type { Trail } from './trail.ts'

export const SELECT_FIRST = 'Select a block first: click one, or press N for the next that needs a look.'

const NOT_PREDICTED = 'Nothing is predicted yet. D finishes the page with your own labels.'

function acceptances(
  { contents, sheet, advice }: OpenPage,
  categoryFor: (verdict: Verdict, block: number) => Category | undefined,
): PageEvent[] {
  if (!advice) return []
  return acceptEvents(contents.record.id, sheet.segmented, sheet.verdicts.map(categoryFor), sheet.labels, advice.via)
}

/** Whether finishing the page would say what the log says already. */
function isFinished({ events, history: { labeller }, scheme }: OpenPage): boolean {
  const last = events.filter((event) => event.type === 'status').findLast((event) => event.labeller.name === labeller)
  return (
    last?.status === 'done' && Boolean(last.sparse) === scheme.sparse && !unaskedOf(events, labeller, scheme).length
  )
}

/** What the keys do to the open page. Call each through `Outbox.inTurn`. */
export class Editor {
  readonly #needs: Needs
  readonly #outbox: Outbox
  readonly #session: PageSession
  readonly #trail: Trail

  constructor(needs: Needs, outbox: Outbox, session: PageSession, trail: Trail) {
    this.#needs = needs
    this.#outbox = outbox
    this.#session = session
    this.#trail = trail
  }

  /** Selects what was clicked. It takes its own turn, or keys that wait for theirs would act on it. */
  pick(reach: Selection, reveal = true): void {
    const blocks = (): unknown => this.#session.current?.sheet.segmented
    const clicked = blocks()
    this.#outbox.inTurn(() => blocks() === clicked && this.#session.choose(reach, reveal))
  }

  /** One step of undo. */
  #record({ history: { labeller }, scheme }: OpenPage, events: PageEvent[]): void {
    if (!events.length) return
    this.#session.hint(undefined)
    this.#outbox.post(labeller, scheme, events)
  }

  #edit(eventsOf: (open: OpenPage, id: string, blocks: number[]) => PageEvent[]): void {
    const open = this.#session.editable
    if (open)
      this.#record(open, eventsOf(open, open.contents.record.id, this.#session.state.getState().selection.blocks))
  }

  /** Records an edit whose effect is out of sight, and tells of it with an Undo of its own. */
  recordElsewhere({ history: { labeller }, scheme }: OpenPage, events: PageEvent[], message: string): void {
    const id = this.#outbox.post(labeller, scheme, events)
    this.#needs.toast(message, { label: 'Undo', run: () => this.#outbox.inTurn(() => this.#outbox.revert(id)) })
  }

  /** Null clears. `offered` is the scheme that the key was pressed in: the category may have another name by now. */
  label(named: Category | null, offered: Scheme): void {
    this.#edit(({ sheet: { segmented, labels }, scheme }, id, blocks) => {
      const definition = offered.categories.find(({ name }) => name === named)
      const category = definition ? counterpart(scheme, definition) : named
      if (category === undefined) throw new UserError(`The workspace has no category “${named}” any more.`)
      if (!blocks.length) this.#session.hint(SELECT_FIRST)
      const isSo = (leaf: number): boolean =>
        category ? labels.get(leaf)?.category === category && labels.get(leaf)?.origin === 'given' : !labels.has(leaf)
      if (leavesOfBlocks(segmented, blocks).every(isSo)) return []
      return labelEvents(id, segmented.page, nodesOfBlocks(segmented, blocks), category)
    })
  }

  acceptSelection(): void {
    this.#edit((open, _, blocks) => {
      const selected = new Set(blocks)
      if (!blocks.some((block) => open.sheet.verdicts[block].kind))
        this.#session.hint('Nothing is predicted here. Give it a category.')
      return acceptances(open, ({ category }, block) => (selected.has(block) ? category : undefined))
    })
  }

  async #leave(open: OpenPage, events: PageEvent[]): Promise<void> {
    this.#record(open, events)
    if (!(await this.#trail.goTo('next to do')))
      this.#needs.toast('No other page is left to label.', {
        label: 'Pages',
        run: () => this.#needs.shell.show({ screen: 'pages' }),
      })
  }

  /** Marks the page as done and goes on. With `accept`, whatever is shown on unlabelled blocks becomes their label. */
  async finish(accept: boolean): Promise<void> {
    const seen = this.#session.seen
    // Predictions that have not been on the screen yet cannot have been reviewed.
    if (accept && !seen?.advice) return this.#session.hint(NOT_PREDICTED)
    if (!seen) return
    await this.#session.rankAgain()
    const open = this.#session.current
    if (open?.contents !== seen.contents) return
    const { scheme, sheet, advice } = open
    if (accept && !advice) return this.#session.hint(NOT_PREDICTED)
    if (accept && !scheme.sparse && sheet.verdicts.length && !sheet.verdicts.some(({ kind }) => kind))
      return this.#session.hint('There is nothing to accept yet. Label a block, or press S to skip the page.')
    const categoryFor = (verdict: Verdict): Category | undefined => {
      if (verdict.category === NONE) return undefined
      // Left unlabelled, a prediction that was out of sight would pass for a negative.
      if (!this.#session.isShown(verdict)) return scheme.sparse && hasCategory(verdict) ? LEFT_OUT : undefined
      return accept ? verdict.category : undefined
    }
    const events = acceptances(open, categoryFor)
    const done = finishEvent(open.contents.record.id, scheme, accept ? advice?.via : undefined)
    await this.#leave(open, events.length || !isFinished(open) ? [...events, done] : [])
    const spared = sheet.verdicts.filter(
      (verdict) => !verdict.label && !this.#session.isShown(verdict) && hasCategory(verdict),
    ).length
    const unknown = sheet.verdicts.filter(({ kind }) => !kind).length
    if (spared && scheme.sparse) this.#needs.toast(`Left out ${count(spared, 'hidden prediction')} on that page.`)
    else if (accept && spared) this.#needs.toast(`Left ${count(spared, 'hidden block')} on that page unlabelled.`)
    else if (accept && unknown)
      this.#needs.toast(`Left ${count(unknown, 'block')} on that page unlabelled, with nothing predicted.`)
  }

  async skip(): Promise<void> {
    const open = this.#session.seen
    if (!open) return
    const isNew = statusOf(open.events, open.history.labeller) !== 'skipped'
    await this.#leave(open, isNew ? [{ type: 'status', page: open.contents.record.id, status: 'skipped' }] : [])
  }

  /** A null note takes the flag down. A flag that is up keeps its block, unless it is to point at the selection. */
  flag(note: string | null, atSelection: boolean): void {
    this.#edit(({ sheet: { segmented }, events, history }, page, blocks) => {
      if (note === null) return [{ type: 'flag', page, note }]
      const own = flagsOf(events).find(({ labeller }) => labeller === history.labeller)
      const [node] = atSelection ? nodesOfBlocks(segmented, blocks) : []
      return [{ type: 'flag', page, note, anchor: node === undefined ? own?.anchor : anchorOf(segmented.page, node) }]
    })
  }

  /** Takes the gold off the selection. The labellers' own labels count there again. */
  reopen(): void {
    this.#edit(({ sheet: { segmented, verdicts } }, page, blocks) => {
      const settled = blocks.filter((block) => verdicts[block].gold)
      const anchors = nodesOfBlocks(segmented, settled).map((node) => anchorOf(segmented.page, node))
      return anchors.map((anchor) => ({ type: 'settle', page, anchor, category: null }))
    })
  }

  #group(groupsOf: (open: OpenPage, blocks: number[]) => Groups): void {
    try {
      this.#edit((open, page, blocks) => [{ type: 'group', page, groups: groupsOf(open, blocks) }])
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      this.#session.hint(error.message)
    }
  }

  merge(): void {
    this.#group(({ sheet }, blocks) => mergeGroups(sheet.segmented, blocks))
  }

  split(): void {
    this.#group(({ contents, sheet }, blocks) => splitGroups(contents.segmented, sheet.segmented, blocks))
  }

  hide(): void {
    this.#edit(({ sheet: { segmented } }, page, blocks) => {
      if (!blocks.length) return []
      const banner = bannerAround(segmented.page, nodesOfBlocks(segmented, blocks)[0])
      if (!banner.length) this.#session.hint('This lies in the flow of the page, so it covers nothing.')
      else this.#session.choose(NOTHING)
      return banner.map((node) => ({ type: 'hide', page, anchor: anchorOf(segmented.page, node), hidden: true }))
    })
  }

  unhide(): void {
    this.#edit(({ sheet }, page) =>
      sheet.hidden.map((node) => ({ type: 'hide', page, anchor: anchorOf(sheet.segmented.page, node), hidden: false })),
    )
  }

  /** Goes to where an undo or a redo has acted, and tells of what cannot be seen there. */
  #showEdit(changed: Pick<Edit, 'events'>, way: Way): void {
    const verb = way === 'undo' ? 'Undid' : 'Redid'
    const pages = [...new Set(changed.events.flatMap((event) => ('page' in event ? event.page : [])))]
    const [first] = changed.events
    if (first.type === 'remove' && first.successor) {
      this.#needs.toast(`${verb} the unfolding.`)
      this.#needs.shell.show({ pageId: way === 'undo' ? first.page : first.successor })
    } else if (first.type === 'remove')
      this.#needs.toast(`${verb} the ${first.removed ? 'removal' : 'return'} of ${count(pages.length, 'page')}.`)
    else if (first.type === 'label' && first.via?.startsWith('page '))
      this.#needs.toast(`${verb} a correction on ${count(pages.length, 'other page')}.`)
    else {
      if (first.type === 'settle') this.#needs.toast(`${verb} the settling of a disagreement.`)
      else if (pages[0] !== this.#needs.shell.pageId)
        this.#needs.toast(`Came back to this page, and ${verb.toLowerCase()} its last edit.`)
      if (pages[0] !== this.#needs.shell.pageId) this.#session.awaitGlance()
      const nodes = changed.events.flatMap((event) => ('anchor' in event && event.anchor ? [event.anchor.node] : []))
      this.#needs.shell.show({
        pageId: pages[0],
        nodes: nodes.length && !changed.events.some(({ type }) => type === 'status') ? nodes : undefined,
      })
    }
  }

  async travel(way: Way): Promise<void> {
    const changed = await this.#outbox.travel(way)
    if (changed) this.#showEdit(changed, way)
    else this.#session.hint(`There is nothing to ${way}.`)
  }

  /** Unfolds what is hidden nearest to the selection, or without one the page's folds, and selects what appears. */
  async unfold(): Promise<void> {
    const { api, mirror, shell, toast } = this.#needs
    const session = this.#session
    const open = session.current
    if (!open) return
    const { id } = open.contents.record
    const near = open.sheet.segmented.blocks[session.state.getState().selection.focus]?.leaves[0]
    session.hint('Unfolding…')
    try {
      await this.#outbox.flush()
      if (this.#outbox.waiting().length) return session.hint('Your last edits must be saved first.')
      if (mirror.state.getState().left) return
      const unfolded = await api.label.unfold(id, near)
      if (!unfolded)
        return session.hint(
          near === undefined
            ? 'No fold was found. Select a block beside the hidden text, and unfold again.'
            : 'The page was saved with no more text that can be unfolded here.',
        )
      await mirror.updated()
      session.hint(undefined)
      if ([id, unfolded.id].includes(shell.pageId ?? '')) shell.show({ pageId: unfolded.id, nodes: unfolded.leaves })
      toast('Unfolded. What has appeared is selected.')
    } catch (error) {
      session.hint(undefined)
      throw error
    }
  }
}
