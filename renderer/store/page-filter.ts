import type { PageStatus } from '../../engine/labels/page-state.ts'
import type { Counts } from '../../engine/labels/summary.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import type { PageRow } from '../../main/workspace/page-rows.ts'
import type { Preferences } from '../../main/workspace/preferences.ts'

export type Viewer = Pick<Preferences, 'labeller' | 'blind'>

/** An empty string lets everything through. */
export interface PageFilter {
  search: string
  site: string
  device: string
  status: '' | 'todo' | PageStatus | 'outdated' | 'flagged' | 'disputed' | 'shared' | 'removed'
  labeller: string
  category: '' | Category
  order: 'doubt' | 'oldest' | 'newest' | 'edited' | 'site'
}

export const NO_FILTER: PageFilter = {
  search: '',
  site: '',
  device: '',
  status: '',
  labeller: '',
  category: '',
  order: 'doubt',
}

export function siteName({ site }: PageRow): string {
  return site || 'No address'
}

export function deviceName({ device }: PageRow): string {
  return device ?? 'Desktop'
}

export function statusFor({ work }: PageRow, labeller: string): PageStatus {
  return work.find(({ name }) => name === labeller)?.status ?? 'new'
}

/** Whether a category was added since the labeller finished the page. */
export function isOutdated({ work }: PageRow, labeller: string): boolean {
  return work.some(({ name, outdated }) => name === labeller && outdated)
}

function isFinished(row: PageRow, labeller: string): boolean {
  const status = statusFor(row, labeller)
  return status === 'done' || status === 'skipped'
}

export function isFor({ assignment: { to } }: Pick<PageRow, 'assignment'>, labeller: string): boolean {
  return !to.length || to.includes(labeller)
}

export function isToDo(row: PageRow, labeller: string): boolean {
  return !row.removed && isFor(row, labeller) && !isFinished(row, labeller)
}

/** Main gives no predictions for such a page. This is for putting away those that it gave before. */
export function isBlind(row: PageRow, viewer: Viewer): boolean {
  return viewer.blind || row.assignment.blind
}

/** Whether what others said of a page must be kept from the viewer. */
export function isWithheld(row: PageRow, { labeller, blind }: Viewer): boolean {
  return blind || (row.assignment.blind && isToDo(row, labeller))
}

/** One labeller's leaves by category or else the truth's, so far as the viewer may know them. */
export function countsFor(row: PageRow, viewer: Viewer, labeller: string): Map<Category, number> {
  const of = (wanted: string): Counts => row.work.find(({ name }) => name === wanted)?.counts ?? []
  if (isWithheld(row, viewer)) return new Map(!labeller || labeller === viewer.labeller ? of(viewer.labeller) : [])
  return new Map(labeller ? of(labeller) : row.truth)
}

function hasStatus(row: PageRow, { status, labeller }: PageFilter, viewer: Viewer): boolean {
  if (row.removed || status === 'removed') return row.removed && status === 'removed'
  if (status === 'todo') return isToDo(row, labeller || viewer.labeller)
  if (status === 'outdated') return isOutdated(row, labeller || viewer.labeller)
  if (status === 'flagged') return row.flags.length > 0
  if (status === 'disputed') return row.disputes > 0 && !isWithheld(row, viewer)
  if (status === 'shared') return row.assignment.blind
  return !status || statusFor(row, labeller || viewer.labeller) === status
}

/** Text as it is searched: without case or accents. */
export const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

export function matcher(filter: PageFilter, viewer: Viewer): (row: PageRow) => boolean {
  const { site, labeller, category } = filter
  const words = folded(filter.search).split(/\s+/).filter(Boolean)
  // A page that is anyone's is a labeller's too, when the question is what they have left.
  const asksWhatIsLeft = filter.status === 'todo' || filter.status === 'new'
  const awaits = (row: PageRow): boolean =>
    asksWhatIsLeft ? isFor(row, labeller) : row.assignment.to.includes(labeller)
  return (row) => {
    if ((site && siteName(row) !== site) || !hasStatus(row, filter, viewer)) return false
    if (filter.device && deviceName(row) !== filter.device) return false
    if (labeller && statusFor(row, labeller) === 'new' && !awaits(row)) return false
    if (category && !countsFor(row, viewer, labeller).has(category)) return false
    if (!words.length) return true
    const notes = row.flags.filter((flag) => flag.labeller === viewer.labeller || !isWithheld(row, viewer))
    const text = folded([row.title, row.url, row.source, row.id, ...notes.map(({ note }) => note)].join(' '))
    return words.every((word) => text.includes(word))
  }
}

const ascending = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** `rows` come oldest first, which also settles ties. */
export function ordered(
  rows: PageRow[],
  order: PageFilter['order'],
  doubts: ReadonlyMap<string, number>,
  labeller: string,
): PageRow[] {
  if (order === 'newest') return rows.toReversed()
  if (order === 'edited') return rows.toSorted((a, b) => ascending(b.edited, a.edited))
  if (order === 'site') return rows.toSorted((a, b) => ascending(a.site, b.site))
  if (order === 'oldest') return rows
  // What the labeller has still to do comes first, as in the queue.
  const keyed = rows.map((row) => ({ row, doubt: (doubts.get(row.id) ?? -1) + (isToDo(row, labeller) ? 3 : 0) }))
  return keyed.sort((a, b) => b.doubt - a.doubt).map(({ row }) => row)
}

/**
 * The ids of the pages that the viewer has still to do, in the list's order. Those that the filter hides come after
 * the others, and those that are anyone's and that a colleague has done come last.
 */
export function queueOf(
  rows: PageRow[],
  filter: PageFilter,
  viewer: Viewer,
  doubts: ReadonlyMap<string, number>,
): string[] {
  const matches = matcher(filter, viewer)
  const tiers: string[][] = [[], [], [], []]
  const toDo = rows.filter((row) => isToDo(row, viewer.labeller))
  for (const row of ordered(toDo, filter.order, doubts, viewer.labeller)) {
    const covered = !row.assignment.to.length && row.work.some(({ status }) => status === 'done')
    tiers[(matches(row) ? 0 : 2) + (covered ? 1 : 0)].push(row.id)
  }
  return tiers.flat()
}
