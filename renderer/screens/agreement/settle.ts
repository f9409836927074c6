import pLimit from 'p-limit'
import { create } from 'zustand'
import type { AgreementOptions, Disagreement } from '../../../engine/labels/agreement.ts'
import { leavesBefore } from '../../../engine/labels/anchors.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { Block, SegmentedPage } from '../../../engine/segment/blocks.ts'
import type { DisputedPage } from '../../../main/workspace/comparison.ts'
import { api } from '../../api/api.ts'
import { toast } from '../../ui/toasts.tsx'

type Run = Disagreement['leaves']

interface SettlingState {
  pages: DisputedPage[]
  options: AgreementOptions
  page?: { id: string; document: string; segmented: SegmentedPage }
  disagreements: Disagreement[]
  /** The leaves that a category key settles: a whole disagreement, or one block of it. */
  run?: Run
  /** Whether a settling is on its way to the next disagreement. */
  advancing?: boolean
  /** Whether the page, and the disagreement that the last settling led to, have been seen. */
  seen?: boolean
}

export const useSettling = create<SettlingState>(() => ({ pages: [], options: {}, disagreements: [] }))

const oneAtATime = pLimit(1)

/** Keys may come faster than answers, and each must act on what the one before it left selected. */
function inTurn(act: (state: SettlingState) => unknown): Promise<unknown> {
  return oneAtATime(() => act(useSettling.getState()))
}

export function overlaps(a: Run, b: Run | undefined): boolean {
  return b !== undefined && a[0] < b[1] && b[0] < a[1]
}

export function runOf({ page }: SegmentedPage, { leaves }: Block): Run {
  const before = leavesBefore(page)
  return [before[leaves[0]], before[leaves[leaves.length - 1]] + 1]
}

function within(a: Run, b: Run): Run {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])]
}

/** Selects the first open disagreement after leaf `from`, or else the page's first. */
async function load(id: string, from = 0, keep?: Run): Promise<void> {
  const { page: shown, options } = useSettling.getState()
  const [page, disagreements] = await Promise.all([
    shown?.id === id ? shown : api.agreement.page(id),
    api.agreement.disagreements(id, options),
  ])
  const open = disagreements.filter(({ gold }) => !gold)
  const wanted = open.find(({ leaves }) => leaves[1] > from) ?? open[0] ?? disagreements[0]
  const kept = disagreements.some(({ leaves }) => overlaps(leaves, keep))
  useSettling.setState({ page, disagreements, run: kept ? keep : wanted?.leaves })
}

/** Follows the workspace, and stays in place if it can. */
export function follow(pages: DisputedPage[], options: AgreementOptions): Promise<unknown> {
  return inTurn(({ page, run }) => {
    useSettling.setState({ pages, options })
    if (page && pages.some(({ id }) => id === page.id)) return load(page.id, 0, run)
    return pages.length && load((pages.find(({ open }) => open) ?? pages[0]).id)
  })
}

export function openPage(id: string): Promise<unknown> {
  return inTurn(() => load(id))
}

export function stepPage(step: number): Promise<unknown> {
  return inTurn(({ pages, page }) => {
    const next = pages[pages.findIndex(({ id }) => id === page?.id) + step]
    return next && load(next.id)
  })
}

export function selectRun(run: Run): void {
  useSettling.setState({ run })
}

export function stepDisagreement(step: number): Promise<unknown> {
  return inTurn(({ disagreements, run }) => {
    const next = disagreements[disagreements.findIndex(({ leaves }) => overlaps(leaves, run)) + step]
    if (next) selectRun(next.leaves)
  })
}

/** Narrows the selection to the first or the next of the disagreement's blocks. */
export function narrow(): Promise<unknown> {
  return inTurn(({ page, disagreements, run }) => {
    const whole = disagreements.find(({ leaves }) => overlaps(leaves, run))?.leaves
    if (!page || !whole) return
    const runs = page.segmented.blocks.map((block) => runOf(page.segmented, block))
    const parts = runs.filter((part) => overlaps(part, whole)).map((part) => within(part, whole))
    selectRun(parts[(parts.findIndex((part) => part.join() === run?.join()) + 1) % parts.length])
  })
}

/** The first click takes the whole disagreement, and a second the block alone. */
export function pickBlock(block: number | undefined): void {
  const { page, disagreements, run } = useSettling.getState()
  if (!page || block === undefined) return
  const part = runOf(page.segmented, page.segmented.blocks[block])
  const whole = disagreements.find(({ leaves }) => overlaps(leaves, part))?.leaves
  if (whole) selectRun(overlaps(whole, run) ? within(part, whole) : whole)
}

async function record({ page, pages, run }: SettlingState, category: Category | null): Promise<void> {
  if (!page || !run) return
  await api.agreement.settle(page.id, run, category)
  await load(page.id, run[1], category ? undefined : run)
  if (!category || useSettling.getState().disagreements.some(({ gold }) => !gold)) return
  const at = pages.findIndex(({ id }) => id === page.id)
  const next = [...pages.slice(at + 1), ...pages.slice(0, at)].find(({ open }) => open)
  if (next) return load(next.id)
  selectRun(run)
  toast('Every disagreement is settled.')
}

/** Settles the selection and moves on, to the next page if need be. Null opens it again. */
export async function settle(category: Category | null): Promise<void> {
  const { seen, page } = useSettling.getState()
  if (!seen) return
  useSettling.setState({ advancing: true, seen: false })
  // An earlier key may yet lead to another page.
  const recorded = inTurn((state) => state.page === page && record(state, category))
  await recorded.finally(() => useSettling.setState({ advancing: false }))
}

export function undoSettling(redo: boolean): Promise<unknown> {
  return inTurn(async () => {
    const undone = await api.agreement.undo(redo)
    if (undone) await load(undone.page, 0, undone.leaves)
    else toast(`There is no settling to ${redo ? 'redo' : 'undo'}.`)
  })
}
