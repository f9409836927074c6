import { api, onEvent } from '../../api/api.ts'
import { shell } from '../../shell/state.ts'
import { clock } from '../../store/clock.ts'
import { hookOf } from '../../store/hook.ts'
import { pageQueue } from '../../store/queue.ts'
import { mirror } from '../../store/workspace.ts'
import { toast, toastError } from '../../ui/toasts.tsx'
import { useViewOptions } from './view-options.ts'
import { startLabelling } from './work/labelling.ts'

export type { OpenPage } from './work/page-session.ts'

export const { outbox, session, trail, editor } = startLabelling({
  api,
  onEvent,
  clock,
  shell,
  mirror,
  queue: pageQueue,
  view: useViewOptions,
  toast,
  toastError,
  reload() {
    // Another workspace opens on the first screen.
    history.replaceState(null, '')
    location.reload()
  },
})

export const useSession = hookOf(session.state)

/** Selects what was clicked or found. */
export const choose = editor.pick.bind(editor)
