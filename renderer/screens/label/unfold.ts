import { api } from '../../api/api.ts'
import { show, useShell } from '../../shell/state.ts'
import { workspaceUpdated } from '../../store/workspace.ts'
import { toast } from '../../ui/toasts.tsx'
import { currentPage, hint, outbox, useSession } from './session.ts'

let isUnfolding = false

/** Unfolds what is hidden nearest to the selection, or without one the page's folds, and selects what appears. */
export async function unfold(): Promise<void> {
  const open = currentPage()
  if (!open || isUnfolding) return
  const { id } = open.contents.record
  const near = open.sheet.segmented.blocks[useSession.getState().selection.focus]?.leaves[0]
  isUnfolding = true
  hint('Unfolding…')
  try {
    await outbox.flush()
    if (outbox.waiting().length) return hint('Your last edits must be saved first.')
    const unfolded = await api.label.unfold(id, near)
    if (!unfolded)
      return hint(
        near === undefined
          ? 'No fold was found. Select a block beside the hidden text, and unfold again.'
          : 'The page was saved with no more text that can be unfolded here.',
      )
    await workspaceUpdated()
    hint(undefined)
    if ([id, unfolded.id].includes(useShell.getState().pageId ?? ''))
      show({ pageId: unfolded.id, nodes: unfolded.leaves })
    toast('Unfolded. What has appeared is selected.')
  } catch (error) {
    hint(undefined)
    throw error
  } finally {
    isUnfolding = false
  }
}
