import { type AgreementOptions, type Disagreement, disagreementsOf } from '../../../engine/labels/agreement.ts'
import { anchorOf, coverOf } from '../../../engine/labels/anchors.ts'
import { layersOf } from '../../../engine/labels/resolve.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'
import { segmentedPage } from '../../workspace/analyses.ts'
import { isWithheld } from '../../workspace/blind.ts'
import { type Comparison, type ComparisonOptions, compareLabellers } from '../../workspace/comparison.ts'
import type { App } from '../app.ts'

export function createService(app: App) {
  return {
    compare: (options: ComparisonOptions): Comparison =>
      compareLabellers(app.workspace, { ...options, viewer: app.workspace.labeller.name }),

    async page(id: string): Promise<{ id: string; document: string; segmented: SegmentedPage }> {
      return { id, document: app.workspace.page(id).document, segmented: await segmentedPage(app.workspace, id) }
    },

    disagreements(id: string, options: AgreementOptions): Disagreement[] {
      const { workspace } = app
      if (isWithheld(workspace, id, workspace.labeller.name)) return []
      return disagreementsOf(layersOf(workspace.eventsOn(id), workspace.page(id).leaves), options)
    },

    /** Makes gold of a run of leaves; null opens it again. */
    async settle(id: string, [from, to]: [number, number], category: Category | null): Promise<void> {
      const { page } = await segmentedPage(app.workspace, id)
      const nodes = coverOf(page, leavesOf(page, 0).slice(from, to))
      await app.workspace.record(
        nodes.map((node) => ({ type: 'settle', page: id, anchor: anchorOf(page, node), category })),
      )
    },

    /** Only if the step in question is a settling, since this screen could not show any other. */
    async undo(redo: boolean): Promise<{ page: string; leaves: [number, number] } | undefined> {
      const { workspace } = app
      const { history, labeller } = workspace
      const { events = [] } = (redo ? history.toRedo(labeller.name) : history.toUndo(labeller.name)) ?? {}
      const [first, last] = [events[0], events.at(-1)]
      if (first?.type !== 'settle' || last?.type !== 'settle') return undefined
      await (redo ? workspace.redo() : workspace.undo())
      return { page: first.page, leaves: [first.anchor.leaves[0], last.anchor.leaves[1]] }
    },
  }
}
