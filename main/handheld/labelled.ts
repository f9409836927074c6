import type { Ranking, Seeds } from '../../engine/graph/graph.ts'
import { anchorFinder } from '../../engine/labels/anchors.ts'
import { blockLabels, type Label, type LeafLabels, leafLabels, seedsOf } from '../../engine/labels/resolve.ts'
import { truthOf } from '../../engine/labels/truth.ts'
import { prepareRanking, type Ranker } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { preparedPage } from '../workspace/analyses.ts'
import { refuseBlindPage } from '../workspace/blind.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** A page's blocks, with people's labels where there are any and predictions elsewhere. */
export interface Categorised extends Ranking {
  segmented: SegmentedPage
  seeds: Seeds
}

/** The user's own labels, and elsewhere what the others agree on. */
function labelsOn(workspace: Workspace, id: string, page: Page): LeafLabels {
  const events = workspace.eventsOn(id)
  const { labeller, blind } = workspace.preferences
  return new Map([...(blind ? [] : truthOf(page, events)), ...leafLabels(page, events, labeller)])
}

export async function categorisedPage(workspace: Workspace, id: string): Promise<Categorised> {
  refuseBlindPage(workspace, id)
  const { segmented, prepared } = await preparedPage(workspace, id)
  const seeds = seedsOf(blockLabels(segmented, labelsOn(workspace, id, segmented.page)))
  return { segmented, seeds, ...prepared.rank(seeds) }
}

/** The labels of the workspace's latest page from the same address, wherever their nodes can still be found. */
async function carriedLabels(workspace: Workspace, page: Page): Promise<LeafLabels> {
  const carried = new Map<number, Label>()
  const record = workspace.pages().findLast(({ id, url }) => url === page.url && workspace.eventsOn(id).length > 0)
  if (!page.url || !record) return carried
  const labels = new Set(labelsOn(workspace, record.id, await workspace.readPage(record.id)).values())
  const find = anchorFinder(page)
  for (const label of [...labels].sort((a, b) => a.time.localeCompare(b.time))) {
    const node = find(label.anchor)
    if (node !== undefined) for (const leaf of leavesOf(page, node)) carried.set(leaf, label)
  }
  return carried
}

/** For a page that was captured afresh. */
export async function categorise(page: Page, ranker: Ranker, workspace?: Workspace): Promise<Categorised> {
  const segmented = segmentPage(page)
  const seeds = seedsOf(workspace ? blockLabels(segmented, await carriedLabels(workspace, page)) : [])
  return { segmented, seeds, ...prepareRanking(segmented, ranker).rank(seeds) }
}
