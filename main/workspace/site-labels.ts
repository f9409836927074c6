import { LRUCache } from 'lru-cache'
import { carry } from '../../engine/assist/same-region.ts'
import { nodesOfBlocks } from '../../engine/assist/selection.ts'
import type { SiteSeed, SiteSeeds } from '../../engine/graph/graph.ts'
import { pagesOf } from '../../engine/labels/edit-outline.ts'
import type { LabelEvent } from '../../engine/labels/events.ts'
import { labelEvents } from '../../engine/labels/label-events.ts'
import { blockLabels, leafLabels } from '../../engine/labels/resolve.ts'
import { type Category, NONE } from '../../engine/scheme/categories.ts'
import { answersOf } from '../../engine/scheme/scheme.ts'
import { shortened } from '../../engine/wording.ts'
import type { Task } from '../tasks/tasks.ts'
import { segmentedPage } from './analyses.ts'
import { isBlindPage } from './blind.ts'
import type { PageRecord } from './page-store.ts'
import type { Workspace } from './workspace.ts'

/** A site has few templates, and every page that is consulted has to be read. */
const SOURCE_PAGES = 5
const QUOTED_CHARACTERS = 80

const carriedByPair = new LRUCache<string, SiteSeeds>({ max: 64 })

/** The site's other pages that the labeller has labelled, latest first. */
function labelledSiblings(workspace: Workspace, { id, site }: PageRecord): string[] {
  const { history, labeller, store } = workspace
  const found = new Set<string>()
  for (let at = history.edits.length - 1; site && at >= 0 && found.size < SOURCE_PAGES; at--) {
    const edit = history.edits[at]
    const [first] = pagesOf(edit)
    const page = history.successorOf(first) ?? first
    if (page === id || found.has(page) || store.records.get(page)?.site !== site || history.isRemoved(page)) continue
    // An edit's events are parsed at first use, so they are asked for last.
    if (history.authorOf(edit).name === labeller.name && edit.events[0].type === 'label') found.add(page)
  }
  return [...found]
}

async function carriedFrom(workspace: Workspace, source: string, target: string): Promise<SiteSeeds> {
  const { name } = workspace.labeller
  const { scheme } = workspace
  const events = workspace.eventsOn(source)
  const key = JSON.stringify([source, target, name, scheme, events.length, events.at(-1)?.id])
  let carried = carriedByPair.get(key)
  if (!carried) {
    const [from, to] = await Promise.all([source, target].map((id) => segmentedPage(workspace, id)))
    const labels = blockLabels(from, leafLabels(from.page, events, name))
    const answers = answersOf(scheme)
    const lent = labels.map((label) => {
      const given = label?.origin === 'given'
      // A negative is lent only if it was chosen: a field may well be on this page where the other had none.
      const isLent = label && answers.includes(label.category) && (given || label.category !== NONE)
      return isLent ? { category: label.category, given } : undefined
    })
    const { title, url } = workspace.page(source)
    carried = new Map(
      Array.from(carry(from, lent, to, scheme), ([block, { source: seed, ...edge }]) => {
        const text = shortened(from.blocks[seed].text, QUOTED_CHARACTERS)
        return [block, { ...edge, from: { page: source, title: title || url, text } }]
      }),
    )
    carriedByPair.set(key, carried)
  }
  return carried
}

/** The edges to a page from the labeller's own labels elsewhere on its site. A choice outweighs an acceptance, then the later wins. */
export async function siteSeedsOf(workspace: Workspace, id: string): Promise<SiteSeeds> {
  const all = new Map<number, SiteSeed>()
  if (isBlindPage(workspace, id)) return all
  for (const source of labelledSiblings(workspace, workspace.page(id))) {
    // A sibling whose files are missing says so when it is opened, and must not keep this page from being ranked.
    for (const [block, carried] of await carriedFrom(workspace, source, id).catch(() => [])) {
      if (!all.has(block) || (carried.given && !all.get(block)?.given)) all.set(block, carried)
    }
  }
  return all
}

export interface SiteMatch {
  record: PageRecord
  /** What applying the correction would record. */
  events: LabelEvent[]
  blocks: number
  /** How many of the blocks the labeller has given another category. */
  overruled: number
}

export interface SiteSearch {
  matches: SiteMatch[]
  /** The site's other pages, and those of them that could not be read. */
  searched: number
  unreadable: number
  /** The site's blind pages, which are not searched. */
  blind: number
}

/** Finds the place of a page's labelled leaves on the site's other pages, where they are not labelled so already. */
export async function searchSite(
  workspace: Workspace,
  id: string,
  leaves: Map<number, Category>,
  { signal, report }: Task,
): Promise<SiteSearch> {
  const { site } = workspace.page(id)
  const source = await segmentedPage(workspace, id)
  const labels = source.blocks.map((block) => {
    const category = leaves.get(block.leaves[0])
    return category && block.leaves.every((leaf) => leaves.get(leaf) === category)
      ? { category, given: true }
      : undefined
  })
  const others = workspace.pages().filter((record) => site && record.site === site && record.id !== id)
  const siblings = others.filter((record) => !isBlindPage(workspace, record.id))
  const blind = others.length - siblings.length
  const search: SiteSearch = { matches: [], searched: siblings.length, unreadable: 0, blind }
  for (const [done, record] of siblings.entries()) {
    signal.throwIfAborted()
    report({ done, total: siblings.length })
    const target = await segmentedPage(workspace, record.id).catch(() => undefined)
    if (!target) {
      search.unreadable++
      continue
    }
    const own = blockLabels(target, leafLabels(target.page, workspace.eventsOn(record.id), workspace.labeller.name))
    const changes = [...carry(source, labels, target, workspace.scheme)].filter(
      ([block, { category }]) => own[block]?.category !== category,
    )
    const events = [...new Set(leaves.values())].flatMap((category) => {
      const blocks = changes.filter(([, carried]) => carried.category === category).map(([block]) => block)
      return labelEvents(record.id, target.page, nodesOfBlocks(target, blocks), category, {
        origin: 'accepted',
        via: `page ${id}`,
      })
    })
    const overruled = changes.filter(([block]) => own[block]?.origin === 'given').length
    if (events.length) search.matches.push({ record, events, blocks: changes.length, overruled })
  }
  return search
}
