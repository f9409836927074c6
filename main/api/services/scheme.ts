import type { SchemeChange } from '../../../engine/labels/scheme-changes.ts'
import type { SchemeState } from '../../../engine/labels/scheme-state.ts'
import { readSchemeFile } from '../../workspace/scheme-file.ts'
import type { App } from '../app.ts'

export interface SchemeView extends SchemeState {
  canUndo: boolean
  canRedo: boolean
}

export function createService(app: App) {
  return {
    view(): SchemeView {
      const { scheme, formerCategories, history, labeller } = app.workspace
      return {
        scheme,
        former: formerCategories,
        canUndo: Boolean(history.toUndo(labeller.name, 'scheme')),
        canRedo: Boolean(history.toRedo(labeller.name, 'scheme')),
      }
    },

    /** Gives whether anything changed. */
    change: async (change: SchemeChange): Promise<boolean> => Boolean(await app.workspace.changeScheme(change)),
    undo: async (): Promise<void> => void (await app.workspace.undo('scheme')),
    redo: async (): Promise<void> => void (await app.workspace.redo('scheme')),
    read: readSchemeFile,
  }
}
