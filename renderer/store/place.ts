import type { PageSpot } from '../../main/api/services/workspace.ts'
import { api } from '../api/api.ts'
import { show, useShell } from '../shell/state.ts'
import { readView, writeView } from './cache.ts'
import { firstScreenShown } from './first-screen.ts'
import { pageQueue } from './queue.ts'
import { useWorkspace } from './workspace.ts'

/** For when the first page comes in, or the open one is removed. */
function keepPageOpen(): void {
  const { rows, current } = useWorkspace.getState()
  const { pageId } = useShell.getState()
  // A page that was only just added may be open before its row has come.
  if (!rows || !current || (pageId && !rows.get(pageId)?.removed)) return
  const next =
    rows.get(pageId ?? '')?.successor ?? pageQueue().at(0) ?? [...rows.values()].find(({ removed }) => !removed)?.id
  if (next) show({ pageId: next })
  else if (pageId) useShell.setState({ pageId: undefined, selection: [] })
}

/** Goes back to the block where the user left off, without waiting for the list of pages. */
export async function resume(): Promise<void> {
  const place = await api.workspace.startingPlace(await readView<PageSpot>('place'))
  if (place && !useShell.getState().pageId) show(place)
  if (!place || useShell.getState().screen !== 'label') firstScreenShown()
  keepPageOpen()
  useWorkspace.subscribe(keepPageOpen)
  useShell.subscribe(({ screen, pageId, selection }, before) => {
    if (screen !== 'label') firstScreenShown()
    const moved = pageId !== before.pageId || selection !== before.selection
    if (pageId && moved) writeView('place', { pageId, blocks: selection } satisfies PageSpot)
  })
}
