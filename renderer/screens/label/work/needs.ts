import type { StoreApi } from 'zustand/vanilla'
import type { Category } from '../../../../engine/scheme/categories.ts'
import type { Api } from '../../../../main/api/services.ts'
import type { onEvent } from '../../../api/api.ts'
import type { Shell } from '../../../shell/shell.ts'
import type { Clock } from '../../../store/clock.ts'
import type { Mirror } from '../../../store/mirror.ts'
import type { toast, toastError } from '../../../ui/toasts.tsx'

/** All that labelling uses of the window around it. */
export interface Needs {
  api: Pick<Api, 'label'>
  onEvent: typeof onEvent
  clock: Clock
  shell: Shell
  mirror: Mirror
  /** The ids of the pages to do, in order. */
  queue(): string[]
  /** The categories that the legend has turned off. */
  view: Pick<StoreApi<{ off: Category[] }>, 'getState' | 'subscribe'>
  toast: typeof toast
  toastError: typeof toastError
  reload(): void
}
