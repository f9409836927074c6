import { type Agreement, type AgreementOptions, agreementOf, disagreementsOf } from '../../engine/labels/agreement.ts'
import { placesOn } from '../../engine/labels/edit-outline.ts'
import type { History } from '../../engine/labels/history.ts'
import { type Layers, layersOf } from '../../engine/labels/resolve.ts'
import { isWithheld } from './blind.ts'
import type { Workspace } from './workspace.ts'

export interface ComparisonOptions extends AgreementOptions {
  /** Only the pages that were assigned to be labelled blind. */
  blindOnly?: boolean
  /** Leaves out the blind pages that this labeller has still to finish, since they must not see the others' labels. */
  viewer?: string
}

export interface DisputedPage {
  id: string
  title: string
  url: string
  open: number
  settled: number
}

export interface Comparison extends Agreement {
  disputed: DisputedPage[]
  /** Pages left out for the viewer's sake. */
  withheld: number
}

/** Whether two have worked on a page, or it has gold. An edit with an outline holds no gold, so its events stay unread. */
function isComparable(history: History, page: string): boolean {
  const authors = new Set<string>()
  for (const edit of history.editsOn(page)) {
    if (edit.outline) authors.add(history.authorOf(edit).name)
    for (const event of edit.outline ? [] : placesOn(edit, page).map((at) => edit.events[at])) {
      if (event.type === 'settle') return true
      if (event.type === 'label' || event.type === 'status')
        authors.add((event.by?.labeller ?? history.authorOf(edit)).name)
    }
  }
  return authors.size > 1
}

export function compareLabellers(workspace: Workspace, options: ComparisonOptions = {}): Comparison {
  const { blindOnly, viewer } = options
  const disputed: DisputedPage[] = []
  let withheld = 0
  // One page's layers at a time, however many pages there are.
  function* layersOfPages(): Generator<Layers> {
    for (const { id, title, url, source, leaves } of workspace.pages()) {
      const { history } = workspace
      if (blindOnly && !history.isAssignedBlind(id)) continue
      if (!isComparable(history, id)) continue
      if (viewer && isWithheld(workspace, id, viewer)) {
        withheld++
        continue
      }
      const layers = layersOf(workspace.eventsOn(id), leaves)
      const all = disagreementsOf(layers, options)
      const settled = all.filter(({ gold }) => gold).length
      if (all.length) disputed.push({ id, title: title || source, url, open: all.length - settled, settled })
      yield layers
    }
  }
  const agreement = agreementOf(layersOfPages(), workspace.scheme, options)
  return { ...agreement, disputed, withheld }
}
