import { anchorFinder } from '../../engine/labels/anchors.ts'
import { type Label, type LeafLabels, leafLabels } from '../../engine/labels/resolve.ts'
import { truthOf } from '../../engine/labels/truth.ts'
import { type BlockAnswer, blockAnswers } from '../../engine/methods/block-answers.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import { type RoleRanking, rankRoles } from '../../engine/methods/roles.ts'
import type { Page } from '../../engine/page/page.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { chosenRanker, preparedPage } from '../workspace/analyses.ts'
import { refuseBlindPage } from '../workspace/blind.ts'
import type { Workspace } from '../workspace/workspace.ts'

/** A page's ordinary blocks, with people's labels where there are any and predictions elsewhere. */
export interface Categorised extends RoleRanking {
  segmented: SegmentedPage
  answers: BlockAnswer[]
}

/** The user's own labels, and elsewhere what the others agree on. */
function labelsOn(workspace: Workspace, id: string, page: Page): LeafLabels {
  const events = workspace.eventsOn(id)
  const { labeller, blind } = workspace.preferences
  return new Map([...(blind ? [] : truthOf(page, events)), ...leafLabels(page, events, labeller)])
}

export async function categorisedPage(workspace: Workspace, id: string): Promise<Categorised> {
  refuseBlindPage(workspace, id)
  const [ranker, own] = await Promise.all([chosenRanker(workspace), preparedPage(workspace, id)])
  const { page } = own.segmented
  const segmented = workspace.scheme.sparse ? segmentPage(page) : own.segmented
  const answers = blockAnswers(segmented, ranker, labelsOn(workspace, id, page), own)
  return { segmented, answers, ...rankRoles(segmented, ranker, answers) }
}

/** The labels of the workspace's latest page from the same address and device, wherever their nodes can still be found. */
async function carriedLabels(workspace: Workspace, page: Page): Promise<LeafLabels> {
  const carried = new Map<number, Label>()
  const record = workspace
    .pages()
    .findLast(
      ({ id, url, device }) => url === page.url && device === page.device?.id && workspace.eventsOn(id).length > 0,
    )
  if (!page.url || !record) return carried
  const labels = new Set(labelsOn(workspace, record.id, await workspace.readPage(record.id)).values())
  const find = anchorFinder(page)
  for (const label of [...labels].sort((a, b) => a.time.localeCompare(b.time))) {
    const node = find(label.anchor)
    if (node !== undefined) for (const leaf of leavesOf(page, node)) carried.set(leaf, label)
  }
  return carried
}

/** For a page that was captured afresh. With a workspace the answers are in its scheme, as its labels are. */
export async function categorise(page: Page, chosen: Ranker, workspace?: Workspace): Promise<Categorised> {
  const ranker = workspace ? { ...chosen, scheme: workspace.scheme } : chosen
  const segmented = segmentPage(page)
  const answers = blockAnswers(segmented, ranker, workspace && (await carriedLabels(workspace, page)))
  return { segmented, answers, ...rankRoles(segmented, ranker, answers) }
}
