import type { SettingsDraft } from '../../../main/settings/draft.ts'
import { api, onEvent } from '../../api/api.ts'
import { toastError } from '../../ui/toasts.tsx'
import { change, useInspector } from './state.ts'

const thisWindow = crypto.randomUUID()

/** The changes that main is known to have. */
let kept: SettingsDraft['settings'] | undefined

function takeUp(draft: SettingsDraft | undefined): void {
  kept = draft?.settings
  change(draft ? { draft: kept, settingsName: draft.name } : { draft: undefined })
}

/** Has main keep the unsaved changes, so that they outlast the window and are the same in every other. */
export async function keepDrafts(shownName: () => string): Promise<void> {
  onEvent('settingsDraftChanged', ({ window, draft }) => window !== thisWindow && takeUp(draft))
  await api.graphs.draft().then(takeUp, toastError)
  useInspector.subscribe(({ draft }) => {
    if (draft === kept) return
    kept = draft
    api.graphs.keepDraft(thisWindow, draft && { name: shownName(), settings: draft })
  })
}
